"""The words on the Go table's panels."""

from functools import lru_cache

from engine.go.board import BLACK, WHITE, opponent
from engine.go.position import Position
from engine.go.scoring import NoPoint, Score
from engine.match.tree import Resign
from engine.table.panels import Card, Fact, Scoreboard
from engine.table.words import Sides

STONE_COLORS = {BLACK: "#15161a", WHITE: "#f4f1e8"}
HELP = (
    "Wall in more of the board than your opponent. A chain with no empty point beside it is "
    "captured. When nothing is left to gain, both sides pass and count.\n"
    "With powers on, the panel counts down to each blast. The cat's laser destroys any one stone. "
    "In a pop, a stone other than the one just played leaps onto an enemy within a third of the "
    "board and takes its place. Either pushes the neighbours away. A pass gives up your blast."
)
KEYS = {
    "Click": "Play, or skip an animation",
    "Arrows": "Move the cursor",
    "Enter": "Play at the cursor",
    "Tab": "Next lit stone",
    "P": "Pass",
}


def _status(position: Position, sides: Sides) -> str:
    if not position.is_playing:
        return "Counting" if position.stage == "count" else "Game over"
    due = _blast_name(position, position.turn, 0) if position.blasts else "turn"
    return f"{sides.whose(position.turn)} {due}"


def _blast_name(position: Position, color: int, turns: int) -> str:
    if turns == 0:
        return "pop" if position.blasts[0].is_pop else "laser"
    is_laser = position.setup.powers.is_laser_turn(color, position.turns_taken[color] + turns)
    return "laser" if is_laser else "pop"


def _facts(position: Position, color: int, score: Score | None) -> tuple[Fact, ...]:
    if score:
        parts = [Fact(name.capitalize(), f"{n:g}") for name, n in score.parts[color].items()]
        return (*parts, Fact("Total", f"{score.total(color):g}", "accent"))
    facts = [Fact("Prisoners", str(position.prisoners[color]))]
    if not position.is_playing:
        return tuple(facts)
    if (turns := position.turns_to_blast(color)) is not None:
        when = {0: "now", 1: "after next move"}.get(turns, f"in {turns} turns")
        name = _blast_name(position, color, turns).capitalize()
        facts.append(Fact(name, when, "laser" if turns <= 1 else "text"))
    elif position.setup.powers.turns_of(color):
        facts.append(Fact("Blasts", "none left", "dim"))
    return tuple(facts)


@lru_cache(maxsize=2)
def _score(position: Position, dead: frozenset[int] | None) -> Score | None:
    return None if dead is None else position.score(dead)


def scoreboard(position: Position, sides: Sides, dead: frozenset[int] | None) -> Scoreboard:
    score, setup = _score(position, dead), position.setup
    cards = tuple(
        Card(
            sides.name(color),
            sides.note(color),
            STONE_COLORS[color],
            color == (position.turn if position.is_playing else position.winner),
            _facts(position, color, score),
        )
        for color in (sides.far, sides.near)
    )
    moves = sum(position.turns_taken.values())
    terms = f"{setup.rules.capitalize()}, komi {setup.komi:g}"
    return Scoreboard(_status(position, sides), terms, cards, f"Move {moves}")


def uncounted(position: Position, dead: frozenset[int] | None) -> tuple[NoPoint, ...]:
    """Return the reasons for which points on this board do not count, if it is being counted."""
    score = _score(position, dead)
    return tuple(reason for reason in NoPoint if score and reason in score.uncounted.values())


def standing(position: Position, dead: frozenset[int], sides: Sides, verb: str) -> str:
    """Such as "You lead by 3.5"."""
    score = _score(position, dead)
    assert score is not None
    if not score.black_lead:
        return "The score is even"
    leader = BLACK if score.black_lead > 0 else WHITE
    return f"{sides.does(leader, verb)} by {abs(score.black_lead):g}"


def outcome(position: Position, sides: Sides) -> str:
    assert position.ending is not None
    if isinstance(position.ending, Resign):
        return f"{sides.does(opponent(position.ending.color), 'win')} by resignation."
    return f"{standing(position, position.ending.dead, sides, 'win')}."
