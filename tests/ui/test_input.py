import pygame
import pytest
from support.sitter import Sitter
from support.tables import GoSitter

from engine.app.games import GO
from engine.go.actions import Play
from engine.input.commands import OnWalk
from engine.ui import file_chooser
from engine.ui.editor import Editor
from engine.ui.file_chooser import FileChooser
from engine.ui.text_field import TextField


@pytest.fixture
def sitter(app):
    app.start(GO, {"size": 9, "two_players": True})
    app.loop.after_next_frame = None
    return Sitter(app)


def area_of(sitter, label):
    sitter.loop.step([], 0)
    return next(area for button, area in sitter.loop.interface.buttons() if button.label == label)


def write(sitter, text):
    """Open an editor on the text, and return its field."""
    field, loop = TextField(text, has_lines=True), sitter.loop
    loop.open(Editor(lambda: loop.size, "Comment", "", field, lambda text: None))
    loop.step([], 0)
    return field


def test_a_button_lights_up_and_acts_only_when_pressed_and_released_on(sitter):
    button, interface = area_of(sitter, "Pass").center, sitter.loop.interface
    looks = []
    for act, pixel in ((sitter.hover, (0, 300)), (sitter.hover, button), (sitter.press, button)):
        act(pixel)
        looks.append(b"".join(o.picture.pixels.tobytes() for o in interface.overlays()))
    assert len(set(looks)) == 3
    sitter.release(area_of(sitter, "Resign").center)
    sitter.release(button)
    assert not sitter.table.match.tree.actions()
    assert not sitter.loop.front
    sitter.click(button)
    assert sitter.table.match.tree.actions() == [Play(0)]


@pytest.mark.parametrize(
    ("letter", "scancode", "passes"),
    [
        ("з", pygame.KSCAN_P, True),  # Russian.
        ("π", pygame.KSCAN_P, True),  # Greek.
        ("p", pygame.KSCAN_R, True),  # Dvorak.
        ("é", pygame.KSCAN_P, False),
    ],
)
def test_a_shortcut_goes_by_its_letter_or_in_another_alphabet_by_its_place(
    sitter, letter, scancode, passes
):
    sitter.send(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=0)
    assert bool(sitter.table.match.tree.actions()) == passes


def test_a_russian_shortcut_in_a_field_types_no_letter(sitter):
    field, key = write(sitter, "да"), {"key": ord("ф"), "scancode": pygame.KSCAN_A}
    for mod, text in ((pygame.KMOD_LCTRL, "да"), (0, "ф")):  # Select all, and type over it.
        sitter.send(pygame.KEYDOWN, **key, mod=mod)
        sitter.send(pygame.TEXTINPUT, text="ф")
        sitter.send(pygame.KEYUP, **key, mod=mod)
        assert field.text == text


def test_losing_the_focus_lets_go_of_keys_and_of_the_camera(sitter):
    sitter.send(pygame.KEYDOWN, key=pygame.K_w, scancode=pygame.KSCAN_W, mod=0)
    sitter.press((400, 300))
    sitter.hover((440, 300), buttons=(1, 0, 0))
    sitter.send(pygame.WINDOWFOCUSLOST)
    for _ in range(30):  # The camera glides to a stop.
        sitter.finish_show()
    yaw = sitter.table.camera.yaw
    sitter.hover((600, 300), buttons=(1, 0, 0))
    sitter.release((600, 300))
    sitter.finish_show()
    assert abs(sitter.table.camera.yaw - yaw) < 1
    assert not sitter.loop.held(OnWalk.TROT)


def test_losing_the_focus_in_mid_click_plays_nothing(sitter):
    for pixel in ((400, 380), area_of(sitter, "Pass").center):
        sitter.press(pixel)
        sitter.send(pygame.WINDOWFOCUSLOST)
        sitter.release(pixel)
    assert not sitter.table.match.tree.actions()
    sitter.click((400, 380))
    assert sitter.table.match.tree.actions()


@pytest.mark.parametrize("has_lines", [True, False])
def test_dragging_over_text_selects_it(sitter, tmp_path, has_lines):
    chosen = []
    if has_lines:
        field = TextField("one two", has_lines=True)
        sitter.loop.open(Editor(lambda: sitter.loop.size, "", "", field, chosen.append))
    else:
        sitter.loop.open(FileChooser("", tmp_path, (), lambda p: chosen.append(p.name), "one two"))
    sitter.keys(pygame.K_HOME)
    start = sitter.loop.interface.caret().center
    sitter.keys(*[pygame.K_RIGHT] * 3)
    end = sitter.loop.interface.caret().center
    sitter.press(start)
    sitter.hover(end, buttons=(1, 0, 0))
    sitter.release(end)
    sitter.send(pygame.TEXTINPUT, text="1")
    sitter.keys(pygame.K_RETURN, mod=pygame.KMOD_LCTRL if has_lines else 0)
    assert chosen == ["1 two"]


def test_the_input_method_follows_the_caret_and_is_off_without_one(sitter, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", calls.append)
    sitter.keys(pygame.K_l, mod=pygame.KMOD_LCTRL)  # A list, with nothing to type in.
    assert not calls
    field = write(sitter, "")
    sitter.send(pygame.TEXTEDITING, text="にほん", start=3, length=0)
    sitter.keys(pygame.K_RETURN, pygame.K_ESCAPE)  # These are the input method's.
    assert calls[0] == "on"
    assert calls[2] == sitter.loop.interface.caret()
    assert calls[2].x > calls[1].x + 30
    sitter.send(pygame.TEXTINPUT, text="日本")
    sitter.keys(pygame.K_ESCAPE)
    assert (field.text, calls[-1]) == ("日本", "off")


def test_the_top_folder_lists_the_other_drives(sitter, tmp_path, monkeypatch):
    monkeypatch.setattr(file_chooser, "drives", lambda: [tmp_path.anchor, str(tmp_path)])
    sitter.loop.open(chooser := FileChooser("", tmp_path.parents[-1], (".sgf",), print))
    sitter.keys(pygame.K_DOWN, pygame.K_RETURN)
    assert chooser.panel().subtitle.endswith(tmp_path.name)


def test_a_key_tapped_before_a_slow_frame_acts_once_but_a_held_one_repeats(app):
    (sitter := GoSitter(app)).start()
    sitter.keys(pygame.K_UP)
    down, up = (
        pygame.Event(kind, key=pygame.K_LEFT, scancode=0, mod=0)
        for kind in (pygame.KEYDOWN, pygame.KEYUP)
    )
    start = sitter.board.selection.cursor
    app.loop.step([down], 0)
    app.loop.step([down, down, up], 0)
    assert sitter.board.selection.cursor == start - 1
    app.loop.step([down, down], 0)
    assert sitter.board.selection.cursor == start - 3
