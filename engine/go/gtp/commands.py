"""The bot as a GTP 2 engine, for Sabaki, GoGui, KGS and matches. It plays plain Go."""

import inspect
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from engine.core.programs import while_anyone_listens
from engine.core.worker import never_stop
from engine.go import board
from engine.go.actions import Action, Count, Play
from engine.go.ai import player
from engine.go.ai.cleanup import cleanup_move
from engine.go.ai.endgame import dead_stones_of
from engine.go.ai.network import Evaluator
from engine.go.ai.search import Watcher
from engine.go.ai.strength import Strength
from engine.go.board import BLACK, EMPTY, PASS, WHITE
from engine.go.gtp.analysis import Reporter, Request, analyze
from engine.go.gtp.console import Console, StandardStreams
from engine.go.gtp.handicap import free_handicap_points
from engine.go.gtp.loading import load_line
from engine.go.gtp.syntax import Refusal, color_of, integer, number, point_of, split_line
from engine.go.position import Position
from engine.go.scoring import seki_stones
from engine.go.setup import Setup
from engine.match.characters import HOST
from engine.match.clock import TimeControl
from engine.match.errors import IllegalMove

MAX_LINE = 10_000
Stream = Callable[[Console], None]  # It writes the lines of a response as they come.
KGS_RULES = {
    "chinese": Setup(),
    "japanese": Setup(rules="japanese"),
    "aga": Setup(allowance="N-1"),
    "new_zealand": Setup(allowance="0"),
}


@cache
def _warm_up(network: Evaluator) -> None:
    """Load the compiled code.

    Not at the start, where clients give up on a slow engine, and not on the clock.
    """
    player.compile_for(network, never_stop())


def _most_fixed_stones(size: int) -> int:
    """Return the largest fixed handicap. The protocol gives 7x7 only its corners."""
    return 4 if size == 7 else len(board.star_points(size))


