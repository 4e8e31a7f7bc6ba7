"""The pages on which the player gives commands other keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from engine.core.translation import _
from engine.input import keys
from engine.input.bindings import button_of, player
from engine.input.commands import SECTIONS, InDialog
from engine.input.rebinding import KEYS, Rebound, Slot, assigned, clashes, is_sound, slots, slots_in
from engine.ui import legend
from engine.ui.dialog import Dialog, dismiss
from engine.ui.main_loop import MainLoop
from engine.ui.picker import Picker
from engine.ui.sheet import Button, Sheet

_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


@dataclass(frozen=True)
class _KeyRow:
    meaning: str
    key: str
    note: str

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        sheet.text(self.meaning, 17, fit=box.width - 310, midleft=box.midleft)
        cap = legend.cap(sheet, self.key, midright=box.midright)
        sheet.text(self.note, 14, "dim", midright=(cap.left - 12, cap.centery))


class _KeyQuestion(Dialog):
    """Waits for a key. Esc cancels, and so do a gamepad's A and B."""

    takes_every_key = True
    answer: Callable[[pygame.Event], None]

    def handle(self, event: pygame.Event) -> None:
        if button_of(event) or InDialog.CLOSE.matches(event):
            super().handle(event)
        elif event.type == pygame.KEYDOWN:
            self.answer(event)


class KeySettings:
    def __init__(self, loop: MainLoop) -> None:
        self._loop = loop

    def open(self, focus: int = 0) -> None:
        buttons = [Button(_(name), partial(self._open_section, name)) for name in SECTIONS]
        buttons += [Button(_("Reset all keys"), self._offer_reset), dismiss(_("Done"))]
        self._loop.open(Dialog(_("Keys"), buttons, is_list=True, _focus=focus))

    def _keep(self, rebound: Rebound) -> None:
        self._loop.settings.change(KEYS, {"rebound": rebound})
        player.rebound = rebound

    def _offer_reset(self) -> None:
        self.open(len(SECTIONS))
        buttons = [dismiss(_("Cancel")), Button(_("Reset"), partial(self._keep, {}))]
        text = _("Every command gets back the key that it had at first.")
        self._loop.open(Dialog(_("Reset all keys"), buttons, text))

    def _open_section(self, section: str) -> None:
        self.open(list(SECTIONS).index(section))  # To come back to.
        listed = slots_in(section)

        def row(index: int) -> _KeyRow:
            slot = listed[index]
            note = _("At first: {key}").format(key=keys.shown(slot.default))
            key = keys.shown(slot.chord(player.rebound)) or _("No key")
            return _KeyRow(slot.meaning, key, note if slot.name in player.rebound else "")

        def buttons(index: int) -> list[Button]:
            slot = listed[index]
            reset = partial(self._assign, slot, slot.default)
            return [
                Button(_("Change…"), partial(self._ask, slot)),
                Button(_("Reset"), reset, is_enabled=slot.name in player.rebound),
            ]

        subtitle = _("Choose a command, and then press its new key.")
        self._loop.open(Picker(_(section), subtitle, len(listed), row, buttons, height=40))

    def _ask(self, slot: Slot) -> None:
        text = _("Press the new key for “{command}”.").format(command=slot.meaning)
        question = _KeyQuestion(_("Keys"), [dismiss(_("Cancel"))], text)

        def answer(event: pygame.Event) -> None:
            chord = keys.name_of(event.key) if slot.is_held else keys.chord_of(event)
            if chord and slot.allows(chord):
                question.close()
                self._assign(slot, chord, event)
            elif event.key not in _MODIFIERS:  # Which are on their way to a chord.
                question.text = _("That key cannot be used. Press another.")

        question.answer = answer
        self._loop.open(question)

    def _assign(self, slot: Slot, chord: str, event: pygame.Event | None = None) -> None:
        """Give a slot a chord, after asking what becomes of any other that has it."""
        wanted = assigned(player.rebound, {slot: chord})
        others = clashes(slot, wanted)
        if event and not event.mod & keys.CONTROL:
            others += [other for other in _in_the_place(slot, event) if other not in others]
        if not others:
            self._keep(wanted)
            return
        text = _("That key is needed in menus and dialogs. Choose another.")
        buttons = [dismiss(_("Cancel"))]
        if not any(other.is_fixed for other in others):
            text = _("{key} is already a key for “{command}”.")
            meanings = " / ".join(dict.fromkeys(other.meaning for other in others))
            text = text.format(key=keys.shown(chord), command=meanings)
            taken = assigned(wanted, dict.fromkeys(others, ""))
            buttons.insert(0, Button(_("Take it"), partial(self._keep, taken)))
            old = slot.chord(player.rebound)
            if old and is_sound(swapped := assigned(wanted, dict.fromkeys(others, old))):
                buttons.insert(0, Button(_("Swap keys"), partial(self._keep, swapped)))
        self._loop.open(Dialog(_("Key in use"), buttons, text))


def _in_the_place(slot: Slot, event: pygame.Event) -> list[Slot]:
    """Return the slots that have this key by its place on the keyboard, under any name."""
    return [
        other
        for other in slots().values()
        if other.is_held
        and other is not slot
        and other.name not in player.rebound
        and other.places & slot.places
        and event.scancode in keys.SCANCODES[other.default]
    ]
