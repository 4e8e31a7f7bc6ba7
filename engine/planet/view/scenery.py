"""The whole planet as a picture: for a walk on it, and as the scenery behind a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.core.memo import Memo
from engine.match.levels import LEVELS
from engine.planet import sphere
from engine.planet.progress import Progress
from engine.planet.sphere import RADIUS
from engine.planet.view import models
from engine.planet.view.follow import Viewpoint
from engine.planet.view.land import Land
from engine.planet.view.sky import Lighting, lamplight, lighting_at, sky
from engine.planet.world import BONES, TABLE_SCALE, Prop, World
from engine.render import painting
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, joined
from engine.render.renderer import Frame
from engine.render.space import apply
from engine.table import platform
from engine.table.scene import TableScene

LOW_PITCH = 35  # From higher than this, no tree can stand before a table.


@dataclass(frozen=True)
class Venue:
    """A venue is one of the tables, which the planet knows only by what the app tells it."""

    name: str
    title: str
    scene: Callable[[], TableScene[Any]]  # As it will be when the player sits down.
    sit: Callable[[], None]


class Scenery:
    def __init__(self, world: World, progress: Progress, names: Sequence[str]) -> None:
        self.world, self.land, self.seconds = world, Land(world), progress.seconds
        self.progress, self._names = progress, names
        self._memo: Memo[list[Item]] = Memo()
        self._backdrops: Memo[Frame] = Memo()
        self._inward = [
            np.linalg.inv(world.table_frame(table)) for table in range(len(world.tables))
        ]
        lit = [prop for prop in world.props if prop.kind in models.LAMP_HEIGHTS]
        lamps = [(prop.kind, self.land.frame_of(prop)) for prop in lit]
        self._lamps = Item(joined(models.lamp(kind).moved(at) for kind, at in lamps), Material())
        places = [apply(at, (0, models.LAMP_HEIGHTS[kind], 0)) for kind, at in lamps]
        self._lamp_places = np.array(places)
        self._glow_widths = np.array([11.0 if prop.kind == "lighthouse" else 3.2 for prop in lit])

    @property
    def lighting(self) -> Lighting:
        return lighting_at(int(self.seconds))

    def _furnishings(self, table: int) -> list[Item]:
        """Return the deck, its trophies and the dog's bones, in the table's space."""
        if table >= len(self._names):
            return platform.boards()
        name, progress = self._names[table], self.progress
        won = tuple(level for level in LEVELS if progress.has_trophy(name, level))
        bones = min(progress.bones, BONES)

        def arrange() -> list[Item]:
            prizes = [models.trophy(level).moved(platform.trophy_place(level)) for level in won]
            prizes += [models.bone().moved(platform.bone_place(number)) for number in range(bones)]
            glossy = Material(light=painting.light(gloss=0.6))
            return platform.boards() + ([Item(joined(prizes), glossy)] if prizes else [])

        return self._memo(("furnishings", table), (won, bones), arrange)

    def _placed_on_planet(self, name: str, table: int, items: list[Item]) -> list[Item]:
        def move() -> list[Item]:
            place = self.world.table_frame(table)
            # A matrix that items share stays shared, so that it is loaded once.
            moved = {id(item.matrix): place @ item.matrix for item in items}
            return [replace(item, matrix=moved[id(item.matrix)]) for item in items]

        return self._memo((name, table), items, move)

    def frame(
        self, camera: Camera, venues: Sequence[Venue], faded: frozenset[Prop], moving: list[Item]
    ) -> Frame:
        still, eye, lighting = [], camera.placement[:3, 3], self.lighting
        for table, site in enumerate(self.world.tables):
            centre = site.place * (RADIUS + 5)
            if site.place @ eye > 4 and camera.may_see(centre[None], 4.5)[0]:
                if table < len(venues):
                    still += self._placed_on_planet("exhibit", table, venues[table].scene().exhibit)
                still += self._placed_on_planet("deck", table, self._furnishings(table))
        still += [self._lamps, *self.land.items(camera, faded)]
        lamps = self._lamp_places, self._glow_widths
        glow = self._memo("glow", (camera, lighting), lamplight, *lamps, lighting, camera)
        air = sky(camera, lighting) + glow
        return Frame(camera, still, moving, daylight=lighting.daylight(camera), sky=air)

    def seat_viewpoint(self, table: int, camera: Camera) -> Viewpoint:
        """Return a table's own camera in the planet's terms."""
        site, target = self.world.tables[table], apply(self.world.table_frame(table), camera.target)
        ahead = sphere.turned(site.heading, site.place, -np.radians(camera.yaw))
        distance = camera.distance * TABLE_SCALE
        return Viewpoint(target, site.place, ahead, distance, camera.pitch, camera.field_of_view)

    def backdrop(self, table: int, camera: Camera) -> Frame:
        """Return all that stands around a table, in the table's space."""
        view = table, camera, self.lighting
        return self._backdrops("backdrop", (view, self._furnishings(table)), self._surround, *view)

    def _surround(self, table: int, camera: Camera, lighting: Lighting) -> Frame:
        inward = self._inward[table]
        viewpoint = self.seat_viewpoint(table, camera)
        faded = frozenset[Prop]()
        if camera.pitch < LOW_PITCH:
            faded = self.land.in_the_way(viewpoint.eye, viewpoint.target)
        land = [self._lamps, *self.land.items(viewpoint.camera(camera.size), faded)]
        lamps = apply(inward, self._lamp_places), self._glow_widths / TABLE_SCALE
        glow = lamplight(*lamps, lighting, camera)
        air = sky(camera, lighting, tuple(inward[:3, 3]), 1 / TABLE_SCALE) + glow
        still = self._furnishings(table) + [Item(item.mesh, item.material, inward) for item in land]
        return Frame(camera, still, [], daylight=lighting.daylight(camera), sky=air)
