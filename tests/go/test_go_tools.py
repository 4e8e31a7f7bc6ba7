import json

import numpy as np
from support.go import at, diagram, rows
from support.network import network

from engine.go.actions import Play
from engine.go.board import BLACK, WHITE
from tools.go import dead_stones, novice, ratings


def test_the_novice_captures_first_and_then_escapes():
    picture = ". . . . .\n. X . O .\nX O X X O\n. . . . .\n. . . . ."
    random = np.random.default_rng(0)
    for color in BLACK, WHITE:
        assert novice.choose_action(diagram(picture, color), random) == Play(at("B2", 5))


def test_ratings_go_on_where_they_stopped(tmp_path, capsys):
    command = [str(tmp_path), "--levels", "5", "6", "--powers", "both", "--games"]
    ratings.main([*command, "1"])
    (file,) = tmp_path.iterdir()
    first = file.read_text()
    ratings.main([*command, "3"])
    assert file.read_text().startswith(first)
    games = [json.loads(line) for line in file.read_text().splitlines()[1:]]
    seats = [(game["first_plays"], game["cat"]) for game in games]
    assert seats == [(BLACK, WHITE), (WHITE, WHITE), (BLACK, BLACK)]
    assert "level    6:" in capsys.readouterr().out


def test_dead_stones_are_compared_except_those_that_may_go_either_way():
    board = rows(". X . X .\nX X X X X\n. O . X .\nX X X X X\n. X . X .")
    assert dead_stones.misjudged(network, {"board": board, "dead": [[2, 1]]}) == set()
    assert dead_stones.misjudged(network, {"board": board}) == {at("B3", 5)}
    assert dead_stones.misjudged(network, {"board": board, "either": [[2, 1]]}) == set()
