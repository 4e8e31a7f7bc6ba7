import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import (
    K_BACKSPACE,
    K_DELETE,
    K_END,
    K_HOME,
    K_LEFT,
    K_RIGHT,
    KMOD_LCTRL,
    KMOD_LSHIFT,
    Event,
)

from engine.ui.text_field import TextField

CTRL, SHIFT = KMOD_LCTRL, KMOD_LSHIFT
UNDO, REDO = (pygame.K_z, CTRL), (pygame.K_y, CTRL)


def edit(field, *steps):
    """Type each string, and press each key with its modifiers. Return the text."""
    for step in steps:
        if isinstance(step, str):
            for letter in step:
                field.handle(Event(pygame.TEXTINPUT, text=letter))
        else:
            field.handle(Event(pygame.KEYDOWN, key=step[0], mod=step[1]))
    return field.text


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ([(K_LEFT, SHIFT), (K_LEFT, SHIFT), "en"], "one ten"),
        ([(K_LEFT, CTRL | SHIFT), "2"], "one 2"),
        ([(K_LEFT, CTRL | SHIFT), (K_LEFT, 0), "+"], "one +two"),
        ([(K_HOME, 0), (K_RIGHT, CTRL), (K_END, SHIFT), (K_DELETE, 0)], "one"),
        ([(K_BACKSPACE, CTRL)], "one "),
        ([(K_DELETE, 0), (K_HOME, 0), (K_BACKSPACE, 0)], "one two"),
        ([(pygame.K_a, CTRL), "x"], "x"),
        ([(pygame.K_a, CTRL | pygame.KMOD_RALT), "ą"], "one twoą"),
        ([" and three", UNDO], "one two and "),
        ([" and three", UNDO, UNDO, (pygame.K_z, CTRL | SHIFT)], "one two and "),
        (["!", UNDO, "?", REDO], "one two?"),
    ],
)
def test_editing(steps, text):
    assert edit(TextField("one two", has_lines=True), *steps) == text


@pytest.mark.usefixtures("app")
def test_a_selection_is_cut_copied_and_pasted():
    field, word = TextField("one 黑白", has_lines=True), (K_LEFT, CTRL | SHIFT)
    cut, copy, paste = ((key, CTRL) for key in (pygame.K_x, pygame.K_c, pygame.K_v))
    assert edit(field, word, cut, (K_HOME, 0), paste) == "黑白one "
    assert edit(field, (K_LEFT, SHIFT), copy, (K_END, 0), paste) == "黑白one 白"


KEYS = st.sampled_from([K_LEFT, K_RIGHT, K_HOME, K_END, K_BACKSPACE, K_DELETE])


@given(st.lists(st.text("a 黑", max_size=3) | st.tuples(KEYS, st.sampled_from([0, CTRL, SHIFT]))))
def test_any_editing_can_be_undone_and_redone(steps):
    field = TextField("one two")
    edited, count = edit(field, *steps), 3 * len(steps)
    assert edit(field, *[UNDO] * count) == "one two"
    assert edit(field, *[REDO] * count) == edited


def test_a_composition_shows_at_the_cursor_until_it_is_committed():
    field = TextField("[]", has_lines=True)
    edit(field, (K_LEFT, 0))
    field.handle(Event(pygame.TEXTEDITING, text="にほ", start=0, length=2))
    field.handle(Event(pygame.TEXTEDITING, text="ん", start=2, length=1))
    assert (field.text, field.view().text, field.view().composition) == ("[]", "[にほん]", (1, 4))
    assert edit(field, "日本") == field.view().text == "[日本]"
