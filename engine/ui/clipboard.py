"""The system's clipboard."""

import pygame


def copy(text: str) -> bool:
    """Return whether it worked. On Windows another program may be holding the clipboard."""
    try:
        pygame.scrap.put_text(text.replace("\0", ""))
    except pygame.error:
        return False
    return True


def pasted() -> str:
    """Return the clipboard's text, which is empty if it holds anything else."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
