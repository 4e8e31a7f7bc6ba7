"""What stays on the board when a game is over: the winner's colour, and the beam that won."""

from engine.core.scene_cache import scene_cache
from engine.khet.board import FILES, RANKS
from engine.khet.pieces import Kind
from engine.khet.shot import Shot
from engine.khet.state import COLORS, State
from engine.khet.table import beams, carving
from engine.khet.table.figures import Figures
from engine.khet.table.layout import SQUARE, Layout
from engine.render import symbols
from engine.render.mesh import Item
from engine.render.painting import rgb
from engine.table import sweep
from engine.table.fireworks import Fireworks

FIELD = (FILES * SQUARE / 2 + 0.18, RANKS * SQUARE / 2 + 0.18)  # It runs under the frame.


def colors(layout: Layout, state: State, alpha: float = 1.0) -> list[Item]:
    """Return the winner's colour, `alpha` of the way across the board, if there is a winner."""
    if not state.winner:
        return []
    winner = COLORS[state.winner]
    return sweep.items(FIELD, rgb(carving.BODY[winner]), alpha, from_far=winner is not layout.near)


@scene_cache(maxsize=2)
def last_beam(figures: Figures, shot: Shot | None, lights: Fireworks) -> list[Item]:
    """Return a shot that has hit a pharaoh, still lit, with the pharaoh's ghost at its end."""
    if not shot or not (fallen := [hit for hit in shot.hits if hit.piece.kind is Kind.PHARAOH]):
        return []
    ghosts = [item for square, piece in fallen for item in figures.ghost(piece, square, 0.28)]
    burnt = [figures.layout.at(hit.square, 0.05) for hit in shot.hits]
    scorches = symbols.flat(burnt, 1.3 * SQUARE, (0.03, 0.01, 0, 0.85), symbols.shape("scorch"))
    return (
        scorches + ghosts + beams.light(lights, beams.route(figures.layout, shot).segments(), 0.7)
    )
