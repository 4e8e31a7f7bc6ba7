"""The ways to and from the journey's games and riddles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.app.games import GO, Game
from engine.app.journey import quests
from engine.app.journey.journey import STAKES, Journey, is_won, round_quest
from engine.app.matches import Matches
from engine.app.ratings import Ratings
from engine.app.saved_games import OpenedGame
from engine.core.options import Values
from engine.core.settings import NAME, PREFERENCES
from engine.core.translation import _, ngettext
from engine.input.commands import InGame
from engine.match.characters import ChallengeKind, Character, Neighbour
from engine.match.record import Record
from engine.match.rewards import is_count_overruled
from engine.table.ending_card import NextSteps
from engine.ui.sheet import Button, button

if TYPE_CHECKING:
    from engine.app.learning import Learning


@dataclass(frozen=True)
class QuestGames:
    journey: Journey
    ratings: Ratings
    matches: Matches
    learning: Callable[[], "Learning"]
    sit: Callable[..., None]  # At a game's match. It takes the keyword `is_new`.
    visit: Callable[[int | None], None]  # Leaves for a walk, or for a talk at that table.

    @property
    def _own_terms(self) -> Values:
        return {NAME.name: self.matches.settings[PREFERENCES][NAME.name]}

    def _begin(self, game: Game, record: Record[Any]) -> None:
        self.sit(game, self.matches.open(OpenedGame(game, record)), is_new=True)

    def play_for_stars(self, host: Character, game: Game, terms: Values, stars: int) -> None:
        terms = terms | self._own_terms
        self._begin(game, quests.star_game(host, game, self.ratings[game], stars, terms))

    def play_round(self, neighbour: Neighbour, game: Game) -> None:
        """Begin the round that is due, of a challenge that takes place at a table."""
        number = self.journey.next_round(neighbour)
        assert number
        if (kind := neighbour.challenge.kind) is ChallengeKind.RIDDLES:
            self._pose_riddle(neighbour, number)
        elif kind is ChallengeKind.MIRRORS:  # Only a file made elsewhere can lead here.
            self.visit(quests.table_of(neighbour))
        else:
            game = GO if kind is ChallengeKind.CAPTURE else game
            history = self.ratings[game]
            self._begin(
                game, quests.challenge_game(neighbour, number, game, history, self._own_terms)
            )

    def teach(self, game: Game) -> None:
        """Begin the first lesson that is not done."""
        from engine.app.courses import COURSES  # Here, to keep it out of the start-up.

        learning, course = self.learning(), COURSES[game]
        learning.teach(course, min(course.lessons, key=learning.card.has_done))

    def _pose_riddle(self, neighbour: Neighbour, number: int) -> None:
        # Here, to keep them out of the start-up.
        from engine.app.courses import COURSES
        from engine.table.modes.exercise import Exits

        learning, course = self.learning(), COURSES[GO]
        puzzle = quests.riddle(neighbour, number, learning.card.results(course))

        def tick() -> None:
            learning.card.tick(puzzle)
            self.journey.note(neighbour, round_quest(number))

        onward = Button(_("Go on"), partial(self._go_on, neighbour, GO))
        back = Button(_("Back to the walk"), learning.go_for_a_walk)
        exits, total = Exits(tick, (onward,), back, _("Solved!")), len(neighbour.challenge.rounds)
        caption = _("{found} of {total}").format(found=number, total=total)
        learning.set_puzzle(course, puzzle, exits, neighbour, caption)

    def _go_on(self, host: Character, game: Game) -> None:
        if isinstance(host, Neighbour) and self.journey.next_round(host):
            self.play_round(host, game)
        else:
            self.visit(quests.table_of(host, game))

    def unfinished(self, host: Character) -> Callable[[], None] | None:
        """Return the way back to a game that this animal's talk should offer, if there is one."""

        def is_wanted(record: Record[Any]) -> bool:
            is_plain = not record.quest and isinstance(host, Neighbour)
            is_live = is_plain or record.quest in STAKES or self.journey.is_open(record)
            return record.host is host and is_live

        found = self.matches.unfinished(None, is_wanted, must_be_begun=True)
        return partial(self.sit, *found) if found else None

    def next_steps(self, game: Game, record: Record[Any]) -> NextSteps:
        """Return what to say and to offer at the end of one of the journey's games."""
        host, stars = record.host, STAKES.get(record.quest)
        onward = partial(self._go_on, host, game)
        if is_won(record, record.tree.current):
            go_on = button(InGame.GO_ON, onward, is_primary=True)
            return NextSteps(self._winnings(record), (go_on,))
        if stars:
            size = {name: n for name, n in game.terms(record).items() if name == "size"}
            onward = partial(self.play_for_stars, host, game, size, stars)
        walk = Button(_("Walk on"), partial(self.visit, None))
        note = _("Nothing is lost. A win with hints or undos counts too.")
        if is_count_overruled(record, record.tree.current):
            note = _("Overruling the count wins nothing here. Next time, play on to prove it.")
        return NextSteps(note, (walk, button(InGame.PLAY_AGAIN, onward, is_primary=True)))

    def _winnings(self, record: Record[Any]) -> str:
        host, stars = record.host, STAKES.get(record.quest)
        if not (self.journey.stars_from(host) if stars else self.journey.has(host, record.quest)):
            return ""  # The game came from another player's journey.
        if stars:
            if stars > 1 and record.is_assisted:
                return _("With hints or undos, a win earns one star.")
            text = ngettext(
                "This win is worth {count} star.", "This win is worth {count} stars.", stars
            )
            if isinstance(host, Neighbour) and host not in self.journey.lenses:
                text = ngettext(
                    "You have won the lens, and {count} star!",
                    "You have won the lens, and {count} stars!",
                    stars,
                )
            return text.format(count=stars)
        if isinstance(host, Neighbour) and (number := self.journey.next_round(host)):
            text = _("Next is round {number} of {total}.")
            return text.format(number=number, total=len(host.challenge.rounds))
        return _("You have won {name}'s challenge!").format(name=host.name)
