from functools import partial

import pytest
from support.go import at

from engine.app.games import GO
from engine.go.actions import Count, Play
from engine.match.match import Match
from engine.match.rewards import Rewards
from engine.match.tree import Resign

OPENING = "A3 A7 B3 B7 C3 C7 D3 D7 E3 E7"


class Player:
    def __init__(self):
        self.trophies, self.results = [], []
        self._rewards = Rewards(self.trophies.append, lambda _, points: self.results.append(points))

    def sit(self, record):
        match = Match(record)
        match.listeners.append(partial(self._rewards.hear, match))
        return match

    def play(self, moves=OPENING, **choices):
        terms = GO.form.changed(GO.form.defaults(), {"size": 9, "powers": "none", "level": 10})
        match = self.sit(GO.new_record(GO.form.changed(terms, choices)))
        for name in moves.split():
            match.play(Play(at(name, 9)))
        return match


@pytest.fixture
def player():
    return Player()


def test_a_game_is_saved_as_counted_before_it_counts_so_that_no_crash_counts_it_twice(player):
    match, saves = player.play(), []
    match.saver = lambda record: saves.append((record.is_rated, *player.trophies, *player.results))
    match.concede(Resign(match.record.far))
    assert saves == [(False, 10), (False, 10, 1)]


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"rules": "japanese"},
        {"komi": 50.0},
        {"color": "white"},
        {"color": "white", "handicap": 2},
    ],
)
def test_a_win_with_no_head_start_earns_the_levels_trophy(player, terms):
    match = player.play("A2 A8", **terms)
    match.concede(Resign(match.record.far))
    assert player.trophies == [10]


@pytest.mark.parametrize(
    "terms",
    [
        {"komi": -150.0},
        {"komi": 0.5},
        {"handicap": 2},
        {"handicap": 9, "komi": 7.5},
        {"color": "white", "komi": 150.0},
        {"autoplay": 10},
        {"two_players": True},
    ],
)
def test_a_win_on_easy_terms_earns_no_trophy(player, terms):
    match = player.play("A2 A8 B2 B8 C2 C8 D2 D8 E2 E8", **terms)
    match.concede(Resign(match.record.far))
    assert player.trophies == []
    assert player.results == ([1] if match.record.challenger else [])


def test_passing_to_a_win_by_komi_earns_no_trophy(player):
    match = player.play("pass E5 pass pass", komi=-150.0)
    match.play(Count(frozenset()))
    assert (match.position.winner, player.trophies) == (1, [])


@pytest.mark.parametrize(
    ("advice", "trophies"), [("hint", []), ("analysis", []), ("estimate", [10])]
)
def test_only_an_estimate_is_free(player, advice, trophies):
    (match := player.play()).advise(advice)
    match.concede(Resign(2))
    assert player.trophies == trophies


def test_a_game_counts_once_through_undo_and_continue(player):
    (match := player.play()).concede(Resign(1))
    match.go_to(match.undo_target())
    player.sit(GO.read(GO.write(match.record))).concede(Resign(1))
    assert player.results == [0]
