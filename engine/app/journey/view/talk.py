"""A talk on the planet: lines one after another, and at the end the player's answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from effects.easing import smooth, span
from engine.app.journey.quests import host_of
from engine.app.journey.view import models
from engine.core.access import enlarged, roomier
from engine.core.translation import _
from engine.input.commands import InTalk
from engine.planet.view.activity import Activity, Director
from engine.planet.view.follow import Viewpoint
from engine.planet.view.outing import Outing
from engine.planet.view.panels import WIDTH as CARD_WIDTH
from engine.render import painting, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material
from engine.render.space import pose
from engine.ui.audio.speaker import Speaker
from engine.ui.bars import BAR_HEIGHT, second_row
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Panel, Sheet, button, focused

WIDTH, ASIDE_WIDTH, PADDING, TAG_HEIGHT = 760, 660, 24, 32
TALLEST = 126  # Of its words. Any more would reach the faces.
RISE_SECONDS, READING_SECONDS = 2.4, 7.0


@dataclass(frozen=True)
class Line:
    table: int  # Whose host says it.
    text: str
    viewpoint: Viewpoint | None  # With none, the camera stays with the dog.
    gesture: str = "happy"
    cue: Callable[[], None] = lambda: None  # Called as it is said.


@dataclass(frozen=True)
class TalkBox:
    """It lies along the bottom of the window, and the camera keeps the faces above it.

    While the camera follows the dog it stands aside instead, at the top right.
    """

    name: str
    color: str
    text: str
    buttons: tuple[Button, ...]
    is_above_bar: bool = False
    is_aside: bool = False

    def lay_out(self, sheet: Sheet) -> None:
        widest = sheet.window.width - 2 * EDGE - (roomier(CARD_WIDTH) + EDGE) * self.is_aside
        width = enlarged(ASIDE_WIDTH if self.is_aside else WIDTH)
        width = min(max(width, sheet.row_width(self.buttons) + 2 * PADDING), widest)
        wrap = width - 2 * PADDING
        height = sheet.measure(self.text, 20, wrap=wrap, fit=TALLEST)[1]
        box = FRect(0, 0, width, 26 + height + 8 + BUTTON_HEIGHT + 14)
        bar = BAR_HEIGHT + 4 + second_row(sheet.window) if self.is_above_bar else 0
        box.midbottom = sheet.window.centerx, sheet.window.bottom - EDGE - bar
        if self.is_aside:
            box.topright = sheet.window.right - EDGE, EDGE + TAG_HEIGHT / 2
        tag = FRect(0, 0, sheet.measure(self.name, 18, bold=True)[0] + 32, TAG_HEIGHT)
        tag.midleft = box.left + PADDING - 6, box.top
        sheet.open(box.union(tag))
        sheet.box(box, "paper", radius=22)
        sheet.box(tag, self.color, "paper", radius=16, line=2)
        sheet.text(self.name, 18, "ink", bold=True, center=tag.center)
        sheet.text(
            self.text, 20, "ink", wrap=wrap, fit=TALLEST, topleft=box.move(PADDING, 26).topleft
        )
        sheet.row(self.buttons, box.right - 14, box.bottom - 14 - BUTTON_HEIGHT, ends=True)


class Talk(Activity):
    """After its last line come the `answers`, or with none it goes on to `then`."""

    def __init__(
        self,
        outing: Outing,
        director: Director,
        speaker: Speaker,
        lines: Sequence[Line],
        then: Callable[[], None] | None = None,
    ) -> None:
        self._outing, self._director, self._speaker = outing, director, speaker
        self._line, *self._unsaid = lines
        self._then = then or self.leave
        self._answers: Sequence[Button] = ()
        self._question, self._focus = "", 0

    def begin(self) -> None:
        self.viewpoint = self._line.viewpoint
        self._director.begin(self)
        self._say(self._line)

    def leave(self) -> None:
        self._outing.hosts.relax()
        self._director.begin(None)

    def ask(self, answers: Sequence[Button], question: str = "") -> None:
        """Offer answers after the last line, whose place a `question` takes."""
        self._answers, self._question, self._focus = answers, question, 0

    def _say(self, line: Line) -> None:
        self._line = line
        if self.viewpoint:
            self._director.look(line.viewpoint)
        self._outing.hosts.perform(line.table, line.gesture)
        self._speaker.play(host_of(line.table).sound("chirp"))
        line.cue()

    def _go_on(self) -> None:
        if self._unsaid:
            self._say(self._unsaid.pop(0))
        else:
            self._then()

    @property
    def _is_asking(self) -> bool:
        return bool(self._answers and not self._unsaid)

    @property
    def _buttons(self) -> tuple[Button, ...]:
        if not self._is_asking:
            return (button(InTalk.NEXT, self._go_on, is_primary=True),)
        return focused([*self._answers, button(InTalk.LEAVE, self.leave)], self._focus)

    def _move_focus(self, steps: int) -> None:
        self._focus = (self._focus + steps) % len(self._buttons)

    def commands(self) -> Sequence[Button]:
        if not self.holds_dog:
            return ()
        return [
            button(InTalk.ONWARD, self._buttons[self._focus].action),
            button(InTalk.CHOOSE, self._move_focus),
            button(InTalk.LEAVE, self._then),
        ]

    def panels(self) -> list[Panel]:
        host, has_bar = host_of(self._line.table), not self.hides_walk
        text = self._question or _(self._line.text)
        return [
            TalkBox(host.name, f"#{host.color}", text, self._buttons, has_bar, not self.viewpoint)
        ]


class Opening(Talk):
    """A talk from which the dog is free to trot off. It then goes on by itself."""

    holds_dog = hides_walk = False
    _shown = 0.0

    def _go_on(self) -> None:
        self._shown = 0.0
        super()._go_on()

    def update(self, seconds: float, *, is_steered: bool) -> float:
        if is_steered:
            self.perch = None
            self._director.look(None)
        if self.viewpoint:
            return math.inf
        self._shown += seconds
        if self._shown >= READING_SECONDS:
            self._go_on()
        return READING_SECONDS - self._shown


class Gift(Talk):
    """A talk during which a neighbour's lens rises from the board, and hangs there turning."""

    _elapsed = 0.0

    def update(self, seconds: float, *, is_steered: bool) -> float:
        self._elapsed += seconds
        return 0.0 if self._elapsed < RISE_SECONDS else math.inf

    def items(self, camera: Camera) -> list[Item]:
        table, alpha = self._line.table, smooth(span(self._elapsed, 0, RISE_SECONDS))
        color = host_of(table).color
        at = self._outing.hosts.avatar(table).home + (-5.2, 1 + 5 * alpha, 1.5)
        place = self._outing.scenery.world.table_frame(table)
        place = place @ pose(at, yaw=720 * alpha, pitch=-15, scale=0.1 + 1.5 * alpha)
        halo = symbols.facing(place[:3, 3], 2.2 * alpha, (*painting.rgb(color), 0.3), camera)
        glow = Item(halo, Material(painting.halo(), is_translucent=True))
        return [*models.placed(models.lens(color), place), glow]