class Engine:
    """The engine answers the command x with its method `do_x`, and kgs-x with `do_kgs_x`.

    The commands of lz and kata are named likewise. `strength_on` takes the board's size.
    """

    def __init__(
        self, network: Evaluator, strength_on: Callable[[int], Strength], seed: int | None = None
    ) -> None:
        self._strength_on, self._random = strength_on, np.random.default_rng(seed)
        self._network, self._rules = network, "chinese"
        self._line = [Position.start(Setup())]
        self._commands: dict[str, Callable[..., str | Stream | None]] = {
            re.sub("^(kgs|lz|kata)_", r"\1-", name[3:]): getattr(self, name)
            for name in dir(self)
            if name.startswith("do_")
        }
        self._start_clocks(TimeControl())
        self.has_quit = False

    def _start_clocks(self, control: TimeControl) -> None:
        self._agreed, self._clocks = control, dict.fromkeys((BLACK, WHITE), control.clock())

    @property
    def _position(self) -> Position:
        return self._line[-1]

    def _point(self, word: str) -> int:
        return point_of(word, self._position.setup.size)

    def _names(self, points: Iterable[int]) -> str:
        return " ".join(board.point_name(point, self._position.setup.size) for point in points)

    def respond(self, line: str, console: Console) -> None:
        """Carry out one line, and write the response."""
        label, name, rest = split_line(line[:MAX_LINE])
        if not (label or name):
            return
        try:
            if len(line) > MAX_LINE:
                raise Refusal(f"a line may hold {MAX_LINE} characters")
            if (command := self._commands.get(name)) is None:
                raise Refusal("unknown command")
            words = [rest] if rest and command == self.do_loadsgf else rest.split()
            try:
                inspect.signature(command).bind(*words)
            except TypeError:
                raise Refusal("syntax error") from None
            result = command(*words)
        except Refusal as refusal:
            console.write(f"?{label} {refusal}\n\n")
            return
        if callable(result):
            console.write(f"={label}\n")
            result(console)
            console.write("\n")
        else:
            console.write(f"={label} {result or ''}\n\n")

    def do_protocol_version(self) -> str:
        return "2"

    def do_name(self) -> str:
        return HOST.name

    def do_version(self) -> str:
        """Return the version, which names the network so that a match can tell if it changes.

        Lizzie reads the first word as Leela Zero's version, and goes no further unless it is one.
        """
        return f"0.17 compatible, 0.1+{self._network.checksum():08x}"

    def do_list_commands(self) -> str:
        return "\n".join(self._commands)

    def do_known_command(self, name: str) -> str:
        return "true" if name in self._commands else "false"

    def do_quit(self) -> None:
        self.has_quit = True

    def do_boardsize(self, size: str) -> None:
        lines = integer(size, 2, board.MAX_SIZE, "unacceptable size")
        _warm_up(self._network)
        setup = replace(KGS_RULES[self._rules], size=lines, komi=self._position.setup.komi)
        self._line = [Position.start(setup)]
        self._start_clocks(self._agreed)

    def do_clear_board(self) -> None:
        self.do_boardsize(str(self._position.setup.size))

    def _agree(self, setup: Setup) -> None:
        self._line = [replace(position, setup=setup) for position in self._line]

    def do_komi(self, komi: str) -> None:
        self._agree(replace(self._position.setup, komi=number(komi, -1000, 1000)))

    def do_kgs_rules(self, name: str) -> None:
        if name.lower() not in KGS_RULES:
            raise Refusal("unknown rules")
        self._rules, now = name.lower(), self._position.setup
        self._agree(
            replace(KGS_RULES[self._rules], size=now.size, komi=now.komi, handicap=now.handicap)
        )

    def _with_turn(self, color: int) -> Position:
        """Return the position with that side to move.

        The protocol lets either side move at any time, even after two passes.
        """
        position = self._position
        return replace(
            position, turn=color, stage="move", ko=position.ko if color == position.turn else PASS
        )

    def do_play(self, color: str, vertex: str) -> None:
        position, point = self._with_turn(color_of(color)), self._point(vertex)
        after = position.place(point, position.turn)
        try:  # The client's rules may have no superko, so only our own moves are held to it.
            replace(position, earlier=None).play(point)
        except IllegalMove:
            is_suicide = position.cells[point] == after.cells[point] == EMPTY
            # New Zealand allows it, but a lone stone's would only repeat the position.
            if not (is_suicide and self._rules == "new_zealand" and len(after.change.captured) > 1):
                raise Refusal("illegal move") from None
        self._line.append(after)

    def do_genmove(self, color: str) -> str:
        return self._move(color_of(color), self._choose)

    def do_kgs_genmove_cleanup(self, color: str) -> str:
        """Play as usual, but neither resign nor pass while a dead enemy stone can be taken."""

        def choose(position: Position, strength: Strength) -> Action:
            action = self._choose(position, replace(strength, resigns=False))
            return Play(cleanup_move(self._network, position)) if action == Play(PASS) else action

        return self._move(color_of(color), choose)

    def do_lz_analyze(self, *words: str) -> Stream:
        return self._analyze(Request.read(words, self._position, is_kata=False))

    def do_kata_analyze(self, *words: str) -> Stream:
        return self._analyze(Request.read(words, self._position, is_kata=True))

    def _analyze(self, request: Request) -> Stream:
        _warm_up(self._network)
        return partial(analyze, self._network, self._with_turn(request.color), request)

    def do_lz_genmove_analyze(self, *words: str) -> Stream:
        return self._move_with_reports(Request.read(words, self._position, is_kata=False))

    def do_kata_genmove_analyze(self, *words: str) -> Stream:
        return self._move_with_reports(Request.read(words, self._position, is_kata=True))

    def _move_with_reports(self, request: Request) -> Stream:
        if request.avoided:
            raise Refusal("avoid and allow are only for analysis")

        def stream(console: Console) -> None:
            reporter = Reporter(request, self._position.setup.size, console)
            move = self._move(request.color, partial(self._choose, watch=reporter))
            reporter.flush()
            console.write(f"play {move}\n")

        return stream

    def _choose(
        self, position: Position, strength: Strength, watch: Watcher | None = None
    ) -> Action:
        network, stop = self._network, never_stop()
        return player.choose_action(network, position, strength, self._random, stop, watch)[0]

    def _move(self, color: int, choose: Callable[[Position, Strength], Action]) -> str:
        position, started = self._with_turn(color), time.perf_counter()
        clock = self._clocks[position.turn]
        action = choose(position, self._strength_on(position.setup.size).within(clock, position))
        self._clocks[position.turn] = clock.spend(time.perf_counter() - started).after_turn()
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
        count = integer(stones, 2, _most_fixed_stones(size), "invalid number of stones")
        return self._place_handicap(board.handicap_points(size, count))

    def do_place_free_handicap(self, stones: str) -> str:
        size = self._position.setup.size
        count = integer(stones, 2, size * size - 1, "invalid number of stones")
        return self._place_handicap(free_handicap_points(size, count))

    def do_set_free_handicap(self, *vertices: str) -> None:
        points = [self._point(vertex) for vertex in vertices]
        are_distinct = PASS not in points and len(set(points)) == len(points)
        if not (are_distinct and 2 <= len(points) < self._position.setup.size**2):
            raise Refusal("bad vertex list")
        self._place_handicap(points)

    def do_time_settings(self, main: str, overtime: str, stones: str) -> None:
        seconds, period, count = number(main), number(overtime), integer(stones)
        if period and count:
            self._start_clocks(TimeControl(seconds, 0, 1, period, count))
        else:  # A period without stones means no limit.
            self._start_clocks(TimeControl(seconds) if seconds and not period else TimeControl())

    def do_kgs_time_settings(self, system: str, *terms: str) -> None:
        match system.lower(), terms:
            case "none", ():
                self._start_clocks(TimeControl())
            case "absolute", (main,):
                self.do_time_settings(main, "0", "0")
            case "byoyomi", (main, period, periods) if min(number(period), integer(periods)) > 0:
                self._start_clocks(TimeControl(number(main), 0, integer(periods), number(period)))
            case "byoyomi", (main, _, _):
                self.do_time_settings(main, "0", "0")
            case "canadian", (main, period, stones):
                self.do_time_settings(main, period, stones)
            case _:
                raise Refusal("syntax error")

    def do_time_left(self, color: str, seconds: str, stones: str) -> None:
        clock = self._agreed.clock(max(number(seconds, -1e9), 0), integer(stones))
        self._clocks[color_of(color)] = clock

    def do_loadsgf(self, path_and_move: str) -> None:
        self._line = load_line(path_and_move)

    def do_final_score(self) -> str:
        counting = replace(self._position, stage="count")
        return counting.after(Count(dead_stones_of(self._network, counting))).result or "0"

    def do_final_status_list(self, status: str) -> str:
        if status not in ("alive", "dead", "seki"):
            raise Refusal("syntax error")
        cells, dead = self._position.cells, dead_stones_of(self._network, self._position)
        stones = {*board.points_of(cells, BLACK), *board.points_of(cells, WHITE)}
        seki = set(seki_stones(cells, dead))
        lists = {"alive": stones - dead - seki, "dead": set(dead), "seki": seki}
        return self._names(sorted(lists[status]))

    def do_showboard(self) -> str:
        rows = board.labelled_diagram(self._position.cells, self._position.setup.size)
        return "\n".join(["", *rows])


def serve(engine: Engine) -> None:
    console = StandardStreams()
    with while_anyone_listens():
        for line in console.lines():
            engine.respond(line, console)
            if engine.has_quit:
                return
