"""The title's logo and buttons."""

import pygame
import pytest
from support.sitter import Sitter

from engine.app.art import emblems, logo
from engine.app.games import GO
from engine.ui.sheet import Sheet


@pytest.mark.parametrize("draw", [logo.logo, emblems.go, emblems.khet])
def test_a_picture_is_premultiplied_and_is_not_cut_off_at_any_edge(draw):
    pixels = draw(2)
    alpha = pixels[..., 3]
    assert (pixels[..., :3].max(-1) <= alpha).all()
    assert (alpha == 255).mean() > 0.4
    assert not alpha[[0, -1]].any()
    assert not alpha[:, [0, -1]].any()


def test_the_first_button_names_its_game_and_the_arrows_follow_the_rows(app):
    app.show_title()
    sitter, visited = Sitter(app), []
    for key in (pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_DOWN, pygame.K_TAB):
        sitter.keys(key)
        visited += [button.label for button, _ in app.loop.interface.buttons() if button.has_focus]
    assert visited == ["Play Go", "Play Khet", "Walk", "Learn", "Daily puzzle"]


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_the_fullest_title_fits_the_window(app, size):
    app.start(GO, {"two_players": True})
    (sitter := Sitter(app)).keys(pygame.K_p)
    app.show_title()
    for panel in sitter.scene.panels():
        panel.lay_out(sheet := Sheet(size))
        assert pygame.Rect((0, 0), size).contains(sheet.area)
    assert {"Continue", "Your games"} < {button.label for button, _ in sheet.buttons}
