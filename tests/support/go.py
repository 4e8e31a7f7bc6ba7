"""Go positions from diagrams and move lists."""

from dataclasses import replace

from engine.go import board
from engine.go.actions import Play
from engine.go.board import BLACK, PASS, WHITE
from engine.go.position import Position
from engine.go.powers import DECLINE, Powers
from engine.go.setup import Setup


def rows(picture):
    return ["".join(line.split()) for line in picture.strip().splitlines()]


def diagram(picture, turn=BLACK, **agreed):
    lines = rows(picture)
    return Position(Setup(size=len(lines), **agreed), board.cells_from(lines), turn)


def blast_due(picture, turn=WHITE, *, laser=True, reach=3):
    """White is the cat, and has just played its first blast's turn or its second's."""
    position = diagram(picture, turn, powers=Powers("both", WHITE, range(5, 20, 5), reach))
    taken = 5 if laser else 10
    return replace(position, stage="blast", turns_taken={BLACK: taken, WHITE: taken})


def at(name, size):
    return board.point_named(name, size)


def play(position, moves):
    for name in moves.split():
        position = position.play(at(name, position.setup.size))
    return position


def shown(position):
    return board.diagram(position.cells, position.setup.size)


def random_action(position, random):
    if position.stage == "blast":
        return random.choice([DECLINE, *position.blasts[:9]])
    return Play(random.choice([PASS, *board.points_of(position.cells, board.EMPTY)]))
