"""Render a sheet of the cat's poses, close up: python -m tools.poses FILE.png"""

import argparse
from pathlib import Path

from engine.actors.cat.gestures import AIMING, ASLEEP, GESTURES
from engine.actors.cat.model import CatModel
from engine.actors.cat.pose import Pose
from engine.render.camera import Camera
from engine.render.painting import font
from engine.render.renderer import Frame, Renderer
from engine.render.space import pose
from engine.render.window import Window

# isort: split
import pygame

CELL, COLUMNS = (640, 640), 5
SHOTS = {
    "at ease": (Pose(), 0),
    "three-quarter": (Pose(), 35),
    "side": (Pose(), -85),
    "back": (Pose(), 150),
    "charging": (Pose(charge=0.8, gaze_right=1, turn=12), 0),
    "aiming": (AIMING, 0),
    "asleep": (ASLEEP, 0),
    **{name: (g.pose(g.seconds * 0.3), 0) for name, g in GESTURES.items() if name != "blink"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", nargs="+", choices=SHOTS, default=list(SHOTS))
    arguments = parser.parse_args()
    window, renderer, cat = Window(CELL), Renderer(is_software=False), CatModel()
    width, height = window.size
    rows, columns = -(-len(arguments.only) // COLUMNS), min(COLUMNS, len(arguments.only))
    sheet = pygame.Surface((width * columns, height * rows))
    for index, name in enumerate(arguments.only):
        at, yaw = SHOTS[name]
        camera = Camera(window.size, (0, 5.4, 0), distance=26, pitch=10)
        renderer.draw(Frame(camera, (0.16, 0.2, 0.25), [], cat.figure(at, pose(yaw=yaw)).items))
        corner = (index % COLUMNS * width, index // COLUMNS * height)
        sheet.blit(window.capture(), corner)
        sheet.blit(font(26).render(f" {name}", True, "white"), corner)
    pygame.image.save(sheet, arguments.file)


if __name__ == "__main__":
    main()
