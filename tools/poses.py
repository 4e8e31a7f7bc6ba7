"""Render a sheet of the cat's poses, or the dog's, close up: python -m tools.poses FILE.png"""

import argparse
from pathlib import Path

from engine.actors.cat.model import CatModel
from engine.actors.dog.model import STILL, DogModel, Gait
from engine.actors.gestures import AIMING, ASLEEP, GESTURES
from engine.actors.pose import Pose
from engine.render.camera import Camera
from engine.render.painting import font
from engine.render.renderer import Frame, Renderer
from engine.render.space import pose
from engine.render.window import Window

# isort: split
import pygame

CELL, COLUMNS = (640, 640), 5
DOGS_OWN = ("bark", "wag", "sniff", "dig")
STANDING = Pose(stand=1)
DOG_SHOTS = {
    "sitting": (Pose(), STILL, 0),
    "three-quarter": (Pose(mouth=0.7), STILL, 40),
    "standing": (STANDING, STILL, -50),
    "trotting": (STANDING, Gait(0.2, 1), 85),
    "running": (Pose(stand=1, mouth=1), Gait(0.2, 2), 60),
    "jumping": (Pose(stand=1, hop=1.5), Gait(leap=1), 70),
    "from behind": (STANDING, Gait(0.7, 1), 160),
    **{name: (STANDING.plus(GESTURES[name].pose(0.33)), STILL, 50) for name in DOGS_OWN},
    **{name: (GESTURES[name].pose(0.7), STILL, 20) for name in ("cheer", "worried", "bow")},
}
SHOTS = {
    "at ease": (Pose(), 0),
    "three-quarter": (Pose(), 35),
    "side": (Pose(), -85),
    "back": (Pose(), 150),
    "charging": (Pose(charge=0.8, gaze_right=1, turn=12), 0),
    "aiming": (AIMING, 0),
    "asleep": (ASLEEP, 0),
    **{
        name: (g.pose(g.seconds * 0.3), 0)
        for name, g in GESTURES.items()
        if name not in ("blink", *DOGS_OWN)
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--dog", action="store_true")
    arguments = parser.parse_args()
    window, renderer = Window(CELL), Renderer(is_software=False)
    if arguments.dog:
        dog = DogModel()
        figures = {n: dog.figure(at, pose(yaw=y), gait) for n, (at, gait, y) in DOG_SHOTS.items()}
    else:
        cat = CatModel()
        figures = {n: cat.figure(at, pose(yaw=yaw)).items for n, (at, yaw) in SHOTS.items()}
    width, height = window.size
    sheet = pygame.Surface((width * COLUMNS, height * -(-len(figures) // COLUMNS)))
    camera = Camera(window.size, (0, 4.2 if arguments.dog else 5.2, 0), distance=24, pitch=10)
    for index, (name, items) in enumerate(figures.items()):
        renderer.draw_fully(Frame(camera, [], items))
        corner = (index % COLUMNS * width, index // COLUMNS * height)
        sheet.blit(window.capture(), corner)
        sheet.blit(font(26).render(f" {name}", True, "white"), corner)
    pygame.image.save(sheet, arguments.file)


if __name__ == "__main__":
    main()
