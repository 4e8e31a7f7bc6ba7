"""What is remembered of the planet: which one, the dog's place, the bones and the trophies."""

import math
from pathlib import Path

import numpy as np

from engine.core.disk import Disk
from engine.core.options import Form, Option, name_list
from engine.core.settings import Settings
from engine.core.translation import N_
from engine.planet import sphere
from engine.planet.world import Site, World

SEEDS = range(1_000_000)
SEED = Option("seed", N_("Seed"), SEEDS, 1)


def _is_site(value: object) -> bool:
    if not isinstance(value, list) or [type(number) for number in value] != [float] * 6:
        return False
    return all(abs(math.hypot(*vector) - 1) < 0.01 for vector in (value[:3], value[3:]))


def _is_sites(value: object) -> bool:
    return isinstance(value, dict) and all(map(_is_site, value.values()))


FORM = Form(
    "planet",
    (
        SEED,
        Option("seconds", "", range(10**9), 0),  # How long its days have run.
        Option("dog", "", (), {}, check=_is_sites),  # Its place and heading, for each seed.
        name_list("bones"),  # Each as seed/number.
        name_list("trophies"),  # Each as game/level.
    ),
)


class Progress:
    def __init__(self, path: Path, disk: Disk) -> None:
        self._file = Settings(path, [FORM], disk)

    @property
    def seed(self) -> int:
        return self._file[FORM]["seed"]

    @property
    def seconds(self) -> float:
        return self._file[FORM]["seconds"]

    def move_to(self, seed: int) -> None:
        self._file.change(FORM, {"seed": seed})

    def whereabouts(self, world: World) -> Site:
        if saved := self._file[FORM]["dog"].get(str(self.seed)):
            place = sphere.normalised(np.array(saved[:3]))
            return world.standing_room(Site(place, sphere.tangent(np.array(saved[3:]), place)))
        return world.start

    def remember(self, site: Site, seconds: float) -> None:
        here = {str(self.seed): [*site.place.tolist(), *site.heading.tolist()]}
        if not here.items() <= self._file[FORM]["dog"].items():
            self._file.amend(FORM, "dog", lambda places: places | here)
        self._file.change(FORM, {"seconds": int(seconds)})

    def has_bone(self, number: int) -> bool:
        return f"{self.seed}/{number}" in self._file[FORM]["bones"]

    @property
    def bones(self) -> int:
        """Return how many bones have been found, on all planets together."""
        return len(self._file[FORM]["bones"])

    def add_bone(self, number: int) -> None:
        self._file.collect(FORM, "bones", f"{self.seed}/{number}")

    @property
    def trophies(self) -> int:
        return len(self._file[FORM]["trophies"])

    def has_trophy(self, game: str, level: int) -> bool:
        return f"{game}/{level}" in self._file[FORM]["trophies"]

    def add_trophy(self, game: str, level: int) -> None:
        self._file.collect(FORM, "trophies", f"{game}/{level}")
