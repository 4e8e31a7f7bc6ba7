"""What stones and komi are worth in ranks, and which of them make up for a gap in rank."""

import math
from typing import NamedTuple


class Rates(NamedTuple):
    elo_per_rank: float
    ranks_per_stone: float
    most_stones: int


# By the size of the board. docs/rating.md lists these too.
RATES = {
    9: Rates(elo_per_rank=34, ranks_per_stone=5.3, most_stones=5),
    13: Rates(elo_per_rank=52, ranks_per_stone=2.2, most_stones=9),
    19: Rates(elo_per_rank=85, ranks_per_stone=1, most_stones=9),
}
POINTS_PER_STONE = 14  # Twice the komi, since komi pays for half a move.
NO_KOMI = 0.5
NEAR_ENOUGH = 0.6  # Ranks. Within this, plain stones with no komi are kept, as is the custom.


def black_advantage(size: int, stones: int, komi: float, even_komi: float) -> float:
    """Return how many ranks Black's stones and the komi make up for."""
    extra_moves = max(stones - 1, 0)
    return (extra_moves + (even_komi - komi) / POINTS_PER_STONE) * RATES[size].ranks_per_stone


def stones_and_komi(size: int, ranks: float, even_komi: float) -> tuple[int, float]:
    """Return the handicap and komi for a Black who is weaker by `ranks`, which is above zero."""
    moves = ranks / RATES[size].ranks_per_stone
    stones = min(math.ceil(moves), RATES[size].most_stones)
    shortfall = ranks - black_advantage(size, stones, NO_KOMI, even_komi)
    komi = NO_KOMI
    if abs(shortfall) > NEAR_ENOUGH and moves <= RATES[size].most_stones:
        komi -= round(shortfall / RATES[size].ranks_per_stone * POINTS_PER_STONE)
    return stones if stones > 1 else 0, komi
