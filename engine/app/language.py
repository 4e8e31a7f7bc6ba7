"""Which language the window speaks."""

import os
from collections.abc import Sequence

import pygame

from engine.core import translation
from engine.core.settings import SYSTEM


def system_locales() -> list[str]:
    """Return the player's locales, favourite first. As in gettext, the environment decides."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.split(":")
    return [locale["language"] for locale in pygame.system.get_pref_locales()]


def follow(setting: str, locales: Sequence[str]) -> None:
    translation.speak(translation.best_of(locales if setting == SYSTEM else [setting]))
