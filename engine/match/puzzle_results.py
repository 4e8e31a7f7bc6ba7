"""The player's results at one game's puzzles, the rating that follows, and which to set next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from engine.core.options import Form, Values, dict_option
from engine.core.settings import Settings
from engine.match.levels import LEVELS
from engine.match.puzzles import Puzzle
from engine.match.rating import CLAIMED_DOUBT, Rating, rated
from engine.match.scale import ELO_PER_LEVEL, Odds, Scale

ODDS = Odds(ELO_PER_LEVEL)
EASE = 0.5  # Levels below the rating, where ODDS expect two puzzles in three to be solved.
SAMENESS = 0.75  # Levels from that aim. So far does the choice go to avoid the kind just set.
FIRST_GAP = 5  # Other puzzles before a missed one comes back. It doubles with each further miss.
MOST_MISSES = 6
MOST_DOUBT = 100  # Any more is damage to the file.


class Result(NamedTuple):
    """The latest try at a puzzle, and the rating after it."""

    misses: int  # In a row. With none, it was solved at the first try and with no hint.
    level: float
    doubt: float

    @property
    def is_sound(self) -> bool:
        is_rating = LEVELS[0] <= self.level <= LEVELS[-1] and 0 < self.doubt < MOST_DOUBT
        return is_rating and self.misses in range(MOST_MISSES + 1)


def results_form(games: Sequence[str]) -> Form:
    return Form("puzzle_results", tuple(map(dict_option, games)))


class PuzzleResults:
    """The results of one game's puzzles give the player a rating, and choose the next puzzle.

    That rating starts at `own_rating`, which is the one from their games, if they have any.
    """

    def __init__(
        self,
        file: Settings,
        form: Form,
        game: str,
        scale: Scale,
        puzzles: Sequence[Puzzle[Any]],
        is_ticked: Callable[[Puzzle[Any]], bool],
        own_rating: Callable[[], Rating | None],
    ) -> None:
        self._file, self._form, self._game, self._scale = file, form, game, scale
        self._puzzles = {puzzle.id: puzzle for puzzle in puzzles}
        self._is_ticked, self._own_rating = is_ticked, own_rating
        self._read()

    def _read(self) -> None:
        """Read the results, oldest first. Any that is damaged is passed over."""
        self._results: dict[str, Result] = {}
        for puzzle_id, stored in self._file[self._form][self._game].items():
            with suppress(TypeError):
                if (result := Result(**stored)).is_sound:
                    self._results[puzzle_id] = result

    @property
    def has_begun(self) -> bool:
        return bool(self._results)

    @property
    def rating(self) -> Rating:
        if last := next(reversed(self._results.values()), None):
            return Rating(self._scale, last.level, last.doubt)
        own, easiest = self._own_rating(), min(p.level for p in self._puzzles.values())
        return Rating(self._scale, own.level if own else easiest, CLAIMED_DOUBT)

    def is_missed(self, puzzle: Puzzle[Any]) -> bool:
        return puzzle.id in self._results and self._results[puzzle.id].misses > 0

    def is_new(self, puzzle: Puzzle[Any]) -> bool:
        return puzzle.id not in self._results and not self._is_ticked(puzzle)

    def add(self, puzzle: Puzzle[Any], *, is_win: bool) -> None:
        """Keep a result. Only a puzzle that is new moves the rating."""
        rating, earlier = self.rating, self._results.get(puzzle.id)
        if self.is_new(puzzle):
            rating = rated(rating, puzzle.level, ODDS, float(is_win))
        misses = 0 if is_win else min(earlier.misses + 1, MOST_MISSES) if earlier else 1
        result = Result(misses, round(rating.level, 3), round(rating.doubt, 3))

        def with_result(old: Values) -> Values:
            others = {key: stored for key, stored in old.items() if key != puzzle.id}
            return others | {puzzle.id: result._asdict()}

        self._file.amend(self._form, self._game, with_result)
        self._read()

    def next_puzzle(self, among: Sequence[Puzzle[Any]]) -> Puzzle[Any]:
        """Return a missed puzzle that is due, or else a new one to suit the rating.

        With neither, it is the one tried longest ago, and if possible one that was missed.
        """
        ages = {puzzle_id: age for age, puzzle_id in enumerate(reversed(self._results))}

        def age(puzzle: Puzzle[Any]) -> int:
            return ages.get(puzzle.id, len(ages))

        def is_due(puzzle: Puzzle[Any]) -> bool:
            return bool(age(puzzle) >= FIRST_GAP * 2 ** (self._results[puzzle.id].misses - 1))

        missed = list(filter(self.is_missed, among))
        if due := list(filter(is_due, missed)):
            return max(due, key=age)
        if new := list(filter(self.is_new, among)):
            return self._best_suited(new)
        return max(list(filter(age, missed)) or among, key=age)

    def _best_suited(self, puzzles: Sequence[Puzzle[Any]]) -> Puzzle[Any]:
        kinds = [self._puzzles[each].kind for each in self._results if each in self._puzzles]
        sameness = {kind: SAMENESS / (len(kinds) - index) for index, kind in enumerate(kinds)}
        aim, worth = self.rating.worth - EASE, self._scale.worth
        return min(puzzles, key=lambda p: abs(worth(p.level) - aim) + sameness.get(p.kind, 0))
