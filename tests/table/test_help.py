import re

import pygame
import pytest
from support.sitter import Sitter
from support.tables import GoSitter

from engine.app.games import GO, KHET
from engine.go.puzzles.catalogue import problems
from engine.match.characters import HOST
from engine.ui import legend


@pytest.mark.parametrize("game", [GO, KHET])
def test_help_fits_its_columns_and_the_window(app, game):
    app.start(game, {})
    sitter, app.loop.after_next_frame = Sitter(app), None
    edit, set_up = lambda: sitter.mode.edit(), lambda: app.tables.set_up(game, sitter.table.match)
    for go_on in (sitter.mode.review, edit, set_up, app.go_for_a_walk, app.show_title):
        sitter.keys(pygame.K_h)
        sheet, _ = app.loop.interface.lay_out(app.loop.front.panel())
        assert pygame.Rect((0, 0), app.loop.size).contains(sheet.area)
        for key, meaning in app.loop.front.keys:
            cap = sheet.width_of(key, legend.CAP_TEXT, bold=True) + 22
            assert (
                cap + sheet.width_of(meaning, legend.MEANING_TEXT) < legend.WIDTH / legend.columns()
            )
        sitter.keys(pygame.K_ESCAPE)
        go_on()


def test_the_laser_goes_by_the_hosts_name(app):
    sitter = GoSitter(app)
    sitter.start(powers="both")
    sitter.keys(pygame.K_h)
    powers = next(option for option in GO.form.options if option.name == "powers")
    goals = [problem.puzzle.goal for problem in problems().values() if problem.kind == "laser"]
    for text in (sitter.loop.front.text, powers.caption("cat"), *goals):
        assert HOST.name in text
        assert not re.search(r"\bcat\b", text, re.IGNORECASE)
