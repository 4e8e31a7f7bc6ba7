"""The cat as a GTP 2 engine, for Sabaki, GoGui and matches. It plays plain Go by Chinese rules."""

import inspect
import re
import sys
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from engine.core.programs import while_anyone_listens
from engine.core.thinker import never_stop
from engine.go import board
from engine.go.actions import Count, Play
from engine.go.ai import network, player
from engine.go.ai.endgame import dead_stones_of
from engine.go.board import BLACK, EMPTY, PASS, WHITE
from engine.go.clock import Clock
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import Setup
from engine.go.sgf.reading import read
from engine.match.errors import IllegalMove, UnreadableRecord
from engine.match.saves import read_record

MAX_LINE = 10_000


class Refusal(Exception):
    """Its text is the protocol's answer."""


@cache
def _warm_up() -> None:
    """Not at the start, where clients give up on a slow engine, and not on the clock."""
    player.warm_up(stop=never_stop())


def _color(word: str) -> int:
    if word.lower() not in ("b", "black", "w", "white"):
        raise Refusal("syntax error")
    return BLACK if word[0] in "bB" else WHITE


def _number(word: str, low: float, high: float, complaint: str = "syntax error") -> float:
    if not re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]*)?", word):
        raise Refusal("syntax error")
    if not low <= float(word) <= high:
        raise Refusal(complaint)
    return float(word)


def _most_fixed_stones(size: int) -> int:
    """The protocol gives 7x7 only its corners."""
    return 4 if size == 7 else len(board.star_points(size))


