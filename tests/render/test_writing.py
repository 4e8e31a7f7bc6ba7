import pygame
import pytest

from engine.render import writing


def drawn(text):
    return pygame.image.tobytes(writing.write(text, 20, "white"), "RGBA")


@pytest.mark.parametrize("pair", ["赵这", "はる", "한누", "→△"])
def test_letters_of_other_scripts_are_not_all_one_box(pair):
    assert drawn(f"한は赵 {pair[0]}") != drawn(f"한は赵 {pair[1]}")


@pytest.mark.parametrize(
    "text", ["这是一盘练习对局。" * 9, "연습 대국입니다 " * 9, "林" + "w" * 90]
)
def test_text_wraps_with_or_without_spaces(text):
    image, line = writing.write(text, 20, "white", wrap=200), writing.write("a", 20, "white")
    assert 150 < image.width <= 200
    assert image.height >= 5 * line.height


@pytest.mark.parametrize("text", ["", "\0", "\u200b", "\udc80林", "林\n\n"])
def test_odd_text_draws_without_fault(text):
    assert writing.write(text, 20, "white").width > 0
