import numpy as np
import pytest
from support.go import at, diagram, play

from engine.go.ai import network
from engine.go.ai.endgame import living
from engine.go.ai.shapes import is_foolish
from engine.go.board import AREA, BLACK, EMPTY, WHITE, areas
from engine.go.position import Position
from engine.go.setup import Setup


def survives_a_wrong_network(picture, name):
    """The network is quite sure of the opposite of what the playouts will find."""
    position = diagram(picture)
    stone = at(name, position.setup.size)
    verdicts = {
        living(position, np.full((2, AREA), opinion, np.float32))[stone] != EMPTY
        for opinion in (-0.8, 0.8)
    }
    assert len(verdicts) == 1
    return verdicts.pop()


def test_a_seki_lives():
    seki = """
        X . O X . X .
        X . O X X X X
        X X O X . X .
        O O X X X X X
        . O O O O O O
        O O O O O . O
        . O O O O O .
    """
    assert survives_a_wrong_network(seki, "A7")
    assert survives_a_wrong_network(seki, "C7")


def test_a_group_with_one_real_eye_and_a_false_one_is_dead():
    picture = """
        . X . X O . O
        X X X O O O O
        O O O O . O .
        . O . O O O O
        O O O X X X X
        X X X X . X .
        . X . X X X X
    """
    assert not survives_a_wrong_network(picture, "B7")
    assert survives_a_wrong_network(picture, "A3")


@pytest.mark.parametrize(
    ("inside", "point", "is_wrong"),
    [("X X . . O", "C5", False), ("X X X . .", "D5", True)],
    ids=["three in a row kill", "four in a row give two eyes"],
)
def test_a_self_atari_is_foolish_unless_it_leaves_a_killing_shape(inside, point, is_wrong):
    cells = diagram(f"{inside}\nO O O O O\nX X X X X\n. X . X .\nX X X X X").cells
    assert is_foolish(cells, at(point, 5), BLACK) == is_wrong


def test_japanese_komi_allows_for_the_stones_that_one_side_did_not_play():
    start = Position.start(Setup(5, komi=0.5, rules="japanese"))
    end = play(start, "B5 D5 B4 D4 B3 D3 B2 D2 B1 D1 C5 C1 C4 C2 C3 pass A3 pass A2")
    owners = areas(end.cells)
    by_area = (owners == BLACK).sum() - (owners == WHITE).sum() - network.komi_of(end)
    assert by_area == pytest.approx(end.score(frozenset()).black_lead, abs=0.5)
