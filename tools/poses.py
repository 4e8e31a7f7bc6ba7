"""Render a sheet of an animal's poses, close up: python -m tools.poses FILE.png [--body owl]"""

import argparse
from itertools import cycle
from pathlib import Path

from engine.actors.dog.hats import HATS
from engine.actors.dog.model import STILL, DogModel, Gait
from engine.actors.dog.outfit import Outfit
from engine.actors.dog.scarves import SCARVES
from engine.actors.gestures import AIMING, ASLEEP, GESTURES
from engine.actors.pose import Pose
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.painting import font
from engine.render.renderer import Frame, Renderer
from engine.render.space import Array, pose
from engine.render.window import Window
from engine.table.avatar import model_of

# isort: split
import pygame

CELL, COLUMNS = (640, 640), 6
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
HOST_SHOTS = {
    "at ease": (Pose(), 0),
    "three-quarter": (Pose(), 35),
    "side": (Pose(), -85),
    "back": (Pose(), 150),
    "charging": (Pose(charge=0.8, gaze_right=1, turn=12), 0),
    "aiming": (AIMING, 0),
    "asleep": (ASLEEP, 0),
}
Figures = dict[str, list[Item]]


def host(animal: str) -> Figures:
    model = model_of(f"engine.actors.{animal}.model:{animal.title()}Model")
    shots = HOST_SHOTS | {
        name: (gesture.pose(gesture.seconds * 0.3), 0)
        for name, gesture in model.gestures.items()
        if name not in ("blink", *DOGS_OWN)
    }
    return {name: model.figure(at, pose(yaw=yaw)).items for name, (at, yaw) in shots.items()}


def _centred(at: Pose, yaw: float) -> Array:
    return pose(yaw=yaw) @ pose((0, 0, -at.lean / 9))


def dog() -> Figures:
    model = DogModel()
    return {
        name: model.figure(at, _centred(at, y), gait) for name, (at, gait, y) in DOG_SHOTS.items()
    }


def outfits() -> Figures:
    model, figures = DogModel(), {}
    for shot in ("three-quarter", "running", "from behind", "dig", "cheer"):
        at, gait, yaw = DOG_SHOTS[shot]
        for hat, scarf in zip(HATS, cycle(SCARVES)):
            items = model.figure(at, _centred(at, yaw), gait, outfit=Outfit(hat, scarf))
            figures[f"{shot}: {hat}, {scarf}"] = items
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--body", default="cat", help="a host's folder in engine/actors")
    which.add_argument("--dog", action="store_true")
    which.add_argument("--outfits", action="store_true", help="the dog in each hat and scarf")
    arguments = parser.parse_args()
    window, renderer = Window(CELL), Renderer(is_software=False)
    figures = outfits() if arguments.outfits else dog() if arguments.dog else host(arguments.body)
    width, height = window.size
    sheet = pygame.Surface((width * COLUMNS, height * -(-len(figures) // COLUMNS)))
    camera = Camera(window.size, (0, 4.2 if arguments.dog else 5.2, 0), distance=25, pitch=10)
    for index, (name, items) in enumerate(figures.items()):
        renderer.draw_fully(Frame(camera, [], items))
        corner = (index % COLUMNS * width, index // COLUMNS * height)
        sheet.blit(window.capture(), corner)
        sheet.blit(font(26).render(f" {name}", True, "white"), corner)
    pygame.image.save(sheet, arguments.file)


if __name__ == "__main__":
    main()
