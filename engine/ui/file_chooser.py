"""pygame_gui's file dialog, in our colours."""

from collections.abc import Callable
from os.path import expanduser, isdir
from pathlib import Path

import pygame
import pygame_gui
from pygame import Rect, Surface
from pygame_gui.windows import UIFileDialog

from engine.render.mesh import Overlay
from engine.render.painting import picture
from engine.ui.sheet import THEME

SIZE = (620, 440)  # Its layout is fixed in pixels, so a large window gets it magnified.


class FileChooser:
    def __init__(
        self, title: str, start: Path, suffixes: set[str], choose: Callable[[Path], None]
    ) -> None:
        self._choose, self._overlay = choose, Overlay(picture(Surface((1, 1))), 0, 0)
        self._area, self._drawn = Rect((0, 0), SIZE), b""
        theme = {
            "defaults": {
                "colours": THEME["buttons"]["button"] | THEME["files"],
                "font": {"name": "noto_sans", "size": "16"},
            }
        }
        self._manager = pygame_gui.UIManager(SIZE, theme, False)
        self._manager.calculate_scaled_mouse_position = self._inside  # type: ignore[method-assign]
        self._dialog = UIFileDialog(self._area, self._manager, title, suffixes, str(start))
        self._dialog.draggable = self._dialog.resizable = False
        self._dialog.delete_button.hide()
        self._manager.set_focus_set(self._dialog.file_path_text_line)
        pygame.key.start_text_input()

    def _inside(self, position: tuple[int, int]) -> tuple[int, int]:
        zoom = SIZE[0] / self._area.width
        return round((position[0] - self._area.x) * zoom), round(
            (position[1] - self._area.y) * zoom
        )

    @property
    def is_open(self) -> bool:
        return self._dialog.alive()

    def handle(self, event: pygame.Event) -> None:
        dialog = self._dialog
        is_ok = event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element is dialog.ok_button
        # Unlike pathlib's, these two take any text without raising.
        name = expanduser(dialog.file_path_text_line.get_text())  # noqa: PTH111
        typed = Path(dialog.current_directory_path) / name
        if (is_ok or event.type == pygame_gui.UI_TEXT_ENTRY_FINISHED) and not isdir(typed):  # noqa: PTH112
            dialog.kill()
            self._choose(typed)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            dialog.kill()
        else:
            if (
                event.type == pygame_gui.UI_TEXT_ENTRY_FINISHED
            ):  # Or it would look in the working folder.
                dialog.file_path_text_line.set_text(str(typed))
            self._manager.process_events(event)

    def overlay(self, seconds: float, window: tuple[int, int], density: float) -> Overlay:
        zoom = max(1.0, window[1] / 800)
        area = Rect((0, 0), SIZE).scale_by(zoom).move_to(center=(window[0] // 2, window[1] // 2))
        self._area = Rect([round(number / density) for number in area])
        self._manager.update(seconds)
        surface = Surface(SIZE, pygame.SRCALPHA)
        self._manager.draw_ui(surface)
        if (drawn := surface.get_buffer().raw + str(area).encode()) != self._drawn:
            image = pygame.transform.smoothscale(surface, area.size)
            self._drawn, self._overlay = drawn, Overlay(picture(image), *area.topleft)
        return self._overlay
