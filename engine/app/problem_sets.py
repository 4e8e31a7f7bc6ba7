"""The ways into and through the player's own problem files."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import Any

from engine.app.courses import ReportCard
from engine.app.files import Files
from engine.app.games import Game
from engine.app.past_games import GameRow
from engine.app.problem_files import Entry, ProblemFile, ProblemFolder
from engine.core.translation import _, ngettext
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.problems import Problem
from engine.match.record import Record
from engine.match.tree import Tree
from engine.table.modes.exercise import Exits, exercise_match
from engine.table.modes.problem import ProblemMode
from engine.table.scene import TableScene
from engine.ui.main_loop import MainLoop
from engine.ui.picker import Picker
from engine.ui.sheet import Button


@dataclass
class ProblemSets:
    loop: MainLoop
    card: ReportCard
    files: Files
    show_table: Callable[[Game, Match[Any], str | None], TableScene[Any]]

    def open(self, source: ProblemFile | ProblemFolder) -> None:
        """Set the first problem that is unsolved, or raise UnreadableRecord if there is none."""
        if not (entry := self._first_unsolved(source.entries())):
            raise UnreadableRecord(_("there is no problem in it"))
        self._pose(entry)

    def _first_unsolved(self, entries: Iterable[Entry]) -> Entry | None:
        first = None
        for entry in entries:
            if entry.problem.has_answer and not self.card.has_done(entry.problem):
                return entry
            first = first or entry
        return first

    def carry_on(self, game: Game) -> None:
        """List the problems among which the player last was, or else ask for a file."""
        path = self.card.last_problem_file(game)
        file = path and self.files.folder(path.parent).file(path)
        if file and (entry := self._first_unsolved(file.entries())):
            self._offer_list(entry)
        else:
            self.files.offer_open()

    def _folder(self, file: ProblemFile) -> ProblemFolder | None:
        return self.files.folder(file.path.parent) if file.path else None

    def _pose(self, entry: Entry) -> None:
        file, place, problem = entry
        folder, count = self._folder(file), file.count
        has_next = place + 1 < count or bool(folder and file.path and folder.after(file.path))
        if file.path:
            self.card.note_problem_file(file.game, file.path)
        number = _("{number} of {all}")
        if count == 1 and folder and file.path in folder.paths:
            number = _("File {number} of {all}")
            place, count = folder.paths.index(file.path), len(folder.paths)
        number = number.format(number=place + 1, all=count) if count > 1 else ""
        title = _("Solved") if self.card.has_done(problem) else _("Problem")
        review = Button(_("Review"), partial(self._review, file, entry.place))
        back = Button(_("All problems"), partial(self._offer_list, entry))
        go_on = partial(self._go_on, entry)
        onward = Button(_("Next problem"), go_on) if has_next else back
        skip = Button(_("Skip") if problem.has_answer else _("Next problem"), go_on)
        tick, meanwhile = partial(self.card.tick, problem), (review, skip)[: 1 + has_next]
        exits = Exits(tick, (onward, review), back, _("Solved!"), meanwhile)
        match = exercise_match(problem.start, problem.start.turn)
        scene = self.show_table(file.game, match, None)
        scene.modes.push(mode := ProblemMode(scene.board, problem, (title, number), exits))
        mode.start_over()

    def _go_on(self, entry: Entry) -> None:
        self.loop.acknowledge()
        file, folder = entry.file, self._folder(entry.file)
        later = chain(file.entries(entry.place + 1), folder.entries(file.path) if folder else ())
        if following := next(later, None):
            self._pose(following)
        else:
            self.loop.toast(_("That is the last problem here"))

    def _review(self, file: ProblemFile, place: int) -> None:
        problem = file.problem(place)
        back = partial(self._come_back, Entry(file, place, problem)) if problem else None
        self.files.review(partial(file.for_review, place), back)

    def _come_back(self, entry: Entry) -> None:
        """Set a problem again after its review, with any edits that leave it a problem."""
        entry.file.take_in_edits()
        self._pose(entry._replace(problem=entry.file.problem(entry.place) or entry.problem))

    def _offer_list(self, entry: Entry) -> None:
        """List the problems of this one's file, or the files of its folder if it is alone."""
        file, folder = entry.file, self._folder(entry.file)
        if file.count == 1 and folder and file.path in folder.paths:
            self._list_folder(folder, folder.paths.index(file.path))
        else:
            self._list_file(file, entry.place)

    def _list_file(self, file: ProblemFile, focus: int) -> None:
        def row(place: int) -> GameRow:
            name = _("Problem {number}").format(number=place + 1)
            return self._row(name, file.game, file.problem(place))

        def take(place: int) -> None:
            if problem := file.problem(place):
                self._pose(Entry(file, place, problem))
            else:
                self._review(file, place)

        text = ngettext("{count:,} problem in {name}", "{count:,} problems in {name}", file.count)
        subtitle = text.format(count=file.count, name=file.path.name) if file.path else ""
        self._list(subtitle, file.count, row, take, focus)

    def _list_folder(self, folder: ProblemFolder, focus: int) -> None:
        def row(place: int) -> GameRow:
            path = folder.paths[place]
            if not (file := folder.file(path)):
                return GameRow(path.stem, "", _("Does not open"), "laser")
            entry = self._first_unsolved(file.entries())
            return self._row(path.stem, file.game, entry.problem if entry else None)

        count = len(folder.paths)
        text = ngettext("{count:,} file in {name}", "{count:,} files in {name}", count)
        subtitle = text.format(count=count, name=folder.path.name)
        self._list(subtitle, count, row, lambda place: self.files.open(folder.paths[place]), focus)

    def _list(
        self,
        subtitle: str,
        count: int,
        row: Callable[[int], GameRow],
        take: Callable[[int], None],
        focus: int,
    ) -> None:
        def buttons(place: int) -> list[Button]:
            another = Button(_("Another file…"), self.files.offer_open)
            return [Button(_("Open"), partial(take, place)), another]

        self.loop.open(Picker(_("Problems"), subtitle, count, cache(row), buttons, focus))

    def _row(self, name: str, game: Game, problem: Problem[Any] | None) -> GameRow:
        if not problem:
            return GameRow(name, "", _("Not a problem"), "dim")
        standing, tone = ("", "dim") if problem.has_answer else (_("No answer marked"), "dim")
        if self.card.has_done(problem):
            standing, tone = _("Solved"), "accent"
        miniature = game.preview(Record(Tree(problem.start))).miniature
        miniature = miniature.close_up() if problem.view else miniature
        return GameRow(name, problem.question, standing, tone, miniature=miniature)
