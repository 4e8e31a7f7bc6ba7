"""The games and riddles of the journey, each suited to the player's rating."""

from dataclasses import replace
from functools import cache
from typing import Any

from engine.app.games import GO, KHET, Game
from engine.app.journey.journey import STARS, round_quest, star_quest
from engine.core.options import Values
from engine.match.characters import HOST, NEIGHBOURS, ChallengeKind, Character, Neighbour
from engine.match.history import History
from engine.match.levels import LEVELS
from engine.match.match import Match
from engine.match.puzzle_results import PuzzleResults
from engine.match.puzzles import Puzzle
from engine.match.record import Record
from engine.planet.layout import TABLES

STAR_GAP = 0.75  # How much stronger the opponent is for each star after the first, in levels.
CAPTURE_SIZE, QUICK_SIZE = 7, 9
HOME_TABLE = TABLES.index(GO.form.name)  # The host's, from which it sees the lighthouse.


def table_of(host: Character, game: Game = GO) -> int:
    """Return which of the planet's tables an animal plays this game at."""
    return TABLES.index(host.landmark if isinstance(host, Neighbour) else game.form.name)


@cache
def host_of(table: int) -> Character:
    return next((each for each in NEIGHBOURS if table_of(each) == table), HOST)


def exhibit_at(place: str) -> tuple[Game, Match[Any]]:
    """Return the board that stands ready on a neighbour's table."""
    host = host_of(TABLES.index(place))
    kind = host.challenge.kind if isinstance(host, Neighbour) else None
    game, size = (
        KHET if kind is ChallengeKind.MIRRORS else GO,
        CAPTURE_SIZE if kind is ChallengeKind.CAPTURE else QUICK_SIZE,
    )
    return game, Match(_record(host, game, {"size": size}, ""))


def levels_for_stars(history: History) -> list[float]:
    """Return the opponent's level for each number of stars. For one, it is the player's own."""
    scale, own = history.scale, history.even_level or float(LEVELS[0])
    levels = [own]
    for stars in STARS[1:]:
        wanted = scale.nearest(scale.level_at(scale.worth(own) + STAR_GAP * (stars - 1)))
        above = next((step for step in scale.steps if step > levels[-1]), levels[-1])
        levels.append(max(wanted, above))
    return levels


def _record(host: Character, game: Game, terms: Values, quest: str) -> Record[Any]:
    own = host.terms.get(game.form.name, {})
    lasers = {"powers": "none"} if isinstance(host, Neighbour) else {}
    values = game.form.defaults() | lasers | dict(own) | {"animal": host.key} | terms
    return replace(game.new_record(values), quest=quest)


def star_game(
    host: Character, game: Game, history: History, stars: int, terms: Values
) -> Record[Any]:
    """Return a game for a lens, or for the lighthouse. `terms` are the player's, such as a size."""
    level = levels_for_stars(history)[stars - 1]
    return _record(host, game, terms | {"level": level}, star_quest(stars))


def challenge_game(
    neighbour: Neighbour, number: int, game: Game, history: History, terms: Values
) -> Record[Any]:
    """Return a round of Capture Go, or of a game against the clock."""
    setting = neighbour.challenge.rounds[number - 1]
    own = {"size": QUICK_SIZE, "clock": setting}
    if neighbour.challenge.kind is ChallengeKind.CAPTURE:
        own = {"size": CAPTURE_SIZE, "capture_goal": setting, "komi": 0.5}
    level = {"level": levels_for_stars(history)[0]}
    return _record(neighbour, game, terms | own | level, round_quest(number))


def riddle(neighbour: Neighbour, number: int, results: PuzzleResults) -> Puzzle[Any]:
    """Return the proved puzzle of this round's kind that suits the player best."""
    from engine.go.puzzles.catalogue import problems  # Here, to keep it out of the start-up.

    kind = neighbour.challenge.rounds[number - 1]
    return results.next_puzzle([each.puzzle for each in problems().values() if each.kind == kind])
