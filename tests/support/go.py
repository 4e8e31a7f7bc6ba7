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
    start = Position.start(Setup(size=len(lines), **agreed))
    board.grid(start.cells, len(lines))[:] = [
        [".XO".index(mark) for mark in line] for line in lines
    ]
    return replace(start, turn=turn)


def blast_due(picture, turn=WHITE, *, laser=True, reach=3):
    """White is the cat, and has just played its first blast's turn or its second's."""
    position = diagram(picture, turn, powers=Powers("both", WHITE, range(5, 20, 5), reach))
    taken = 5 if laser else 10
    return replace(position, stage="blast", turns_taken={BLACK: taken, WHITE: taken})


def at(name, size):
    if name == "pass":
        return PASS
    return board.point_at(size - int(name[1:]), board.COLUMN_LETTERS.index(name[0]))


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
