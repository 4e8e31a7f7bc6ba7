"""Times reading and saving large SGF trees, for the table in docs/files.md."""

import gc
import time
from collections.abc import Callable, Iterator
from random import Random
from typing import cast

from engine.go import board
from engine.go.sgf.reading import read
from engine.go.sgf.values import LETTERS, write_point
from engine.go.sgf.writing import write

POINTS = board.all_points(19).tolist()


def moves(count: int, seed: int = 0) -> Iterator[bytes]:
    random, cells = Random(seed), cast(board.Cells, bytearray(board.empty_cells(19)))
    for number in range(count):
        color = (board.BLACK, board.WHITE)[number % 2]
        while cells[point := random.choice(POINTS)]:
            pass
        board.place(cells, point, color)
        yield b";%b[%b]" % (LETTERS[color].encode(), write_point(point))


def _wide(nodes: int) -> bytes:
    return b"".join(b"(%b)" % b"".join(moves(10, seed)) for seed in range(nodes // 10))


def _annotated(nodes: int) -> bytes:
    return b"".join(b"(%bC[A fine move.]TR[aa]" % move for move in moves(nodes)) + b")" * nodes


SHAPES: dict[str, Callable[[int], bytes]] = {
    "Variations of ten moves": _wide,
    "One line": lambda nodes: b"".join(moves(nodes)),
    "One line, each move nested, commented and marked": _annotated,
}


def _seconds(nodes: bytes) -> tuple[float, float]:
    gc.collect()
    start = time.process_time()
    record = read(b"(;CA[UTF-8]RU[Chinese]%b)" % nodes)
    middle = time.process_time()
    write(record)
    return middle - start, time.process_time() - middle


def main() -> None:
    print("| Tree | Read 10,000 nodes | Read 100,000 | Save 100,000 |\n| --- | --- | --- | --- |")
    for name, make in SHAPES.items():
        (small, _), (large, saving) = _seconds(make(10_000)), _seconds(make(100_000))
        print(f"| {name} | {small:.2f} | {large:.2f} | {saving:.2f} |")


if __name__ == "__main__":
    main()
