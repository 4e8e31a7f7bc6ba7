"""Everything that the search remembers, as one NumPy record.

Numba passes a record as a single pointer and finds its fields at fixed offsets, where a tuple of
arrays would cost seven words an array on every call. The classes only declare the fields.
"""

from collections import defaultdict
from types import SimpleNamespace
from typing import Annotated, Any, Protocol, cast, get_args, get_type_hints

import numpy as np

from engine.core.jit import jitable
from engine.khet.ai.terms import TERMS
from engine.khet.board import AREA, PIECE_CODES, Cells, Integers
from engine.khet.laser import MAX_HITS, MAX_RAYS
from engine.khet.moves import ACTIONS, MAX_MOVES

MAX_PLY = 64
MAX_HISTORY = 1024  # Older positions than this are not checked for repetition.
TABLE_SIZE = 1 << 20

WIN = 30_000  # Less one for each ply that it takes. A pyramid is worth about 100.
DECIDED = WIN - 2 * MAX_PLY

# A frame goes through these stages in order, and may skip any.
(
    NEW,
    HASH_MOVE,  # Try the hash table's move.
    AIMING,  # List the moves that change the beam.
    CAPTURES,
    QUIET,
    FINISHED,  # Cut off by a move.
    SETTLED,  # Scored without trying any.
) = range(7)


class StackFrame(Protocol):
    """A frame holds the locals of a recursive alpha-beta call, for one position on the line."""

    color: int
    key: int
    value: int  # The part of the evaluation that moves update, as Silver sees it.
    reversible: int  # Plies since a piece was destroyed.
    depth: int  # Quiescence starts at zero.
    alpha: int
    beta: int
    first_alpha: int
    static: int
    best: int
    best_move: int
    stage: int
    hash_move: int  # The hash table's move.
    killer: int  # The quiet move that last refuted a sibling.
    free_toll: int  # What the shot destroys if the move leaves it alone, as `toll_of` sums it up.
    free_losers: int  # Whose pharaoh it then hits.
    count: int  # Of `moves`.
    probed: int  # So many of `moves` were made and fired in order to rank them.
    tried: int
    move: int  # The one being searched, whose shot made so many `hits`.
    hit_count: int
    reduction: int
    scouting: int  # Whether `move` is being searched with a narrower window than the frame's.
    hits: Annotated[Integers, np.int64, MAX_HITS]
    moves: Annotated[Integers, np.int64, MAX_MOVES]
    ranks: Annotated[Integers, np.int64, MAX_MOVES]


class TableEntry(Protocol):
    lock: int
    move: int
    score: int
    depth: Annotated[int, np.int32]
    bound: Annotated[int, np.int32]


def _layout(record: type) -> np.dtype[Any]:
    """Return a record type whose fields are int64 unless annotated with a type and shape."""
    hints = get_type_hints(record, include_extras=True)
    fields = [(name, *(get_args(hint)[1:] or [np.int64])) for name, hint in hints.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


FRAME, ENTRY = _layout(StackFrame), _layout(TableEntry)


class SearchState(Protocol):
    stacking: int
    exhaustive: int  # Whether to prune nothing that could change the result.
    noise: int  # The most that is added to or taken from an evaluation.
    is_lapse: int  # Whether captures go unnoticed after the first ply.
    seed: int
    generation: int  # Counts searches, so that none sees another's table entries.
    ply: int
    nodes: int  # Moves made and fired, each once.
    earlier: int  # How many of `keys` come before the root's.
    stamp: int  # A square is on the latest traced beam if `lit` holds at least this.
    pharaohs: Annotated[Integers, np.int64, 3]  # Their squares, by colour.
    cells: Annotated[Cells, np.int64, AREA]
    lit: Annotated[Integers, np.int64, AREA]
    squares: Annotated[Integers, np.int64, AREA]
    rays: Annotated[Integers, np.int64, MAX_RAYS]
    hits: Annotated[Integers, np.int64, MAX_HITS]  # Of a shot that is only aimed.
    weights: Annotated[Integers, np.int32, TERMS]
    keys: Annotated[Integers, np.int64, MAX_HISTORY + MAX_PLY]
    history: Annotated[Integers, np.int16, (PIECE_CODES, AREA, ACTIONS)]
    frames: Annotated[list[StackFrame], FRAME, MAX_PLY]
    table: Annotated[list[TableEntry], ENTRY, TABLE_SIZE]


def _plain(layout: np.dtype[Any]) -> SimpleNamespace:
    """Return an ordinary object with a record's fields, all zero."""

    def zero(field: np.dtype[Any]) -> object:
        if field.base.names:  # Records come into being as they are asked for.
            return defaultdict(lambda: _plain(field.base))
        return np.zeros(field.shape, field.base) if field.shape else 0

    return SimpleNamespace(**{name: zero(layout[name]) for name in layout.names or ()})


def new_search(weights: Integers, *, is_compiled: bool = True) -> SearchState:
    """Return a search's memory. Python searches three times as fast if that is no record."""
    layout = _layout(SearchState)
    search = cast(SearchState, np.zeros(1, layout)[0] if is_compiled else _plain(layout))
    search.weights[:] = weights
    return search


@jitable
def win_after(plies: int) -> int:
    return WIN - plies
