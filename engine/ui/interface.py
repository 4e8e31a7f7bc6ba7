"""Keeps pygame_gui's widgets and the overlay textures in step with the panels asked for."""

from collections.abc import Sequence
from importlib import resources
from typing import Any

import pygame
import pygame_gui
from pygame import Rect, Surface
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton

from engine.render.mesh import Overlay
from engine.render.painting import picture
from engine.ui.sheet import BUTTON_TEXT, THEME, Button, Panel, Sheet, scale_for

_Place = tuple[str, bool, tuple[int, ...]]


def _theme(scale: float) -> dict[str, Any]:
    path = str(resources.files("pygame_gui") / "data" / "NotoSans-Bold.ttf")
    shared = {
        "font": {"name": "buttons", "size": str(round(BUTTON_TEXT * scale)), "regular_path": path},
        "misc": {
            "shape": "rounded_rectangle",
            "shape_corner_radius": str(round(9 * scale)),
            "border_width": str(max(1, round(scale))),
            "shadow_width": "0",
            "text_horiz_alignment_padding": "0",
            "text_vert_alignment_padding": "0",
        },
    }
    return {name: {"colours": colors, **shared} for name, colors in THEME["buttons"].items()}


class Interface:
    def __init__(self, size: tuple[int, int], density: float) -> None:
        pygame.font.init()
        self.size = size
        self._manager = pygame_gui.UIManager(size, _theme(scale_for(size)), False)
        self._manager.mouse_pos_scale_factor = [density, density]
        self._owner: object = None
        self._sheets: dict[Panel, tuple[Sheet, Overlay]] = {}
        # A widget outlives its panel if the next has the same one, so a press is never lost.
        self._widgets: dict[_Place, UIButton] = {}
        self._buttons: dict[UIButton, Button] = {}
        self._pictures: dict[UIButton, tuple[Surface, Overlay]] = {}
        # pygame_gui visits every widget, so it runs only just after something has touched it.
        self._updates_due, self._mouse = 0, (0, 0)

    def show(self, panels: Sequence[Panel], owner: object) -> None:
        if owner is not self._owner:  # Its panels may look the same, but their buttons act on it.
            self._owner, self._sheets = owner, {}
            self._place_buttons()
        if list(self._sheets) != panels:
            self._sheets = {
                panel: self._sheets.get(panel) or self.lay_out(panel) for panel in panels
            }
            self._place_buttons()

    def lay_out(self, panel: Panel) -> tuple[Sheet, Overlay]:
        sheet = Sheet(self.size)
        panel.lay_out(sheet)
        return sheet, Overlay(picture(sheet.surface), *sheet.area.topleft)

    def _place_buttons(self) -> None:
        self._updates_due = 2
        unused, self._widgets, self._buttons = self._widgets, {}, {}
        for button, area in self.buttons():
            place = (button.label, button.is_primary, tuple(area))
            widget = unused.pop(place, None) or self._new_widget(button, area)
            self._widgets[place], self._buttons[widget] = widget, button
            if not button.is_enabled:
                widget.disable()
                continue
            widget.enable()
            if button.has_focus:
                widget.select()
            elif widget.is_selected:
                widget.unselect()
        for widget in unused.values():
            self._pictures.pop(widget, None)
            widget.kill()

    def _new_widget(self, button: Button, area: Rect) -> UIButton:
        style = ObjectID(None, "@primary" if button.is_primary else None)
        return UIButton(area, button.label, self._manager, object_id=style)

    def buttons(self) -> list[tuple[Button, Rect]]:
        return [placed for sheet, _ in self._sheets.values() for placed in sheet.buttons]

    def covers(self, pixel: tuple[float, float]) -> bool:
        sheets = (sheet for sheet, _ in self._sheets.values())
        return any(sheet.takes_clicks and sheet.area.collidepoint(pixel) for sheet in sheets)

    def handle(self, event: pygame.Event) -> bool:
        """Press the button that the event asks for, if any, and say whether there was one."""
        button = None
        if event.type == pygame.KEYDOWN:
            button = next((b for b in self._buttons.values() if event.key in b.keys), None)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._manager.process_events(event)
            self._updates_due = 2
            for press in pygame.event.get(pygame_gui.UI_BUTTON_PRESSED, pump=False):
                button = self._buttons.get(press.ui_element)
        if button and button.is_enabled:
            button.action()
        return button is not None

    def overlays(self, seconds: float) -> list[Overlay]:
        if self._updates_due or pygame.mouse.get_pos() != self._mouse:
            self._updates_due = max(self._updates_due - 1, pygame.mouse.get_pos() != self._mouse)
            self._mouse = pygame.mouse.get_pos()
            self._manager.update(seconds)
        for widget in self._buttons:
            image = widget.image
            if image and self._pictures.get(widget, (None,))[0] is not image:
                left, top = map(int, widget.rect.topleft)
                self._pictures[widget] = image, Overlay(picture(image), left, top)
        sheets = [overlay for _, overlay in self._sheets.values()]
        return sheets + [overlay for _, overlay in self._pictures.values()]
