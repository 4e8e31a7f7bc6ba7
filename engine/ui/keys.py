"""Keys that mean the same everywhere."""

import pygame

ARROWS = {
    pygame.K_UP: (0, -1),
    pygame.K_RIGHT: (1, 0),
    pygame.K_DOWN: (0, 1),
    pygame.K_LEFT: (-1, 0),
}
ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
CONFIRM_KEYS = (*ENTER_KEYS, pygame.K_SPACE)
FOCUS_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_TAB: 1}
ZOOM_KEYS = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS, pygame.K_PAGEUP), 1),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS, pygame.K_PAGEDOWN), -1),
}
COMMAND_MODS = pygame.KMOD_CTRL | pygame.KMOD_META | pygame.KMOD_LALT
REPEATING_KEYS = {
    *(*ARROWS, pygame.K_TAB, pygame.K_BACKSPACE),
    *(pygame.K_PLUS, pygame.K_EQUALS, pygame.K_MINUS, pygame.K_KP_PLUS, pygame.K_KP_MINUS),
    *(pygame.K_u, pygame.K_y, pygame.K_z, pygame.K_COMMA, pygame.K_PERIOD),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_DELETE),
}


def is_shortcut(mod: int) -> bool:
    """Return whether Ctrl or Command is held. On Windows, Ctrl with Alt is AltGr, which types."""
    return bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) and not mod & pygame.KMOD_ALT
