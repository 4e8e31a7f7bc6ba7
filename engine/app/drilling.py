"""Makes a drill of a mistake that was missed, and sets the drills that are due."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from engine.app.exports import COMMENTARIES
from engine.app.games import Game
from engine.core.translation import _, ngettext
from engine.match.drills import Drill, Drills
from engine.match.errors import UnreadableRecord
from engine.match.findings import Findings
from engine.match.game_analysis import Turn
from engine.match.match import Match
from engine.match.record import Record
from engine.match.tree import Tree
from engine.table.modes.exercise import Exits, exercise_match
from engine.table.modes.retry import Retry, can_be_retried
from engine.table.scene import TableScene
from engine.ui.dialog import alert
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button


@dataclass(frozen=True)
class Drilling:
    loop: MainLoop
    drills: Drills
    show_table: Callable[[Game, Match[Any], str | None], TableScene[Any]]

    def add(self, game: Game, mistake: Turn[Any], findings: Findings[Any]) -> None:
        line = mistake.end.line()
        record = Record(Tree(line[0].position))
        record.follow(line)
        record.tree.analysis = findings.texts([mistake.start, mistake.end])
        self.drills.add(findings.key(mistake.start), game.form.name, game.spell(record).decode())

    def button(self, game: Game, leave: Callable[[], None]) -> Button:
        """Return the Learn menu's button, which says how many drills are due."""
        if count := len(self.drills.due(game.form.name)):
            label = ngettext("{count} drill is due", "{count} drills are due", count)
            begin = partial(self.begin, game, leave)
            return Button(label.format(count=count), begin, is_primary=True)
        return Button(_("No drills are due"), partial(self._explain, game))

    def _explain(self, game: Game) -> None:
        text = _("In a review, try Learn from your mistakes. Any that you miss come back here.")
        if waiting := self.drills.of(game.form.name):
            days = waiting[0].due - self.drills.today()
            text = ngettext(
                "The next is due in {count} day.", "The next is due in {count} days.", days
            )
            text = text.format(count=days)
        self.loop.open(alert(_("Drills"), text))

    def _mistake(self, game: Game, drill: Drill) -> Turn[Any] | None:
        with suppress(UnreadableRecord):
            record = game.read(drill.record.encode(errors="replace"))
            turns = COMMENTARIES[game](record).analysis().turns
            return next(filter(can_be_retried, reversed(turns)), None)
        return None

    def begin(self, game: Game, leave: Callable[[], None]) -> None:
        """Set each drill that is due. One that no longer opens is forgotten."""
        due = []
        for drill in self.drills.due(game.form.name):
            if mistake := self._mistake(game, drill):
                due.append((drill, mistake))
            else:
                self.drills.remove(drill)
        self._set(game, due, 0, leave)

    def _set(
        self,
        game: Game,
        due: Sequence[tuple[Drill, Turn[Any]]],
        index: int,
        leave: Callable[[], None],
    ) -> None:
        if index == len(due):
            leave()
            return
        (drill, mistake), go_on = due[index], partial(self._set, game, due, index + 1, leave)

        def note(is_right: bool) -> None:
            days = self.drills.answer(drill, is_right=is_right)
            retry.exits = replace(retry.exits, farewell=_comes_back(days))

        back = Button(_("Back to Learn"), leave)
        onward = Button(_("Next drill"), go_on) if index + 1 < len(due) else back
        exits = Exits(lambda: None, (onward,), back, "", (Button(_("Skip"), go_on),))
        heading = _("Drills"), _("{number} of {all}").format(number=index + 1, all=len(due))
        start = mistake.start.line()[0].position
        scene = self.show_table(game, exercise_match(start, mistake.side), game.bot)
        scene.modes.push(retry := Retry(scene.board, mistake, heading, exits, note))
        retry.start_over()


def _comes_back(days: int | None) -> str:
    if days is None:
        return _("You have learnt this one, so it will not come back.")
    later = ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)
    return later.format(count=days) if days else _("It stays among today's drills.")
