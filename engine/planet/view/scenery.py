"""The whole planet as a picture: for a walk on it, and as the scenery behind a table."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from effects.easing import span
from engine.core.memo import Memo
from engine.core.scene_cache import scene_cache
from engine.match.ladder import Ladder
from engine.planet import sphere
from engine.planet.progress import Progress
from engine.planet.sphere import Array
from engine.planet.view import grain, landmarks, models, trophies
from engine.planet.view.follow import Viewpoint
from engine.planet.view.land import Land
from engine.planet.view.shadows import toward_sun
from engine.planet.view.sight import Bounds
from engine.planet.view.sky import Lighting, lamplight, lighting_at, sky, sweeping_beams
from engine.planet.world import BONES, DECK_RADIUS, TABLE_SCALE, Prop, World
from engine.render.camera import Camera
from engine.render.mesh import NOTHING, POSITION, Item, Material, Mesh, joined
from engine.render.renderer import Frame
from engine.render.space import apply, pose, unit
from engine.table import platform

if TYPE_CHECKING:
    from engine.table.scene import TableScene

LOW_PITCH = 35  # From higher than this, no tree can stand before a table.
SHEER_REACH = 9.0  # Shadows and foam farther from a table are slivers, which a draft does without.


@dataclass(frozen=True)
class Venue:
    """A venue is one of the tables, which the planet knows only by what the app tells it."""

    name: str
    title: str
    scene: Callable[[], "TableScene[Any]"]  # As it will be when the player sits down.
    sit: Callable[[], None]


def _moved(items: list[Item], place: Array) -> list[Item]:
    # A matrix that items share stays shared, so that it is loaded once.
    moved = {id(item.matrix): place.dot(item.matrix) for item in items}
    return [Item(item.mesh, item.material, moved[id(item.matrix)]) for item in items]


@scene_cache(maxsize=32)
def _around(mesh: Mesh, deck: tuple[float, ...], reach: float) -> Mesh:
    """Return the mesh, with a draft that leaves out what is under the deck, or out of its reach."""
    draft = mesh.draft or mesh
    away = np.linalg.norm(draft.vertices[:, POSITION] - deck, axis=1)[draft.triangles]
    is_kept = (away.max(1) > DECK_RADIUS) & (away.min(1) < reach)
    return mesh.with_draft(draft.part(is_kept) if is_kept.any() else NOTHING)


class Scenery:
    def __init__(
        self,
        world: World,
        progress: Progress,
        ladders: Sequence[Callable[[], Ladder]],
        *,
        has_gpu: bool = False,
    ) -> None:
        self.world, self.seconds = world, progress.seconds
        self.land, self.progress = Land(world, has_gpu=has_gpu), progress
        self.ladders = ladders  # For each of the first tables.
        self.is_lighthouse_lit = False
        self._memo: Memo[list[Item]] = Memo()
        self._backdrops: Memo[Frame] = Memo()
        frames = [world.table_frame(table) for table in range(len(world.tables))]
        self._inward, self._decks = np.linalg.inv(frames), np.array(frames)[:, :3, 3]
        self._deck_bounds = Bounds(self._decks, DECK_RADIUS + 0.9, rise=0.5)
        stands = {
            kind: [self.land.props.frame_of(prop) for prop in world.props if prop.kind == kind]
            @ pose((0, height, 0))
            for kind, height in landmarks.LAMP_HEIGHTS.items()
        }
        self._beacon, lanterns = stands["lighthouse"][0], stands["lantern"]
        self._lanterns = Item(joined(map(landmarks.lamp("lantern").moved, lanterns)), Material())
        self.lighthouse_lamp: Array = self._beacon[:3, 3]
        self._lamp_places = np.vstack([lanterns[:, :3, 3], self.lighthouse_lamp])

    def _lamps(self) -> list[Item]:
        glass = landmarks.lamp("lighthouse", is_lit=self.is_lighthouse_lit)
        return self._memo(
            "lamps", glass, lambda: [self._lanterns, Item(glass, Material(), self._beacon)]
        )

    @property
    def _glow_widths(self) -> Array:
        return np.append(np.full(len(self._lamp_places) - 1, 3.2), 13.0 * self.is_lighthouse_lit)

    def _glow(self, lighting: Lighting, camera: Camera) -> list[Item]:
        if not lighting.darkness:
            return []
        return lamplight(self._lamp_places, self._glow_widths, lighting, camera)

    def _beams(self) -> list[Item]:
        if not (self.is_lighthouse_lit and self.lighting.darkness):
            return []
        return [Item(*sweeping_beams(), self._beacon @ pose(yaw=24 * self.seconds))]

    @property
    def lighting(self) -> Lighting:
        return lighting_at(int(self.seconds))

    def _furnishings(self, table: int) -> list[Item]:
        """Return the deck, its trophies and the dog's bones, in the table's space."""
        if table >= len(self.ladders):
            return platform.boards()
        ladder, bones = self.ladders[table](), min(self.progress.bones, BONES)

        def arrange() -> list[Item]:
            pile = [models.bone().moved(platform.bone_place(number)) for number in range(bones)]
            items = platform.boards() + trophies.stand(ladder)
            return [*items, Item(joined(pile), trophies.polish())] if pile else items

        return self._memo(("furnishings", table), (ladder, bones), arrange)

    def placed_on_planet(self, name: str, table: int, items: list[Item]) -> list[Item]:
        """Return items from a table's space in the planet's, anew only when they have changed."""
        return self._memo(
            (name, table), items, lambda: _moved(items, self.world.table_frame(table))
        )

    def tables_in_sight(self, camera: Camera) -> list[int]:
        return self._deck_bounds.seen(self.land.culling_camera(camera))

    def frame(
        self, camera: Camera, venues: Sequence[Venue], faded: frozenset[Prop], moving: list[Item]
    ) -> Frame:
        still, lighting = [], self.lighting
        for table in self.tables_in_sight(camera):
            if table < len(venues):
                still += self.placed_on_planet("exhibit", table, venues[table].scene().exhibit)
            still += self.placed_on_planet("deck", table, self._furnishings(table))
        land, is_lit = self.land.picture(camera, faded, self.seconds), self.is_lighthouse_lit
        still += [*self._lamps(), *land.still]
        beams = self._memo("beams", (self.seconds, is_lit), self._beams)
        glow = self._memo("glow", (camera, lighting, is_lit), self._glow, lighting, camera)
        from_lanterns = min(math.dist(deck, camera.target) for deck in self._decks.tolist())
        sun = toward_sun(self.world, camera.ground[1::3])
        daylight = lighting.daylight(sun, camera, lamplit=span(from_lanterns, 9, 3))
        moving = [*land.moving, *moving, *beams, *land.ghosts]
        return Frame(camera, still, moving, daylight=daylight, sky=sky(camera, lighting) + glow)

    def seat_viewpoint(self, table: int, camera: Camera) -> Viewpoint:
        """Return a table's own camera in the planet's terms."""
        site, target = self.world.tables[table], apply(self.world.table_frame(table), camera.target)
        ahead = sphere.turned(site.heading, site.place, -np.radians(camera.yaw))
        distance = camera.distance * TABLE_SCALE
        return Viewpoint(target, site.place, ahead, distance, camera.pitch, camera.field_of_view)

    def backdrop(self, table: int, camera: Camera) -> Frame:
        """Return all that stands around a table, in the table's space."""
        view = table, camera, self.lighting
        key = view, self._furnishings(table), self.is_lighthouse_lit
        return self._backdrops("backdrop", key, self._surround, *view)

    def _surround(self, table: int, camera: Camera, lighting: Lighting) -> Frame:
        inward = self._inward[table]
        viewpoint = self.seat_viewpoint(table, camera)
        faded = frozenset[Prop]()
        if camera.pitch < LOW_PITCH:
            faded = self.land.in_the_way(viewpoint.eye, viewpoint.target)
        land = [*self._lamps(), *self.land.still_life(viewpoint.camera(camera.size), faded)]
        lamps = apply(inward, self._lamp_places), self._glow_widths / TABLE_SCALE
        glow = lamplight(*lamps, lighting, camera)
        air = sky(camera, lighting, tuple(inward[:3, 3]), 1 / TABLE_SCALE) + glow
        land, deck = _moved(land, inward), tuple(self._decks[table].tolist())
        for item in land:
            if item.material.is_translucent:
                item.mesh = _around(item.mesh, deck, SHEER_REACH)
            elif item.material in grain.materials():
                item.mesh = _around(item.mesh, deck, math.inf)
        still = self._furnishings(table) + land
        sun = unit(inward[:3, :3] @ toward_sun(self.world, viewpoint.up.tolist()))
        return Frame(camera, still, [], daylight=lighting.daylight(sun, camera, lamplit=1), sky=air)
