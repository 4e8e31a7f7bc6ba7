import json
import shlex
import sys

import numpy as np
import pytest

import data
from engine.khet.ai.evaluation import board_value, evaluate, find_pharaohs
from engine.khet.ai.state import new_search
from engine.khet.ai.terms import flatten
from engine.khet.pieces import Color
from tests.khet.boards import ROOT
from tools.elo import fit_ratings
from tools.khet import games, match, ratings, selfplay, tune
from tools.matches import score_interval

# Plays its first legal move, by way of our own `moves`.
SIMPLE_ENGINE = """
import json, sys
from engine.khet.protocol import answer
for line in sys.stdin:
    moves = answer(json.dumps(json.loads(line) | {"ask": "moves"}))["moves"]
    print(json.dumps({"move": moves[0], "nodes": 1}), flush=True)
"""


def command(script):
    return shlex.join([sys.executable, "-c", script])


def answering(reply):
    return command(f"import sys\nfor line in sys.stdin: print({reply!r}, flush=True)")


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    path, simple = tmp_path / "match.jsonl", command(SIMPLE_ENGINE)

    def play(count, second=simple):
        match.main([str(path), "--games", str(count), "--first", simple, "--second", second])
        return [json.loads(line) for line in path.read_text().splitlines()[1:]]

    return play


def test_openings_differ_and_destroy_nothing():
    openings = [games.opening("khet2", number) for number in range(12)]
    assert len({position.board for position in openings}) == 12
    assert {len(position.pieces()) for position in openings} == {26}


def test_a_game_is_drawn_at_the_ply_limit(monkeypatch):
    monkeypatch.setattr(games, "MAX_PLIES", 2)
    players = dict.fromkeys(Color, lambda position: str(position.legal_moves[0]))
    game = games.play_out(games.opening("basic", 0), players)
    assert (game.winner, game.ending, game.points(Color.RED)) == (None, "2 plies", 0.5)


def test_a_match_swaps_colours_and_goes_on_after_a_half_written_game(play, tmp_path, capsys):
    [first] = play(1)
    with (tmp_path / "match.jsonl").open("a") as file:
        file.write('{"first_pl')
    kept, second = play(2)
    assert kept == first
    assert (first["first_plays"], second["first_plays"]) == ("silver", "red")
    assert first["moves"] == second["moves"]
    assert "first scored 50.0%" in capsys.readouterr().out


def test_an_illegal_move_forfeits_and_another_opponent_needs_another_file(play):
    [game] = play(1, answering('{"move": "a1a8"}'))
    assert (game["points"], game["ending"]) == (1, "forfeit")
    with pytest.raises(SystemExit, match="other conditions"):
        play(2)


@pytest.mark.parametrize(
    ("second", "why"),
    [
        ("no-such-khet-engine", "did not start"),
        (command("pass"), "stopped"),
        (answering('{"error": "no"}'), 'answered {"error"'),
    ],
)
def test_a_broken_engine_stops_the_match_with_a_message(play, second, why):
    with pytest.raises(SystemExit, match=why):
        play(1, second)


def test_interrupted_ratings_say_that_they_can_go_on(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(ratings, "play_out", interrupt)
    with pytest.raises(SystemExit, match="goes on from here"):
        ratings.main([str(tmp_path)])


def test_ratings_play_each_match_once_and_can_take_quarter_steps(tmp_path, capsys, monkeypatch):
    arguments = [str(tmp_path), "--levels", "1", "2", "--quarters", "--games", "3", "2"]
    ratings.main(arguments)
    counts = [len(path.read_text().splitlines()) - 1 for path in sorted(tmp_path.iterdir())]
    assert counts == [3, 2, 2, 2]
    printed = capsys.readouterr().out
    assert "level 1.75: " in printed
    monkeypatch.delattr(ratings, "play_out")
    ratings.main(arguments)
    assert capsys.readouterr().out == printed


def test_the_interval_is_wilsons():
    assert score_interval([1] * 80 + [0] * 20) == pytest.approx((0.711, 0.867), abs=0.001)
    assert score_interval([1] * 100) == pytest.approx((0.963, 1), abs=0.001)


def test_three_wins_in_four_is_191_elo_and_a_clean_sweep_is_finite():
    results = [(2, 1, points) for points in [1, 1, 1, 0] * 500] + [(3, 2, 1)] * 10
    fitted = fit_ratings(results)
    assert fitted[1] == (0, 0)
    assert fitted[2] == pytest.approx((191, 18), abs=1)
    assert 400 < fitted[3][0] - fitted[2][0] < 600


def test_a_smooth_fit_judges_a_short_match_by_the_long_ones():
    results = [(level, level - 1, points) for level in (2, 3) for points in [1, 1, 1, 0] * 500]
    fitted = fit_ratings([*results, (4, 3, 1), (4, 3, 1)], smooth=True)
    assert fitted[4][0] - fitted[3][0] == pytest.approx(191, abs=5)
    assert fitted[4][1] > fitted[3][1]


@pytest.fixture(scope="module")
def positions(tmp_path_factory):
    path = tmp_path_factory.mktemp("selfplay") / "positions.npz"
    selfplay.main([str(path), "--games", "3", "--nodes", "500"])
    return path


def test_the_tuner_counts_the_terms_that_the_evaluation_adds(positions):
    samples, saved = tune.load_samples([positions]), np.load(positions)
    weights = flatten(data.load("khet_weights"))
    search = new_search(weights)
    for row in range(20):
        search.cells[:] = saved["boards"][row]
        find_pharaohs(search)
        score = evaluate(search, int(saved["movers"][row]), board_value(search, None), None)
        assert weights[samples.terms[row]] @ samples.counts[row] == score


def test_tuning_writes_weights_that_predict_the_games(positions, tmp_path):
    tune.main([str(positions), "--output", str(tmp_path / "weights.json"), "--epochs", "30"])
    weights = flatten(json.loads((tmp_path / "weights.json").read_text()))
    samples = tune.load_samples([positions])
    rows = np.arange(len(samples.targets))
    assert np.std(samples.errors(weights, rows)) < np.std(samples.errors(0 * weights, rows)) / 2
