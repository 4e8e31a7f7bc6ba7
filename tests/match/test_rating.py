"""`pytest -n0 -s` on this file prints the figures in docs/rating.md."""

from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.games import GO, KHET
from engine.match.levels import STEPS, STEPS_PER_LEVEL
from engine.match.rating import Rating, rated, win_chance
from engine.match.scale import Odds, Scale

PLAYERS = 300
TABLES = pytest.mark.parametrize(
    ("game", "terms"),
    [(GO, {"size": 9}), (GO, {"size": 13}), (GO, {"size": 19}), (KHET, {})],
    ids=["9x9", "13x13", "19x19", "khet"],
)


def play(game, terms, strengths, random, first):
    """Return the rating of a player who takes each offer, with one of `strengths` in each game."""
    scale, odds = game.scale, game.scale.odds(game.form.defaults() | terms)
    rating = Rating.before(scale, first, odds)
    for strength in strengths:
        level = scale.nearest(rating.level)
        gap = scale.worth(level) - scale.worth(strength)
        chance = 1 / (1 + 10 ** (gap * odds.elo_per_level / 400))
        rating = rated(rating, level, odds, float(random.random() < chance))
    return rating


@TABLES
def test_it_settles_within_ten_games_and_knows_its_doubt(game, terms):
    random, before, after, within = Random(1), [], [], []
    for _ in range(PLAYERS):
        strength = random.uniform(2, 9)
        first = game.scale.nearest(strength + random.uniform(-3, 3))
        rating = play(game, terms, [strength] * 10, random, first)
        before.append(abs(first - strength) * STEPS_PER_LEVEL)
        after.append(abs(rating.level - strength) * STEPS_PER_LEVEL)
        within.append(rating.likely[0] < strength < rating.likely[1])
    print(f"steps off: {mean(before):.1f}, then {mean(after):.1f}; in range {mean(within):.0%}")
    assert mean(after) < mean(before) / 2
    assert 0.72 < mean(within) < 0.92


@TABLES
def test_it_follows_a_player_who_improves(game, terms):
    random, strengths = Random(2), [4] * 30 + [4 + n / 20 for n in range(1, 41)]
    lags = [6 - play(game, terms, strengths, random, 4).level for _ in range(PLAYERS // 5)]
    print(f"steps behind, after gaining 8 in 40 games: {mean(lags) * STEPS_PER_LEVEL:.1f}")
    assert mean(lags) * STEPS_PER_LEVEL < 3.5


@given(st.floats(1, 10), st.floats(0.3, 1.8), st.sampled_from(STEPS), st.floats(-20, 20))
def test_a_win_never_lowers_it_and_a_loss_never_raises_it(level, doubt, opponent, head_start):
    before, odds = Rating(Scale(), level, doubt), Odds(360, head_start)
    lost, drawn, won = (rated(before, opponent, odds, points).level for points in (0, 0.5, 1))
    assert lost <= level <= won
    assert lost <= drawn <= won


def test_a_first_win_at_level_one_leads_to_the_next_beginner_step_and_not_to_a_rank():
    odds = GO.scale.odds(GO.form.defaults() | {"size": 9})
    assert GO.scale.nearest(rated(Rating.before(GO.scale, 1, odds), 1, odds, 1).level) == 1.25


@TABLES
def test_a_club_player_who_begins_at_level_one_is_among_the_ranks_within_ten_games(game, terms):
    levels = [play(game, terms, [6] * 10, Random(seed), 1).level for seed in range(30)]
    print(f"from level 1, a player of level 6 reaches {mean(levels):.1f}")
    assert mean(levels) > 4


def test_a_draw_pulls_toward_the_opponent():
    weaker, stronger = (
        rated(Rating(Scale(), 5, 1), level, Odds(250), 0.5).level for level in (4, 6)
    )
    assert 4 < weaker < 5 < stronger < 6


def test_a_head_start_counts_as_a_weaker_opponent():
    rating = Rating(Scale(), 5, 1)
    assert rated(rating, 7, Odds(360, 2), 1) == rated(rating, 5, Odds(360), 1)
    assert win_chance(rating, 7, Odds(360, 2)) == 0.5


def test_a_game_thrown_away_against_a_beginner_costs_little():
    assert rated(Rating(Scale(), 8, 0.4), 1, Odds(360), 0).level > 7.5
