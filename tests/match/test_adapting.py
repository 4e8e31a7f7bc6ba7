from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.match.adapting import LOGITS_PER_LEVEL, REMEMBERED, even_level

RESULTS = st.lists(st.tuples(st.integers(1, 10), st.sampled_from([0, 0.5, 1])), min_size=1)


def test_a_first_result_moves_the_level_by_one():
    assert [even_level([(5, points)]) for points in (0, 0.5, 1)] == [4, 5, 6]


@given(RESULTS)
def test_a_win_never_lowers_the_level_and_a_loss_never_raises_it(results):
    level, points = results[-1]
    assert (even_level(results) - level) * (points - 0.5) >= 0


@pytest.mark.parametrize("strength", [2, 5, 9])
def test_a_player_who_takes_each_offer_wins_about_half(strength):
    random, results, level = Random(strength), [], 2
    for _ in range(300):
        chance = 1 / (1 + 2.718 ** (LOGITS_PER_LEVEL * (level - strength)))
        results.append((level, float(random.random() < chance)))
        level = even_level(results[-REMEMBERED:])
    assert 0.42 < sum(points for _, points in results) / len(results) < 0.58
