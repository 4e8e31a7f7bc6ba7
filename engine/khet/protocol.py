"""`khet-engine`: one line of JSON in, one line of JSON out. docs/khet-engine.md is the manual."""

import codecs
import json
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any, BinaryIO

from engine.core.programs import while_anyone_listens
from engine.khet.ai.player import TOP_LEVEL, shared_searcher, strength_of
from engine.khet.ai.searcher import MAX_DEPTH, Strength
from engine.khet.perft import perft
from engine.khet.pieces import BadNotation, Move, quoted
from engine.khet.position import Position
from engine.match.errors import IllegalMove
from engine.match.levels import STEPS

Message = dict[str, Any]

MAX_LINE = 1_000_000
MAX_PERFT_DEPTH = 5
MAX_SECONDS = 600  # Also ends a search for a depth or a number of nodes.
MAX_NODES = 10**10
MAX_SEED = 2**63 - 1


class BadRequest(ValueError):
    """A request that cannot be answered. The message says why."""


def _field(request: Message, name: str) -> Any:
    if name not in request:
        raise BadRequest(f"The request needs `{name}`.")
    return request[name]


def _text(request: Message, name: str) -> str:
    value = _field(request, name)
    if not isinstance(value, str):
        raise BadRequest(f"`{name}` must be a string.")
    return value


def _whole_number(request: Message, name: str, least: int, most: int) -> int:
    value = _field(request, name)
    if type(value) is not int or not least <= value <= most:
        raise BadRequest(f"`{name}` must be a whole number from {least} to {most}.")
    return value


def _seconds(request: Message) -> float:
    value = request["seconds"]
    if type(value) not in (int, float) or not 0 < value <= MAX_SECONDS:
        raise BadRequest(f"`seconds` must be a number above 0 and at most {MAX_SECONDS}.")
    return float(value)


def _level(request: Message) -> float:
    value = request["level"]
    if type(value) not in (int, float) or value not in STEPS:
        raise BadRequest(f"`level` must be a number from 1 to {TOP_LEVEL}, in steps of 0.25.")
    return float(value)


def _position(request: Message, rows: object) -> Position:
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadRequest("A position must be a list of 8 strings.")
    return Position.from_rows(_text(request, "rules"), rows, _text(request, "to_move"))


def _with_history(request: Message, position: Position) -> Position:
    history = request.get("history", [])
    if not isinstance(history, list):
        raise BadRequest("`history` must be a list of positions.")
    boards = []
    for index, rows in enumerate(history):
        try:
            boards.append(_position(request, rows).board)
        except (BadRequest, BadNotation) as error:
            raise BadRequest(f"`history[{index}]`: {error}") from None
    return replace(position, earlier=tuple(boards))


def _moves(request: Message, position: Position) -> Message:
    return {"moves": [str(move) for move in position.legal_moves]}


def _play(request: Message, position: Position) -> Message:
    after, shot = position.play(Move.parse(_text(request, "move"))).fire()
    beams = [list(map(str, beam.squares)) for beam in shot.beams]
    hits = [{"square": str(square), "piece": str(piece)} for square, piece in shot.hits]
    first = {"laser": beams[0], "destroyed": hits[0] if hits else None}
    return first | {"after": after.rows(), "beams": beams, "hits": hits}


def _perft(request: Message, position: Position) -> Message:
    return {"count": perft(position, _whole_number(request, "depth", 0, MAX_PERFT_DEPTH))}


def _strength(request: Message) -> Strength:
    if not request.keys() & {"seconds", "depth", "nodes", "level"}:
        raise BadRequest("`best` needs `seconds`, `depth`, `nodes` or `level`.")
    strength = Strength(seconds=MAX_SECONDS)
    if "level" in request:
        level = _level(request)
        # The top level is full strength, so the request's own limits replace its two seconds.
        if level < TOP_LEVEL or not request.keys() & {"seconds", "depth", "nodes"}:
            strength = strength_of(level)
    if "seconds" in request:
        strength = replace(strength, seconds=min(strength.seconds, _seconds(request)))
    if "depth" in request:
        depth = _whole_number(request, "depth", 1, MAX_DEPTH)
        strength = replace(strength, depth=min(strength.depth, depth))
    if "nodes" in request:
        nodes = _whole_number(request, "nodes", 1, MAX_NODES)
        strength = replace(strength, nodes=min(strength.nodes, nodes))
    return strength


def _best(request: Message, position: Position) -> Message:
    strength = _strength(request)
    seed = _whole_number(request, "seed", 0, MAX_SEED) if "seed" in request else 0
    position = _with_history(request, position)
    choice = shared_searcher().choose(position, strength, seed)
    return asdict(choice) | {"move": str(choice.move), "seconds": round(choice.seconds, 6)}


_ASKS = {"moves": _moves, "play": _play, "perft": _perft, "best": _best}


def _parse(line: str) -> Message:
    if len(line) > MAX_LINE:
        raise BadRequest(f"A line may be at most {MAX_LINE} bytes long.")
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        raise BadRequest("The line is not JSON.") from None
    if not isinstance(request, dict):
        raise BadRequest("A request must be a JSON object.")
    return request


def answer(line: str) -> Message:
    try:
        request = _parse(line)
        ask = _text(request, "ask")
        if ask not in _ASKS:
            raise BadRequest(f"`ask` is one of {', '.join(_ASKS)}, not {quoted(ask)}.")
        return _ASKS[ask](request, _position(request, _field(request, "position")))
    except (BadRequest, BadNotation, IllegalMove) as error:
        return {"error": str(error)}


def serve(lines: Iterable[str], write: Callable[[str], object]) -> None:
    """Call `write` with one reply, which has no line ending, for every line."""
    for line in lines:
        write(json.dumps(answer(line)))


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Yield each line. One that is overlong is cut to just over the limit, to spare memory."""
    while line := stream.readline(MAX_LINE + 1):
        # Latin-1 cannot fail and keeps the length. Every word of the protocol is ASCII.
        yield line.removeprefix(codecs.BOM_UTF8).decode("latin-1")
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_LINE)


def main() -> None:
    # Compiled code cannot raise KeyboardInterrupt, so Ctrl+C simply ends the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with while_anyone_listens():
        serve(read_lines(sys.stdin.buffer), lambda reply: print(reply, flush=True))


if __name__ == "__main__":
    main()