class Engine:
    """Each method named `do_x` is the command x."""

    def __init__(self, level: player.Level, seed: int | None = None) -> None:
        self._level, self._random = level, np.random.default_rng(seed)
        self._line = [Position.start(Setup())]
        self._start_clocks(Clock())
        self.has_quit = False

    def _start_clocks(self, clock: Clock) -> None:
        self._agreed, self._clocks = clock, dict.fromkeys((BLACK, WHITE), clock)

    @property
    def _position(self) -> Position:
        return self._line[-1]

    def _point(self, word: str) -> int:
        try:
            return board.point_named(word, self._position.setup.size)
        except ValueError:
            raise Refusal("syntax error") from None

    def _names(self, points: Iterable[int]) -> str:
        return " ".join(board.point_name(point, self._position.setup.size) for point in points)

    def answer(self, line: str) -> str:
        """The whole response to one line, which for a blank one is nothing."""
        words = re.sub(r"[\x00-\x08\x0a-\x1f\x7f]", "", line[:MAX_LINE].partition("#")[0]).split()
        if not words:
            return ""
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        try:
            if len(line) > MAX_LINE:
                raise Refusal(f"a line may hold {MAX_LINE} characters")
            command = getattr(self, f"do_{words[0]}", None) if words else None
            if command is None:
                raise Refusal("unknown command")
            try:
                inspect.signature(command).bind(*words[1:])
            except TypeError:
                raise Refusal("syntax error") from None
            return f"={number} {command(*words[1:]) or ''}\n\n"
        except Refusal as refusal:
            return f"?{number} {refusal}\n\n"

    def do_protocol_version(self) -> str:
        return "2"

    def do_name(self) -> str:
        return "OmegaGo"

    def do_version(self) -> str:
        """It names the network too, so that a match can tell when that has changed."""
        return f"0.1+{network.checksum():08x}"

    def do_list_commands(self) -> str:
        return "\n".join(name[3:] for name in dir(self) if name.startswith("do_"))

    def do_known_command(self, name: str) -> str:
        return "true" if hasattr(self, f"do_{name}") else "false"

    def do_quit(self) -> None:
        self.has_quit = True

    def do_boardsize(self, size: str) -> None:
        lines = int(_number(size, 2, board.MAX_SIZE, "unacceptable size"))
        _warm_up()
        self._line = [Position.start(Setup(lines, self._position.setup.komi))]
        self._start_clocks(self._agreed)

    def do_clear_board(self) -> None:
        self.do_boardsize(str(self._position.setup.size))

    def do_komi(self, komi: str) -> None:
        setup = replace(self._position.setup, komi=_number(komi, -1000, 1000))
        self._line = [replace(position, setup=setup) for position in self._line]

    def _with_turn(self, color: int) -> Position:
        """The protocol lets either side move at any time, even after two passes."""
        position = self._position
        return replace(
            position, turn=color, stage="move", ko=position.ko if color == position.turn else PASS
        )

    def do_play(self, color: str, vertex: str) -> None:
        position, point = self._with_turn(_color(color)), self._point(vertex)
        try:  # The client's rules may have no superko, so only our own moves are held to it.
            replace(position, earlier=None).play(point)
        except IllegalMove:
            raise Refusal("illegal move") from None
        self._line.append(position.place(point, position.turn))

    def do_genmove(self, color: str) -> str:
        position, started = self._with_turn(_color(color)), time.perf_counter()
        clock = self._clocks[position.turn]
        allowance = clock.allowance(len(board.points_of(position.cells, EMPTY)))
        level = replace(self._level, seconds=min(self._level.seconds, allowance))
        action = player.choose_action(position, level, self._random, never_stop())[0]
        self._clocks[position.turn] = clock.after_move(time.perf_counter() - started)
        if not isinstance(action, Play):
            return "resign"
        self._line.append(position.after(action))
        return self._names([action.point])

    def do_undo(self) -> None:
        if len(self._line) == 1:
            raise Refusal("cannot undo")
        self._line.pop()

    def _place_handicap(self, points: list[int]) -> str:
        position = self._position
        if (position.cells != board.empty_cells(position.setup.size)).any():
            raise Refusal("board not empty")
        cells = position.cells.copy()
        cells[points] = BLACK
        self._line = [Position(replace(position.setup, handicap=len(points)), cells, WHITE)]
        return self._names(points)

    def do_fixed_handicap(self, stones: str) -> str:
        size = self._position.setup.size
        count = int(_number(stones, 2, _most_fixed_stones(size), "invalid number of stones"))
        return self._place_handicap(board.handicap_points(size, count))

    def do_place_free_handicap(self, stones: str) -> str:
        size = self._position.setup.size
        wanted = int(_number(stones, 2, size * size - 1, "invalid number of stones"))
        return self.do_fixed_handicap(str(min(wanted, _most_fixed_stones(size))))

    def do_set_free_handicap(self, *vertices: str) -> None:
        points = [self._point(vertex) for vertex in vertices]
        are_distinct = PASS not in points and len(set(points)) == len(points)
        if not (are_distinct and 2 <= len(points) < self._position.setup.size**2):
            raise Refusal("bad vertex list")
        self._place_handicap(points)

    def do_time_settings(self, main: str, overtime: str, stones: str) -> None:
        settings = (_number(word, 0, 1e9) for word in (main, overtime, stones))
        self._start_clocks(Clock.agreed(*settings))

    def do_time_left(self, color: str, seconds: str, stones: str) -> None:
        left = _number(seconds, -1e9, 1e9), _number(stones, 0, 1e9)
        self._clocks[_color(color)] = Clock(*left, self._agreed.overtime)

    def do_loadsgf(self, name: str, move: str = "999999999") -> None:
        """Up to, but not including, that move."""
        try:
            root = read(read_record(Path(name))).tree.root
        except UnreadableRecord:
            raise Refusal("cannot load file") from None
        setup, last = replace(root.position.setup, powers=Powers()), _number(move, 1, 1e9)
        line = [node.position for node in (root, *root.main_line())]
        self._line = [replace(p, setup=setup) for p in line if sum(p.turns_taken.values()) < last]

    def do_final_score(self) -> str:
        counting = replace(self._position, stage="count")
        return counting.after(Count(dead_stones_of(counting))).result or "0"

    def do_final_status_list(self, status: str) -> str:
        """Stones in seki are listed as alive."""
        if status not in ("alive", "dead", "seki"):
            raise Refusal("syntax error")
        cells, dead = self._position.cells, dead_stones_of(self._position)
        stones = {*board.points_of(cells, BLACK), *board.points_of(cells, WHITE)}
        return self._names(sorted({"alive": stones - dead, "dead": dead, "seki": set()}[status]))

    def do_showboard(self) -> str:
        rows = board.labelled_diagram(self._position.cells, self._position.setup.size)
        return "\n".join(["", *rows])


def serve(engine: Engine) -> None:
    with while_anyone_listens():
        for line in sys.stdin.buffer:
            print(engine.answer(line.decode(errors="replace")), end="", flush=True)
            if engine.has_quit:
                return
