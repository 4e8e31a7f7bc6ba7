"""The system's clipboard."""

import pygame


def copy(text: str) -> None:
    pygame.scrap.put_text(text.replace("\0", ""))


def pasted() -> str:
    """Empty if it holds no text."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
