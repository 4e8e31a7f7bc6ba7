"""The event loop. It owns the window and the clock, and shows one scene at a time."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from engine.core.access import access
from engine.core.disk import Disk
from engine.core.settings import PREFERENCES, Settings
from engine.core.translation import _
from engine.input.bindings import Command, button_of, player
from engine.input.commands import Anywhere, InText
from engine.input.gamepad import AT_REST, Axes, Gamepads
from engine.input.keys import CONTROL
from engine.input.rebinding import KEYS
from engine.render.renderer import Frame, Renderer
from engine.render.window import Window
from engine.ui.audio.soundscape import Soundscape
from engine.ui.audio.speaker import Speaker
from engine.ui.button_menu import ButtonMenu
from engine.ui.command_menu import CommandMenu
from engine.ui.dialog import Dialog, dismiss
from engine.ui.interface import Interface
from engine.ui.keyboard import Keyboard, in_latin
from engine.ui.mouse import MOUSE_EVENTS, Mouse
from engine.ui.notices import TOAST_SECONDS, Muted, Notices, Toast
from engine.ui.scene import Modal, Scene
from engine.ui.screen_keyboard import ScreenKeyboard
from engine.ui.sheet import Button, button, press, scale_for

LONGEST_REST = 0.5
INPUT_CHECK_SECONDS = 0.016  # About a frame: soon enough, and seldom enough to idle on.
_URGENT_EVENTS = (
    pygame.KEYDOWN,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.CONTROLLERBUTTONDOWN,
)


class MainLoop:
    def __init__(
        self, size: tuple[int, int] | None, settings: Settings, notices: Notices, disk: Disk
    ) -> None:
        """Open the window. With no `size`, it is as the player left it, within the desktop."""
        self.window = Window(size or settings[PREFERENCES]["window"], fits_desktop=not size)
        self.settings, self.notices = settings, notices
        self.speaker, self.disk = Speaker(settings, notices.add), disk
        self.renderer = Renderer(is_software=self.window.is_software)
        self._follow_settings()
        self.interface = Interface(self.window.size, self.window.density)
        self.scene: Scene | None = None
        self._modals: list[Modal] = []  # The last is in front.
        self.open_file: Callable[[Path], None] | None = None  # For one dropped on the window.
        self.commands: Sequence[Button] = ()  # They work in every scene.
        self.is_running, self.is_visible = True, True
        self.after_next_frame: Callable[[], None] | None = None
        self.background: Callable[[float], None] = lambda seconds: None  # Runs in every scene.
        self._is_exposed = False
        self._modal_area: pygame.Rect | None = None
        self._toast, self._toast_left = "", 0.0
        self._drawn: Frame | None = None
        self._keyboard, self._mouse = Keyboard(), Mouse()
        self.gamepads = Gamepads()
        player.rebound, player.uses_gamepad = settings[KEYS]["rebound"], False
        self._resized_to: list[int] | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.interface.size

    @property
    def front(self) -> Modal | None:
        return next((modal for modal in reversed(self._modals) if modal.is_open), None)

    @property
    def covered(self) -> pygame.Rect | None:
        """The pixels that the modal in front takes, if there is one."""
        return self._modal_area if self.front else None

    @property
    def is_interrupted(self) -> bool:
        """Whether the player cannot see the scene, or cannot reach it."""
        return bool(self.front) or not self.is_visible

    @property
    def axes(self) -> Axes:
        """The gamepad's sticks, as far as they reach the scene."""
        return AT_REST if self.front else self.gamepads.axes

    def held(self, command: Command) -> set[tuple[Any, ...]]:
        """Return the arguments of the command's keys and buttons that are held, for the scene."""
        buttons = {command.buttons[name] for name in self.gamepads.held & command.buttons.keys()}
        return set() if self.front else command.held(self._keyboard.held) | buttons

    def show(self, scene: Scene) -> None:
        if self.scene:
            self.scene.hide()
        self.notices.change_scene()
        self.renderer.change_scene()
        self._keyboard.change_scene()
        self.scene, self._modals, self._toast_left = scene, [], 0.0

    def open(self, modal: Modal) -> None:
        self._modals = [*(other for other in self._modals if other.is_open), modal]

    def toast(self, text: str) -> None:
        self._toast, self._toast_left = text, TOAST_SECONDS

    def acknowledge(self) -> None:
        """Show at once that the input was heard, ahead of work that takes more than a blink."""
        if frame := self._drawn:
            note = self.interface.lay_out(Toast(_("One moment…")))[1]
            self._present(replace(frame, overlays=[*frame.overlays, note]))
        self._drawn = None

    def _present(self, frame: Frame) -> None:
        if self.renderer.draw(frame, is_exposed=self._is_exposed):
            self.window.flip()
        self._drawn, self._is_exposed = frame, False

    def quit(self) -> None:
        """End the program, after asking if anything would be lost."""
        if isinstance(self.front, Dialog):  # It may be this same question.
            self.front.close()
        self.disk.retry()
        title = _("Not everything is saved")
        stay, anyway = dismiss(_("Stay")), Button(_("Quit anyway"), self._stop)
        if self.front and self.front.has_unsaved_text:
            keep = Button(_("Keep it and quit"), self._keep_and_quit)
            self.open(Dialog(title, [keep, stay, anyway], _("You are still writing a comment.")))
        elif failures := self.disk.failures:
            again = Button(_("Try again"), self.quit)
            self.open(Dialog(title, [stay, again, anyway], "\n".join(failures[:3])))
        else:
            self._stop()

    def _keep_and_quit(self) -> None:
        self._escape_modals()
        self.quit()

    def _stop(self) -> None:
        self.is_running = False

    def _escape_modals(self) -> None:
        while self.front:
            self.front.escape()

    def toggle(self, preference: str) -> None:
        self.settings.change(PREFERENCES, {preference: not self.settings[PREFERENCES][preference]})

    def _mute(self) -> None:
        self.toggle("mute")
        self.speaker.hush()

    def run(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.step(pygame.event.get(), 0)
        self.gamepads.start()  # The first picture does not wait for it.
        last = clock()
        while self.is_running:
            now, scene = clock(), self.scene
            rest = self.step(pygame.event.get(), now - last)
            last = now if scene is self.scene else clock()  # No game clock pays for the loading.
            time.sleep(max(now + self.window.shortest_frame - clock(), 0))
            nap = INPUT_CHECK_SECONDS if self.is_visible else LONGEST_REST / 4
            while (left := now + min(rest, LONGEST_REST) - clock()) > 0:
                if self.gamepads.has_input():
                    break
                time.sleep(min(nap, left))
        self.speaker.close()
        self.gamepads.close()
        if self._resized_to:
            self.settings.change(PREFERENCES, {"window": self._resized_to})

    def step(self, events: Iterable[pygame.Event], seconds: float) -> float:
        """Run one frame, and return how long the next can wait."""
        assert self.scene is not None
        rest = self.scene.update(seconds)  # Before the input, which came at the end of that time.
        rest = min(rest, self.front.update()) if self.front else rest
        self.disk.update(seconds)
        self.background(seconds)
        self._toast_left -= min(seconds, LONGEST_REST)  # A slow save must not use it up.
        axes = self.gamepads.axes
        events = self.gamepads.follow(map(in_latin, events), seconds)
        rest = min(rest, self.gamepads.rest)
        if self.gamepads.axes != axes:
            player.uses_gamepad |= self.gamepads.axes != AT_REST
            rest = 0
        self._keyboard.foresee(events)
        for event in events:
            for each in self._mouse.follow(event):
                self._handle(each)
            rest = 0
        if not self.is_visible:
            self.speaker.update(Soundscape(), seconds)
            return LONGEST_REST
        self._present(frame := self._frame())
        # What follows can be slow, so the picture has gone ahead of it.
        self.speaker.update(self.scene.soundscape(), seconds)
        if self.renderer.can_sharpen and not pygame.event.peek(_URGENT_EVENTS):
            self.renderer.sharpen(frame)
        if errand := self.after_next_frame:
            self.after_next_frame = None
            errand()
        return 0 if self.renderer.is_refining else rest

    def screenshot(self, path: Path) -> None:
        """Save the first complete frame."""
        self._frame()  # A scene may leave what is slow to load for its second frame.
        self.renderer.draw_fully(self._frame())
        with path.open("wb") as file:
            pygame.image.save(self.window.capture(), file, "png")

    def picture(self) -> pygame.Surface:
        """Return a picture of the scene without its panels."""
        assert self.scene is not None
        self.renderer.draw_fully(replace(self.scene.frame(), overlays=()))
        return self.window.capture()

    def _follow_settings(self) -> None:
        chosen = self.settings[PREFERENCES]
        access.text_size = chosen["text_size"] / 100
        access.is_motion_reduced = chosen["reduced_motion"]

    def _frame(self) -> Frame:
        assert self.scene is not None
        self._follow_settings()
        if (self.window.size, access.text_size) != (self.interface.size, self.interface.text_size):
            self.interface = Interface(self.window.size, self.window.density)
        self._show_panels()
        overlays = self.interface.overlays()
        frame = self.scene.frame()
        return replace(frame, overlays=[*frame.overlays, *overlays])

    def _show_panels(self) -> None:
        assert self.scene is not None
        if front := self.front:
            self.interface.show([front.panel()], front)
            self._modal_area = self.interface.sheets[0].area
        else:
            self._modal_area = None
            muted = [Muted()] if self.settings[PREFERENCES]["mute"] else []
            news = [Toast(self._toast)] if self._toast_left > 0 else []
            panels = [*muted, *self.scene.panels(), *news, *self.notices.panels()]
            self.interface.show(panels, self.scene.owner)
        self._keyboard.type_at(self.interface.caret())

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            player.uses_gamepad = bool(button_of(event))
            self._show_panels()  # It must meet the buttons that apply now, not a frame ago.
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            self.is_visible = False
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED, pygame.WINDOWSHOWN):
            self.is_visible = self._is_exposed = True
        elif event.type == pygame.WINDOWRESIZED and not self.window.is_fullscreen:
            self._resized_to = [event.x, event.y]
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            self.toast(_("Gamepad connected. Start lists all commands."))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            player.uses_gamepad = False
            self.toast(_("Gamepad disconnected."))
        elif not button_of(event) and self._keyboard.is_stale(event):
            return
        elif event.type == pygame.DROPFILE and self.open_file:
            self._escape_modals()
            self.open_file(Path(event.file))
        elif self._is_steering(event):
            self._pass_to_scene(event)
        elif event.type == pygame.KEYDOWN and press(self._commands(event), event):
            return
        elif self.front:
            self._pass_to_modal(self.front, event)
        elif not self.interface.handle(event):
            self._pass_to_scene(event)

    def _is_steering(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.mod & CONTROL or self.front or not self.scene:
            return False
        return any(command.held({event.key: event.scancode}) for command in self.scene.steering)

    def _commands(self, event: pygame.Event) -> list[Button]:
        """Return the commands that go before those of the scene or a modal."""
        front, has_field = self.front, bool(self.interface.caret())
        if front and front.takes_every_key:
            return []
        is_typing = has_field and bool(event.dict.get("unicode"))
        # The focus of these reaches all of their buttons.
        needs_menu = not isinstance(front, Dialog | ButtonMenu | ScreenKeyboard)
        typing = [button(InText.TYPE, lambda: self.open(ScreenKeyboard(front)))] if front else []
        dismissal = button(Anywhere.DISMISS, self.notices.dismiss, bool(self.notices.unread))
        return [
            button(Anywhere.FULL_SCREEN, self.window.toggle_fullscreen, not is_typing),
            button(Anywhere.MUTE, self._mute, not has_field),
            button(Anywhere.COMMANDS, lambda: self._list_commands(event), needs_menu),
            *(typing if has_field else ()),
            *(() if front else (dismissal, *self.commands)),
        ]

    def _list_commands(self, event: pygame.Event) -> None:
        assert self.scene is not None
        everywhere = self._commands(event)
        shown = [each for each in everywhere if each.command is InText.TYPE]
        shown += [each for each, _area in self.interface.buttons()]
        self.open(CommandMenu(shown, [*(() if self.front else self.scene.commands()), *everywhere]))

    def _pass_to_modal(self, modal: Modal, event: pygame.Event) -> None:
        if event.type in MOUSE_EVENTS:
            pixel = pygame.Vector2(event.pos) * self.window.density
            at = (pixel - pygame.Vector2(self.size) / 2) / scale_for(self.size)
            event = pygame.Event(event.type, event.dict | {"at": at, "window_size": self.size})
        if not self.interface.handle(event):
            modal.handle(event)

    def _pass_to_scene(self, event: pygame.Event) -> None:
        assert self.scene is not None
        if event.type in MOUSE_EVENTS:
            pixel = tuple((axis + 0.5) * self.window.density for axis in event.pos)
            details = {"pos": pixel, "is_covered": self.interface.covers((pixel[0], pixel[1]))}
            event = pygame.Event(event.type, event.dict | details)
        self.scene.handle(event)
