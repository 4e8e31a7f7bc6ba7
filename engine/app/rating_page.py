"""The page of the player's rating over time, results by opponent, and losses by phase."""

from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from engine.app.games import GAMES, Game
from engine.app.own_strength import strength_dialog
from engine.app.rating_charts import DRAWN, LOST, WELL, WON, draw_result, lay_out_empty
from engine.app.rating_report import Report, report_on
from engine.app.ratings import Ratings
from engine.core.access import enlarged
from engine.core.memo import Memo
from engine.core.options import Values
from engine.core.translation import N_, _
from engine.input.commands import InDialog
from engine.match.characters import HOST
from engine.ui.dialog import dismiss
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Modal
from engine.ui.sheet import EDGE, Button, Sheet, button, press

SIZE, MARGIN, GAP = (920, 680), 30, 20
FIGURES_TOP, CHART_TOP, CHART_HEIGHT, SECTIONS_TOP = 70, 166, 216, 412
KEY = (WON, N_("won")), (DRAWN, N_("drawn")), (LOST, N_("lost")), ("paper", N_("your word"))
WELCOME = N_(
    "Finish a game against {name}, and your rating begins here. Win or lose, each game helps "
    "to find you an opponent who is just right."
)
# A paw print: the place and radius of each dot.
PAD = (0, 22, 27), (-15, 31, 19), (15, 31, 19)
TOES = (-43, -6, 13), (-17, -29, 14), (17, -29, 14), (43, -6, 13)


@dataclass(frozen=True)
class _Page:
    tabs: tuple[Button, ...]
    buttons: tuple[Button, ...]
    report: Report | None

    def lay_out(self, sheet: Sheet) -> None:
        card = FRect(0, 0, min(enlarged(SIZE[0]), sheet.window.width - 2 * EDGE), SIZE[1]).move_to(
            center=sheet.window.center
        )
        inside = sheet.card(card, "dialog", radius=22).inflate(-2 * MARGIN, -2 * MARGIN)
        title, middle = _("Your rating"), inside.top + 18
        sheet.text(title, 34, "accent", bold=True, midleft=(inside.left, middle))
        left = inside.left + sheet.width_of(title, 34, bold=True) + 30
        for index, tab in enumerate(self.tabs):
            sheet.button(tab, FRect(left + 106 * index, inside.top, 100, 36))
        room = inside.right - left - 106 * len(self.tabs)
        sheet.row(self.buttons, inside.right, inside.top, ends=True, fit=room)
        if self.report:
            _lay_out_report(sheet, inside, self.report)
        else:
            top = inside.top + FIGURES_TOP
            _lay_out_welcome(sheet, FRect(inside.left, top, inside.width, inside.bottom - top))


def _lay_out_welcome(sheet: Sheet, box: FRect) -> None:
    sheet.box(box, WELL)
    x, y = box.centerx, box.centery - 90
    for right, down, radius in PAD + TOES:
        sheet.dot((x + right, y + down), radius, "#a8794a", None)
    sheet.text(_("Every player starts somewhere"), 26, bold=True, center=(x, y + 110))
    lay_out_empty(
        sheet,
        FRect(0, 0, enlarged(540), enlarged(70)).move_to(midtop=(x, y + 135)),
        _(WELCOME).format(name=HOST.name),
    )


def _lay_out_report(sheet: Sheet, inside: FRect, report: Report) -> None:
    width = (inside.width - GAP) / 2
    columns = inside.left, inside.left + width + GAP
    for left, figure in zip(columns, report.figures, strict=False):
        top = inside.top + FIGURES_TOP
        sheet.text(figure.title, 15, "accent", bold=True, midleft=(left, top))
        sheet.text(figure.value, 32, bold=True, fit=width, midleft=(left, top + 33))
        sheet.text(figure.note, 15, "dim", fit=width, midleft=(left, top + 68))
    box = FRect(inside.left, inside.top + CHART_TOP, inside.width, CHART_HEIGHT)
    sheet.box(box, WELL)
    if report.chart:
        report.chart.lay_out(sheet, box)
        _lay_out_key(sheet, box.centerx - 60 - enlarged(200) + 200, box.bottom - 14)
    else:
        lay_out_empty(sheet, box, _("Your rating will be drawn here, game by game."))
    for left, section in zip(columns, report.sections, strict=True):
        top = inside.top + SECTIONS_TOP
        sheet.text(section.title, 18, "accent", bold=True, midleft=(left, top))
        sheet.text(section.aside, 14, "dim", midright=(left + width, top + 1))
        sheet.box(box := FRect(left, top + 20, width, inside.bottom - top - 20), WELL)
        if section.chart:
            section.chart.lay_out(sheet, box)
        else:
            lay_out_empty(sheet, box, section.when_empty)


def _lay_out_key(sheet: Sheet, x: float, y: float) -> None:
    for color, word in KEY:
        draw_result(sheet, FRect(x - 7, y - 5, 11, 11), color)
        sheet.text(_(word), 13, "dim", midleft=(x + 9, y))
        x += sheet.width_of(_(word), enlarged(13)) + 28


class RatingPage(Modal):
    def __init__(self, loop: MainLoop, ratings: Ratings, game: Game) -> None:
        self._loop, self._ratings, self._game = loop, ratings, game
        self._reports: Memo[Report | None] = Memo()
        self._focus = len(self._buttons()) - 1

    def _buttons(self) -> list[Button]:
        tabs = [
            Button(_(game.title), partial(self._turn_to, game), is_primary=game is self._game)
            for game in GAMES.values()
        ]
        claim = Button(_("Set your strength…"), self._ask_strength)
        return [*tabs, claim, Button(_("Close"), self.close)]

    def _turn_to(self, game: Game) -> None:
        self._game = game

    def _ask_strength(self) -> None:
        game, level = self._game, self._ratings[self._game].even_level
        values: Values = {"level": level} if level else {}
        claim = Button(_("Rate me from here"), lambda: self._ratings.claim(game, values["level"]))
        self._loop.open(strength_dialog(game, values, (), [claim, dismiss(_("Cancel"))]))

    def panel(self) -> _Page:
        history, is_studying = self._ratings[self._game], self._ratings.is_studying(self._game)
        make = partial(report_on, self._game, history, is_studying=is_studying)
        report = self._reports("report", (self._game, history.entries, is_studying), make)
        buttons = [replace(b, has_focus=n == self._focus) for n, b in enumerate(self._buttons())]
        return _Page(tuple(buttons[: len(GAMES)]), tuple(buttons[len(GAMES) :]), report)

    def _move_focus(self, steps: int) -> None:
        self._focus = (self._focus + steps) % len(self._buttons())

    def handle(self, event: pygame.Event) -> None:
        commands = [
            button(InDialog.CLOSE, self.close),
            button(InDialog.CONFIRM, self._buttons()[self._focus].action),
            button(InDialog.ACROSS, self._move_focus),
        ]
        press(commands, event)
