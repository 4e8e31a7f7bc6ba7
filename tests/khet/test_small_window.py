"""At 800x600, no panel or sign covers what a Khet player has to read."""

import pytest

from engine.khet.pieces import Color, Square
from engine.khet.position import Position
from engine.khet.table import highlights, trays
from engine.khet.table.layout import FRAME, HALF_SIZE, PITCH, SQUARE, Layout
from engine.khet.table.selection import Selection
from engine.table.orbit import Orbit
from engine.table.panels import CARD_WIDTH, Caption
from engine.ui.sheet import EDGE, Sheet, scale_for

SIZE, LAYOUT = (800, 600), Layout(Color.SILVER)


def camera(*, is_flat):
    return Orbit(HALF_SIZE, PITCH, trays.REACH).camera(SIZE, is_flat=is_flat)


@pytest.mark.parametrize("is_flat", [False, True])
def test_the_far_ranks_label_is_clear_of_the_scoreboard_and_the_trays_are_in_sight(is_flat):
    view = camera(is_flat=is_flat)
    label = LAYOUT.at(Square.parse("a8")) - (SQUARE / 2 + FRAME / 2, 0, 0)
    assert view.pixels_of(label)[0] > (EDGE + CARD_WIDTH) * scale_for(SIZE)
    assert view.pixels_of((HALF_SIZE[0] + trays.REACH, trays.BED, 9))[0] < SIZE[0]


def test_from_above_a_remark_ends_above_the_board():
    remark = "Betrayed by my own pyramid, and after all that I have done for it."
    Caption(remark).lay_out(sheet := Sheet(SIZE))
    far_edge = camera(is_flat=True).pixels_of((0, 0, -HALF_SIZE[1]))
    assert sheet.area.bottom < far_edge[1]


@pytest.mark.parametrize("setup", ["classic", "dynasty", "osiris"])
def test_the_turn_arrows_lie_over_no_other_piece(setup):
    position, view = Position.start("khet2", setup), camera(is_flat=False)
    for square in (at for at, piece in position.pieces().items() if piece.color is Color.SILVER):
        selection = Selection(position, selected=square)
        others = [at for at in position.pieces() if at != square]
        for corner in (-0.7, 0.1, -0.7), (0.7, 0.1, -0.7), (-0.7, 0.1, 0.7), (0.7, 0.1, 0.7):
            pixels = view.pixels_of([LAYOUT.at(at) + corner for at in others])
            assert not any(highlights.badge_under(at, LAYOUT, selection, view) for at in pixels)
