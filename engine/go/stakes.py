"""Which stones a move decides the fate of, by the network's ownership."""

from typing import NamedTuple

from engine.go.board import BLACK, WHITE, chains, row_and_column
from engine.go.position import Position
from engine.match.analysis import Ownership

# In a chain's mean ownership, which runs from -1 to 1.
SWING, DECISIVE_SWING, IN_DOUBT = 0.3, 0.5, 0.4
NEAR = 3  # Lines. Chains this close to each other are spoken of as one group.


class Stake(NamedTuple):
    stones: list[int]  # All of one colour, with the largest chain first.
    is_decisive: bool  # They change hands.


def distance(stones: list[int], others: list[int]) -> int:
    """Return how many lines apart the nearest of them are."""
    places = [row_and_column(other) for other in others]
    return min(
        max(abs(row - other_row), abs(column - other_column))
        for row, column in map(row_and_column, stones)
        for other_row, other_column in places
    )


def at_stake(position: Position, good: Ownership | None, bad: Ownership | None) -> Stake | None:
    """Return the group whose fate differs most between a good outcome for the mover and a bad."""
    if good is None or bad is None:
        return None
    sign, groups = 1 if position.turn == BLACK else -1, []
    swing = sign * (good - bad)
    for color in (BLACK, WHITE):
        swung = [
            each for each, _free in chains(position.cells, color) if swing[each].mean() >= SWING
        ]
        largest, *others = sorted(swung, key=len, reverse=True) or [[]]
        near = (chain for chain in others if distance(chain, largest) <= NEAR)
        groups.append([*largest, *(stone for chain in near for stone in chain)])
    if not (stones := max(groups, key=lambda group: swing[group].sum())):
        return None
    changes_hands = sign * good[stones].mean() > 0 > sign * bad[stones].mean()
    is_decisive = changes_hands and swing[stones].mean() >= DECISIVE_SWING
    return Stake(stones, is_decisive) if is_decisive or len(stones) > 1 else None


def in_doubt(position: Position, ownership: Ownership | None, point: int) -> list[int]:
    """Return the largest chain beside the point that may yet live or die, but no lone stone."""
    if ownership is None:
        return []
    both = (stones for color in (BLACK, WHITE) for stones, _free in chains(position.cells, color))
    near = (stones for stones in both if len(stones) > 1 and distance(stones, [point]) == 1)
    return max((s for s in near if abs(ownership[s].mean()) < IN_DOUBT), key=len, default=[])
