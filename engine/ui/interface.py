"""Turns the panels that are asked for into overlays, and works their buttons."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from engine.core.access import access
from engine.render import painting
from engine.render.mesh import Overlay
from engine.ui.mouse import MOUSE_EVENTS
from engine.ui.sheet import THEME, Button, Panel, Picture, Sheet, press

_Place = tuple[int, ...]  # A button's rectangle, in pixels.
_Look = tuple[str, Picture | None, _Place, str]  # Its label, picture, place and style in the theme.


def _overlay(sheet: Sheet) -> Overlay:
    return Overlay(painting.picture(sheet.finish()), *sheet.area.topleft)


class Interface:
    def __init__(self, size: tuple[int, int], density: float) -> None:
        self.size, self._density, self.text_size = size, density, access.text_size
        self._owner: object = None
        self._sheets: dict[Panel, tuple[Sheet, Overlay]] = {}
        self._faces: dict[_Look, Overlay] = {}
        self._mouse = pygame.Vector2(pygame.mouse.get_pos()) * density
        # A press outlives its panel if the next has the same button, so a click is never lost.
        self._pressed: tuple[str, Rect] | None = None

    def show(self, panels: Sequence[Panel], owner: object) -> None:
        if owner is not self._owner:  # Its panels may look the same, but their buttons act on it.
            self._owner, self._sheets, self._pressed = owner, {}, None
        if list(self._sheets) != panels:
            self._sheets = {p: self._sheets.get(p) or self.lay_out(p) for p in panels}

    def lay_out(self, panel: Panel) -> tuple[Sheet, Overlay]:
        panel.lay_out(sheet := Sheet(self.size))
        return sheet, _overlay(sheet)

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for sheet, _overlay in self._sheets.values()]

    def buttons(self) -> list[tuple[Button, Rect]]:
        return [placed for sheet, _ in self._sheets.values() for placed in sheet.buttons]

    def caret(self) -> Rect | None:
        """Return where typed text would appear, in the mouse's units, if a text field is shown."""
        carets = (sheet.caret for sheet, _ in self._sheets.values() if sheet.caret)
        return next((Rect([n / self._density for n in caret]) for caret in carets), None)

    def covers(self, pixel: tuple[float, float]) -> bool:
        sheets = (sheet for sheet, _ in self._sheets.values())
        return any(sheet.takes_clicks and sheet.area.collidepoint(pixel) for sheet in sheets)

    def handle(self, event: pygame.Event) -> bool:
        """Press the button that the event asks for, if any, and say whether there was one."""
        if event.type == pygame.KEYDOWN:
            return press([button for button, _ in self.buttons()], event)
        if event.type == pygame.WINDOWLEAVE:
            self._mouse = pygame.Vector2(-1, -1)
        elif event.type in MOUSE_EVENTS:
            self._mouse = pygame.Vector2(event.pos) * self._density
            if event.dict.get("button") == pygame.BUTTON_LEFT and (button := self._click(event)):
                button.action()
                return True
        return False

    def _click(self, event: pygame.Event) -> Button | None:
        """Return the button on which the mouse was both pressed and released."""
        pressed, self._pressed = self._pressed, None
        for button, area in reversed(self.buttons()):
            if button.is_enabled and area.collidepoint(self._mouse):
                if event.type == pygame.MOUSEBUTTONUP:
                    return button if pressed == (button.label, area) else None
                self._pressed = button.label, area
                break
        return None

    def overlays(self) -> list[Overlay]:
        looks = [
            (b.label, b.picture, tuple(area), self._style(b, area)) for b, area in self.buttons()
        ]
        self._faces = {look: self._faces.get(look) or self._face(*look) for look in looks}
        return [*(overlay for _, overlay in self._sheets.values()), *self._faces.values()]

    def _style(self, button: Button, area: Rect) -> str:
        if not button.is_enabled:
            return "disabled"
        kind = "primary" if button.is_primary else "plain"
        if self._pressed == (button.label, area):
            return f"{kind}_pressed"
        return f"{kind}_lit" if button.has_focus or area.collidepoint(self._mouse) else kind

    def _face(self, label: str, picture: Picture | None, place: _Place, style: str) -> Overlay:
        sheet = Sheet(self.size)
        sheet.button_face(label, Rect(place), picture, **THEME["buttons"][style])
        return _overlay(sheet)
