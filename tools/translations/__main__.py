"""Bring the catalogues up to date, and report their faults: python -m tools.translations"""

import argparse
import math
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import engine.render  # noqa: F401  It sets up pygame's environment.

import pygame  # isort: skip

from engine.app.app import App
from engine.core.settings import PREFERENCES, TEXT_SIZES
from engine.core.translation import ENGLISH, NAMES, translated
from tools.translations import catalogues, screens

COLUMNS, TILE = 5, (640, 480)


def look(code: str, text_size: int, picture: Path | None) -> list[str]:
    """Return what overflows on the main screens, and save them side by side if that is wanted."""
    tiles: list[pygame.Surface] = []

    def shoot(name: str) -> None:
        if picture:
            app.loop.screenshot(shot := Path(folder, "shot.png"))
            tiles.append(pygame.transform.smoothscale(pygame.image.load(shot), TILE))

    with (
        TemporaryDirectory() as folder,
        closing(App(Path(folder), screens.SIZE, seed=1, locales=[code])) as app,
    ):
        app.settings.change(PREFERENCES, {"text_size": text_size})
        found = screens.overflows(app, shoot)
    if picture:
        sheet = pygame.Surface((COLUMNS * TILE[0], math.ceil(len(tiles) / COLUMNS) * TILE[1]))
        for index, tile in enumerate(tiles):
            sheet.blit(tile, (index % COLUMNS * TILE[0], index // COLUMNS * TILE[1]))
        pygame.image.save(sheet, picture)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", choices=NAMES, help="all that exist, if left out")
    parser.add_argument("--screens", action="store_true", help="also list what overflows")
    parser.add_argument("--picture", type=Path, metavar="FILE.png", help="and save those screens")
    parser.add_argument("--text-size", type=int, choices=TEXT_SIZES, default=100, help="on them")
    arguments = parser.parse_args()
    if arguments.picture and not arguments.language:
        parser.error("--picture takes a language")
    has_faults = False
    for code in [arguments.language] if arguments.language else translated():
        found: list[str] = []
        if code != ENGLISH:
            catalogues.save(code, catalogue := catalogues.updated(code))
            found += catalogues.faults(catalogue)
        if arguments.screens or arguments.picture:
            found += look(code, arguments.text_size, arguments.picture)
        print(*found, f"{NAMES[code]}: {len(found)} faults", sep="\n")
        has_faults |= bool(found)
    sys.exit(has_faults)


if __name__ == "__main__":
    main()
