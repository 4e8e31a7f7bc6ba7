"""The planet's ground, sea and props. Only what is in sight is made or drawn."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from effects.easing import span
from engine.core.memo import Memo
from engine.planet import sphere
from engine.planet.sphere import RADIUS
from engine.planet.view import grain, landmarks, prop_grain, surf, tufts
from engine.planet.view.ground import MIDDLES, Ground, Patch
from engine.planet.view.modelling import trimmed
from engine.planet.view.palettes import PALETTES
from engine.planet.view.props import SWAYING, Props, ghost, swayed
from engine.planet.view.shadows import Shadows
from engine.planet.view.sight import Bounds
from engine.planet.world import Prop, World
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, joined
from engine.render.space import pose

KEPT_PATCHES = 40  # Or all that are in sight, if those are more. Each takes 0.4 MB.
SHADOW_REACH = 9.0  # From a patch's middle to the foot of a prop, which its height adds to.
PATCH_REACH = 12.0  # Farther than any of a patch is from its middle.
FADE_SECONDS = 0.2
BUILDINGS = {"pyramid": 0.3, "lighthouse": 0.3, "windmill": 0.3}  # How much of each stays, faded.
_TURN_SLACK, _MOVE_SLACK = 0.03, 0.7  # By which a camera may turn and move unnoticed.
_FOLIAGE = Material(is_sunlit=True, is_two_sided=True)


@dataclass(frozen=True)
class Detail:
    tufts: int  # Spots to try on each patch.
    tuft_range: float
    breeze_range: float
    breeze_frame: float  # The seconds between two pictures of what the wind moves.
    idle_frame: float  # And of anything, while the player does nothing.
    lull_after: float  # The idle seconds after which the wind, the sea and the hour stand still.


SOFTWARE, GPU = Detail(400, 23, 9, 1 / 10, 1 / 12, 3), Detail(1100, 40, 24, 1 / 240, 1 / 30, 45)


@dataclass
class Picture:
    still: list[Item] = field(default_factory=list)
    moving: list[Item] = field(default_factory=list)
    ghosts: list[Item] = field(default_factory=list)  # To be drawn after all that they veil.


@dataclass(frozen=True)
class _Sight:
    camera: Camera
    ground: list[Item]
    waves: list[Mesh]
    props: dict[Prop, Item]
    feet: list[list[float]]  # Where each of them stands.

    def serves(self, camera: Camera) -> bool:
        """Return whether the camera is so near to this one that it can see nothing more."""
        mine = self.camera
        if (camera.size, camera.field_of_view) != (mine.size, mine.field_of_view):
            return False
        right, up, _, eye = map(math.dist, camera.axes, mine.axes)
        return right < _TURN_SLACK and up < _TURN_SLACK and eye < _MOVE_SLACK


class _Plot:
    """All that is drawn on one patch of ground."""

    def __init__(
        self, world: World, patch: Patch, props: Props, own: list[Prop], detail: Detail
    ) -> None:
        self._world, self._patch, self._detail = world, patch, detail
        near = sphere.distance(props.places, MIDDLES[patch.number]) < SHADOW_REACH + props.heights
        cast = (props.shadow_of(props.all[index]) for index in np.flatnonzero(near))
        self._shadows = Shadows(patch, PALETTES[world.climate.name].shade, cast)
        self.skin = patch.meshes()
        self.shade, self.surf = self._shadows.items(), surf.mesh(patch)
        feet = [part for prop in own for part in props.foot_of(prop)]
        self.feet = [trimmed(joined(feet))] if feet else []
        self._tufts: Memo[list[Mesh]] = Memo()

    def tufts(self, holes: list[list[float]]) -> list[Mesh]:
        middle = self._patch.points[len(self._patch.points) // 2].tolist()
        near = [hole for hole in holes if math.dist(hole, middle) < PATCH_REACH]
        return self._tufts("tufts", near, self._strew, near)

    def _strew(self, holes: list[list[float]]) -> list[Mesh]:
        strewn = tufts.strew(self._world, self._patch, self._shadows, self._detail.tufts, holes)
        return [joined(strewn)] if strewn else []


class Land:
    def __init__(self, world: World, *, has_gpu: bool = False) -> None:
        self.world, self.detail = world, GPU if has_gpu else SOFTWARE
        self._ground, self.props = Ground(world), Props(world, has_gpu=has_gpu)
        self._probes = Bounds(self._ground.probes.reshape(-1, 3), 2.9)
        self.in_the_way = self.props.in_the_way
        self._rooted: defaultdict[int, list[Prop]] = defaultdict(list)
        patches = (self.props.places @ MIDDLES.T).argmax(1).tolist()
        for prop, patch in zip(self.props.all, patches, strict=True):
            self._rooted[patch].append(prop)
        self._plots: dict[int, _Plot] = {}  # The one that was used last comes last.
        self._joined = Memo[tuple[list[Item], list[Mesh]]]()
        self._opacities: dict[Prop, float] = {}
        self._faded_at: float | None = None
        self._sight: _Sight | None = None
        self._holes: list[list[float]] = []
        self._is_bare = False
        self._served: Camera | None = None
        self._memo: Memo[list[Item]] = Memo()

    def uproot(self, holes: list[list[float]]) -> None:
        """Keep grass and flowers away from these points."""
        if holes != self._holes:
            self._holes, self._sight = holes, None

    def hurry(self, is_hurried: bool) -> None:
        """Leave out grass, shadows and surf while hurried, unless they have been shown before."""
        if (is_bare := is_hurried and not self._plots) != self._is_bare:
            self._is_bare, self._sight = is_bare, None

    def _plot(self, number: int) -> _Plot:
        plot = self._plots.pop(number, None)
        self._plots[number] = plot or self._make_plot(number)
        return self._plots[number]

    def _make_plot(self, number: int) -> _Plot:
        patch = self._ground.patch(number)
        return _Plot(self.world, patch, self.props, self._rooted[number], self.detail)

    @cached_property
    def _court(self) -> Item:
        return Item(landmarks.court(self.world), prop_grain.material())

    def _join_plots(self, numbers: list[int]) -> tuple[list[Item], list[Mesh]]:
        """Return these patches, and their surf, in few pieces: Python's time goes by the item."""
        plots = [self._plot(number) for number in numbers]
        self._plots = dict(list(self._plots.items())[-max(KEPT_PATCHES, len(plots)) :])
        feet = [mesh for plot in plots for mesh in plot.feet]
        waves = [plot.surf for plot in plots if plot.surf]
        has_court = (MIDDLES[numbers] @ self.world.marks["court"].place > 0.92).any()
        ground = [
            *([self._court] if has_court else []),
            *([Item(joined(feet), prop_grain.material())] if feet else []),
            *_skin(plot.skin for plot in plots),
            *(item for plot in plots for item in plot.shade),
        ]
        return ground, [joined(waves)] if waves else []

    def _join_tufts(self, numbers: list[int]) -> list[Item]:
        strewn = [mesh for number in numbers for mesh in self._plot(number).tufts(self._holes)]
        return [Item(joined(strewn), _FOLIAGE)] if strewn else []

    def _look(self, camera: Camera) -> _Sight:
        if self._sight and (camera is self._served or self._sight.serves(camera)):
            self._served = camera
            return self._sight
        seen = np.flatnonzero(self._probes.are_seen(camera).reshape(len(MIDDLES), -1).any(1))
        distances = np.linalg.norm(RADIUS * MIDDLES[seen] - camera.placement[:3, 3], axis=1)
        nearest = seen[distances.argsort()].tolist() or [0]
        if self._is_bare:
            ground, waves = _skin(self._ground.patch(n).meshes() for n in nearest), list[Mesh]()
        else:
            near = seen[distances < self.detail.tuft_range].tolist()
            strewn = self._memo("tufts", (near, self._holes), self._join_tufts, near)
            ground, waves = self._joined("plots", set(nearest), self._join_plots, nearest)
            ground = strewn + ground
        props = self.props.in_sight(camera)
        feet = [item.matrix[:3, 3].tolist() for item in props.values()]
        self._sight, self._served = _Sight(camera, ground, waves, props, feet), camera
        return self._sight

    def culling_camera(self, camera: Camera) -> Camera:
        """Return a recent camera that sees much the same, so that its findings can be kept."""
        return self._look(camera).camera

    def _fade(self, faded: frozenset[Prop], seconds: float) -> dict[Prop, float]:
        """Return how opaque each prop is that is fading out, or in again."""
        step = 1 if self._faded_at is None else abs(seconds - self._faded_at) / FADE_SECONDS
        opacities = {prop: was + step for prop, was in self._opacities.items() if was + step < 1}
        for prop in faded:
            opacities[prop] = max(self._opacities.get(prop, 1) - step, BUILDINGS.get(prop.kind, 0))
        self._opacities, self._faded_at = opacities, seconds
        return opacities

    def still_life(self, camera: Camera, hidden: frozenset[Prop]) -> list[Item]:
        """Return the land in sight, with nothing moving and without the `hidden` props."""
        sight = self._look(camera)
        shown = {prop: item for prop, item in sight.props.items() if prop not in hidden}
        sails = next((_sails(shown[prop], 1) for prop in shown if prop.kind == "windmill"), [])
        return [*shown.values(), *sails, *sight.ground, *surf.items(sight.waves, 0)]

    def picture(self, camera: Camera, faded: frozenset[Prop], seconds: float) -> Picture:
        """Return the land in sight, with `faded` props on their way out for the dog to be seen."""
        sight, opacities, picture = self._look(camera), self._fade(faded, seconds), Picture()
        beat, focus = seconds - seconds % self.detail.breeze_frame, camera.target
        reach = self.detail.breeze_range
        for (prop, item), foot in zip(sight.props.items(), sight.feet, strict=True):
            if prop in opacities:
                picture.ghosts += self._memo(
                    prop, (item, opacities[prop]), ghost, item, opacities[prop]
                )
            elif prop.kind in SWAYING and (distance := math.dist(foot, focus)) < reach:
                strength = span(distance, reach, 0.7 * reach)
                picture.moving += self._memo(prop, (item, beat), swayed, prop, item, beat, strength)
            else:
                picture.still.append(item)
                if prop.kind == "windmill":
                    picture.moving += self._memo("sails", seconds, _sails, item, seconds)
        picture.still += sight.ground
        picture.ghosts.reverse()
        picture.moving += self._memo("surf", (sight.waves, beat), surf.items, sight.waves, beat)
        return picture


def _skin(patches: Iterable[tuple[Mesh, Mesh]]) -> list[Item]:
    """Return the ground as two items at most, from each patch's plain part and its edges."""
    plain, edges = map(joined, zip(*patches, strict=True))
    edges = edges.with_draft(Mesh(edges.vertices, edges.triangles[::-1].copy()))
    skin = zip((plain, edges), grain.materials(), strict=True)
    return [Item(mesh, material) for mesh, material in skin if len(mesh.triangles)]


def _sails(windmill: Item, seconds: float) -> list[Item]:
    hub = windmill.matrix @ pose(landmarks.HUB, roll=-20 * seconds)
    return [Item(landmarks.sails(), prop_grain.material(), hub)]
