"""The player's results in one kind of game. The rating is worked out from them, and not stored."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any

from engine.core.options import Form, Option, Values, list_option
from engine.core.settings import Settings
from engine.match.levels import STEPS
from engine.match.rating import CLAIMED_DOUBT, Rating, rated
from engine.match.scale import Scale

STUDIES_KEPT = 20
LAST_TIME = 2**33  # Any system can show a date up to this.


@dataclass(frozen=True)
class Entry:
    """A game against a bot of that level or, with no `points`, the player's claim to that level."""

    level: float
    points: float | None = None
    time: int = 0  # In seconds since 1970, or 0 if unknown.
    terms: Values = field(default_factory=dict)
    is_helped: bool = False
    unstudied: str = ""  # The game's record, until its moves have been looked over.
    study: Values = field(default_factory=dict)  # What was found then.
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def is_sound(self) -> bool:
        kinds = (self.time, int), (self.terms, dict), (self.unstudied, str), (self.study, dict)
        if not all(isinstance(value, kind) for value, kind in (*kinds, (self.id, str))):
            return False
        is_result = self.level in STEPS and self.points in (None, 0, 0.5, 1)
        return is_result and 0 <= self.time < LAST_TIME


def history_form(games: Sequence[str]) -> Form:
    return Form("history", tuple(map(list_option, games)))


def released_form(games: Sequence[str]) -> Form:
    """Return the part of the settings in which the first release kept each level and points."""

    def is_results(value: object) -> bool:
        allowed = [[level, points] for level in STEPS for points in (0, 0.5, 1)]
        return isinstance(value, list) and all(result in allowed for result in value)

    return Form("results", tuple(Option(game, "", (), [], check=is_results) for game in games))


def _stored(entry: Entry) -> Values:
    return {name: value for name, value in vars(entry).items() if value or name == "points"}


class History:
    """Reads and adds to the entries of the game whose form is `terms`.

    An entry that cannot be read is skipped, but kept.
    """

    def __init__(self, file: Settings, form: Form, terms: Form, scale: Scale) -> None:
        self._file, self._form, self._terms, self.scale = file, form, terms, scale
        self._read()

    def _read(self) -> None:
        names, defaults = [each.name for each in fields(Entry)], self._terms.defaults()
        self.entries: list[Entry] = []
        self._ratings: list[tuple[Entry, Rating]] | None = None
        for stored in self._file[self._form][self._terms.name]:
            with suppress(TypeError):
                entry = Entry(**{name: stored[name] for name in names if name in stored})
                if entry.is_sound and "id" in stored:
                    terms = defaults | self._terms.without_mistakes(entry.terms)
                    self.entries.append(replace(entry, terms=terms))

    def _amend(self, edit: Callable[[list[Values]], list[Values]]) -> None:
        def apply(old: list[Any]) -> list[Any]:
            strays = [each for each in old if not isinstance(each, dict)]
            return strays + edit([each for each in old if isinstance(each, dict)])

        self._file.amend(self._form, self._terms.name, apply)
        self._read()

    def add(self, entry: Entry) -> None:
        self._amend(lambda old: [*old, _stored(entry)])

    def carry_over(self, results: Sequence[Sequence[float]], terms: Values) -> None:
        """Put the first release's results before all others, unless that has been done."""
        carried = [
            _stored(
                Entry(
                    self.scale.from_first_release(level),
                    points,
                    terms=terms,
                    id=f"released-{number}",
                )
            )
            for number, (level, points) in enumerate(results)
        ]

        def edit(old: list[Values]) -> list[Values]:
            return old if any(each.get("id") == "released-0" for each in old) else carried + old

        if carried and not any(entry.id == "released-0" for entry in self.entries):
            self._amend(edit)

    def keep_study(self, entry: Entry, study: Values) -> None:
        """Put what was found in the place of the game's record, and drop the oldest findings."""

        def edit(old: list[Values]) -> list[Values]:
            new = [dict(each) for each in old]
            for each in new:
                if each.get("id") == entry.id:
                    each.pop("unstudied", None)
                    each["study"] = study
            for each in [each for each in new if "study" in each][:-STUDIES_KEPT]:
                del each["study"]
            return new

        self._amend(edit)

    def ratings(self) -> list[tuple[Entry, Rating]]:
        """Return each entry that bears on the rating, with the rating after it."""
        if self._ratings is None:
            self._ratings = self._rate()
        return self._ratings

    def _rate(self) -> list[tuple[Entry, Rating]]:
        course: list[tuple[Entry, Rating]] = []
        rating = None
        for entry in self.entries:
            odds = self.scale.odds(entry.terms)
            if entry.points is None:
                rating = Rating(self.scale, entry.level, CLAIMED_DOUBT)
            elif odds and not (entry.is_helped and entry.points):  # A loss is a loss, even so.
                rating = rating or Rating.before(self.scale, entry.level, odds)
                rating = rated(rating, entry.level, odds, entry.points)
            else:
                continue
            course.append((entry, rating))
        return course

    @property
    def rating(self) -> Rating | None:
        return course[-1][1] if (course := self.ratings()) else None

    @property
    def even_level(self) -> float | None:
        """The step on offer that is nearest to the player's rating."""
        return self.scale.nearest(rating.level) if (rating := self.rating) else None

    def findings(self, name: str) -> list[tuple[Entry, Any]]:
        """Return one part of each study that has it, with the latest first."""
        return [(each, each.study[name]) for each in self.entries[::-1] if name in each.study]
