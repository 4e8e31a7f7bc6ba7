"""The New game dialog, which suits the opponent and the head start to the player's rating."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.app.dialogs import ask_for_name, engine_caption
from engine.app.games import KHET, Game
from engine.app.setup_chooser import SetupChooser
from engine.app.setups import OwnSetups
from engine.app.terms import last_terms, remember
from engine.core.options import Option, Values, switch
from engine.core.settings import NAME, PREFERENCES
from engine.core.translation import N_, _
from engine.go.setup import power_caption
from engine.match.characters import HOST, Character
from engine.match.history import History
from engine.match.rating import win_chance
from engine.match.rewards import is_challenge, is_contest
from engine.table.opponents import level_row, level_slider, seat_row
from engine.ui.dialog import Dialog, dismiss
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button

EVENS = switch("evens", N_("Even the odds"))
PERSONAL = NAME.name, EVENS.name  # Rows that are kept with the preferences.
HEAD_START = "color", "handicap", "komi"
RESETS_HEAD_START = {"level", "size", "rules", "two_players", "autoplay", "animal", EVENS.name}
EVEN_CHANCES = 0.4, 0.6
OPPONENT, FRIEND = "opponent", "friend"  # One row chooses among the hosts and a friend.


class NewGame:
    """Holds the terms while the player chooses them.

    `trophies` are the levels that have been won, and `start` begins on the terms last used.
    """

    def __init__(
        self,
        loop: MainLoop,
        game: Game,
        history: History,
        trophies: Sequence[int],
        start: Callable[[], None],
        setups: OwnSetups,
        hosts: Sequence[Character] = (HOST,),
    ) -> None:
        self._hosts = hosts
        self._loop, self._game, self._trophies, self._start = loop, game, trophies, start
        preferences, scale = loop.settings[PREFERENCES], game.scale
        self._engine = preferences["engine"] if game.engine_job else ""
        self._rating, self._even = history.rating, history.even_level
        self._own = dict(loop.settings[game.form])  # With no head start from this dialog.
        values = last_terms(loop.settings, game) | {name: preferences[name] for name in PERSONAL}
        self._values = values
        if values["animal"] not in (host.key for host in hosts):
            values["animal"] = HOST.key
        values["level"] = scale.nearest(values["level"])
        values["autoplay"] = values["autoplay"] and scale.nearest(values["autoplay"])
        self._chooser = SetupChooser(setups, values, self._change) if game is KHET else None
        if preferences["adapts"] and self._can_even_out(values):
            values["level"] = self._even
            self._own |= scale.even_terms(self._own, 0)
            self._even_out()

    def _faces_own_bot(self, values: Values) -> bool:
        is_engine = self._engine and values["animal"] == HOST.key
        return not (values["two_players"] or values["autoplay"] or is_engine)

    def _can_even_out(self, values: Values) -> bool:
        return bool(self._rating) and self._faces_own_bot(values)

    def _own_start(self) -> Values:
        return {name: self._own[name] for name in HEAD_START if name in self._own}

    def _even_out(self) -> None:
        values, scale = self._values, self._game.scale
        values |= self._own_start()
        if self._even and self._can_even_out(values) and values[EVENS.name]:
            values |= scale.even_terms(
                values, scale.worth(values["level"]) - scale.worth(self._even)
            )

    def _shown(self) -> Values:
        values = self._values
        return values | {OPPONENT: FRIEND if values["two_players"] else values["animal"]}

    def _change(self, changes: Values) -> None:
        if chosen := changes.get(OPPONENT):
            is_friend = chosen == FRIEND
            changes = {"two_players": is_friend} | ({} if is_friend else {"animal": chosen})
        values, form = self._values, self._game.form
        news = {name: value for name, value in changes.items() if values[name] != value}
        is_own = values | self._own_start() == values
        values |= form.changed(values, news)
        if is_own or not news.keys() & HEAD_START:  # Adjusting a head start leaves it one.
            self._own = form.changed(self._own, {n: news[n] for n in news if n not in PERSONAL})
        if self._rating and news.keys() & RESETS_HEAD_START:
            self._even_out()

    def _begin(self) -> None:
        settings, values, own = self._loop.settings, dict(self._values), self._own_start()
        settings.change(PREFERENCES, {name: values.pop(name) for name in PERSONAL})
        head_start = {name: values[name] for name in own} if values | own != values else {}
        remember(settings, self._game, values | own, head_start)
        self._start()

    def _note(self) -> str:
        values, sentences = self._values, []
        if not self._faces_own_bot(values):
            return ""
        if not is_challenge(record := self._game.new_record(values)):
            return _("This game earns no trophy, and is not rated.")
        if self._rating and (odds := self._game.scale.odds(values)):
            chance = win_chance(self._rating, values["level"], odds)
            text = _("You would win about {count} games in 10.")
            if EVEN_CHANCES[0] < chance < EVEN_CHANCES[1]:
                text = _("This should be an even game.")
            elif not 0.15 < chance < 0.95:
                text = _("You would seldom win.") if chance < 0.5 else _("You would seldom lose.")
            sentences.append(text.format(count=round(10 * chance)))
        if (level := int(values["level"])) not in self._trophies:
            text = _("A win earns a trophy: {strength}.")
            if not is_contest(record):
                text = _("A trophy takes a win with no head start.")
            sentences.append(text.format(strength=self._game.scale.caption(level)))
        return "\n".join(sentences)

    def _power_caption(self, mode: str) -> str:
        return power_caption(mode, self._game.new_record(self._values).host)

    def _rows(self) -> list[Option]:
        scale, rows = self._game.scale, []
        for option in self._game.form.options:
            match option.name:
                case "setup" if self._chooser:
                    rows.append(self._chooser.row)
                case "level":
                    rows.append(level_row(scale))
                case "autoplay":
                    rows.append(seat_row(scale))
                case "two_players":
                    names = {host.key: host.name for host in self._hosts}
                    names |= {HOST.key: engine_caption(self._engine)} if self._engine else {}
                    names[FRIEND] = N_("A friend")
                    rows.append(Option(OPPONENT, option.label, list(names), HOST.key, names))
                case "friend":
                    rows += [replace(NAME, applies=option.applies), option]
                case "powers":
                    rows.append(replace(option, captions=self._power_caption))
                case "handicap":
                    rows += [replace(EVENS, applies=self._can_even_out), option]
                case _:
                    rows.append(option)
        return rows

    def dialog(self) -> Dialog:
        slider = level_slider(self._game.scale)
        across = replace(slider, gilded=tuple(self._trophies), own=self._even)
        return Dialog(
            _("New game of {game}").format(game=_(self._game.title)),
            [Button(_("Start"), self._begin), dismiss(_("Cancel"))],
            options=self._rows(),
            values=self._shown,
            change=self._change,
            ask_for_text=partial(ask_for_name, self._loop),
            sliders={"level": across, "autoplay": slider},
            note=self._note,
            aside=self._chooser.aside if self._chooser else lambda: None,
        )
