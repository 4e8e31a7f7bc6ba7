"""The hunt for bones: the scent trail, the digging, and the find."""

import math
from collections import deque

import numpy as np

from effects.easing import hump, smoothstep, span
from engine.core.memo import Memo
from engine.core.translation import N_, _
from engine.planet import sphere
from engine.planet.progress import Progress
from engine.planet.sphere import Array
from engine.planet.view import models
from engine.planet.view.palettes import Ramp
from engine.planet.view.props import SUNLIT
from engine.planet.walking import Walker
from engine.planet.world import BONES, World
from engine.render import painting, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, joined
from engine.render.space import pose, unit

SCENT_SECONDS, DIG_SECONDS, SHOW_SECONDS = 7.0, 1.5, 1.8
DIGGING_RANGE, STRONG_SCENT = 1.7, 45.0
FIND_RANGE = 6.0  # A bone lies there, with its puzzle, until the dog has strayed this far.
NEAR_MISS = 6.0  # An empty hole so near a bone lets out its scent.
NOSE_REACH, EMPTY_HOLES = 0.9, 4
PLUME = 9  # Sparkles.
_GLINT = (1.1, (1, 0.36, 0.5, 1)), (0.7, (1, 0.97, 0.85, 1))  # White alone is lost on snow.
_SCENTS = (  # By strength, then clockwise from ahead.
    N_("A strong scent, away from the camera."),
    N_("A strong scent, to the right."),
    N_("A strong scent, toward the camera."),
    N_("A strong scent, to the left."),
    N_("A clear scent, away from the camera."),
    N_("A clear scent, to the right."),
    N_("A clear scent, toward the camera."),
    N_("A clear scent, to the left."),
    N_("A faint scent, away from the camera."),
    N_("A faint scent, to the right."),
    N_("A faint scent, toward the camera."),
    N_("A faint scent, to the left."),
)
# How far aside, up and back each clod flies.
_SOIL = np.random.default_rng(4).uniform((-1.2, 0.3, 1.4), (1.2, 1.2, 3.0), (30, 3))


def _spoil(cover: str) -> Ramp:
    """Return the colours of what digging throws up."""
    pale = {
        "sand": ("c39455", "ebc585"),
        "snow": ("c3d4f8", "ffffff"),
        "water": ("a8e4f4", "f0fcff"),
    }
    return pale.get(cover, ("654226", "96693f"))


def _hole(cover: str, frame: Array) -> Item:
    return Item(models.hole(_spoil(cover)), SUNLIT, frame)


def scent_length(distance: float) -> float:
    """Return the trail's length, which grows as the bone nears until it reaches all the way."""
    return min(distance, 2 + 9 * (1 - span(distance, 8, STRONG_SCENT)))


class BoneHunt:
    def __init__(self, world: World, progress: Progress, walker: Walker) -> None:
        self._world, self._progress, self._walker = world, progress, walker
        self.buried = [number for number in range(BONES) if not progress.has_bone(number)]
        self._bones = np.array(world.bones)
        self._memo: Memo[list[Item]] = Memo()
        self._sniffed = self._dug = math.inf  # Seconds ago.
        self._hole, self._has_found = np.identity(4), False
        self._cover = "grass"  # At the last hole.
        self._bone_hole: Array | None = None  # The last that held a bone.
        dug = (bone for number, bone in enumerate(world.bones) if number not in self.buried)
        self._holes = [_hole(world.cover_at(at), self._on_slope(at, at[::-1])) for at in dug]
        self._empty_holes: deque[Item] = deque(maxlen=EMPTY_HOLES)

    def _on_slope(self, place: Array, way: Array) -> Array:
        """Return the transform of a hole that lies flat on the ground there."""
        terrain, ahead = self._world.terrain, sphere.tangent(way, place)
        up = terrain.normal(place, ahead, 0.5)
        frame = sphere.frame(up, sphere.tangent(ahead, up), 0)
        frame[:3, 3] = place * terrain.surface(place)
        return frame

    def _nearest(self) -> tuple[int, float] | None:
        if not self.buried:
            return None
        nearness = self._bones.dot(self._walker.place).tolist()
        number = max(self.buried, key=nearness.__getitem__)
        return number, sphere.distance(self._bones[number], self._walker.place)

    @property
    def hole_places(self) -> list[list[float]]:
        """Where the holes are, with that which is being dug."""
        frames = [hole.matrix for hole in (*self._holes, *self._empty_holes)]
        frames += [self._hole] if self.is_digging else []
        return [frame[:3, 3].tolist() for frame in frames]

    @property
    def is_over_bone(self) -> bool:
        nearest = self._nearest()
        return nearest is not None and nearest[1] < DIGGING_RANGE

    @property
    def scent_text(self) -> str:
        """Return a sentence on the scent, since a hill can hide its trail, or else ""."""
        if self._sniffed >= SCENT_SECONDS or not (nearest := self._nearest()):
            return ""
        dog, (number, distance) = self._walker, nearest
        bearing = sphere.bearing(self._world.bones[number], dog.ahead, dog.place)
        faintness = 0 if distance < 10 else 1 if distance < 25 else 2
        return _(_SCENTS[4 * faintness + round(4 * bearing / math.tau) % 4])

    @property
    def is_digging(self) -> bool:
        return self._dug < DIG_SECONDS

    @property
    def is_by_its_find(self) -> bool:
        if self._bone_hole is None or (self.is_digging and self._has_found):
            return False
        return bool(sphere.distance(self._walker.place, unit(self._bone_hole[:3, 3])) < FIND_RANGE)

    @property
    def has_dug_in_vain(self) -> bool:
        return not self._has_found and 0 < self._dug - DIG_SECONDS < 3

    @property
    def is_showing(self) -> bool:
        return self._sniffed < SCENT_SECONDS or self._dug < DIG_SECONDS + SHOW_SECONDS

    def sniff(self) -> None:
        self._sniffed = 0.0

    def dig(self) -> None:
        """Start digging. A bone here is saved as found at once, and the animation only shows it."""
        walker, nearest = self._walker, self._nearest()
        self._dug, self._sniffed, self._has_found = 0.0, math.inf, self.is_over_bone
        place = sphere.advanced(
            walker.place, walker.heading, NOSE_REACH, walker.terrain.surface(walker.place)
        )
        self._hole, self._cover = self._on_slope(place, walker.heading), self._world.cover_at(place)
        if nearest and self._has_found:
            self._bone_hole = self._hole
            self.buried.remove(nearest[0])
            self._progress.add_bone(nearest[0])

    def update(self, seconds: float) -> bool:
        """Return whether a bone has just come to light."""
        was_digging = self.is_digging
        self._sniffed, self._dug = self._sniffed + seconds, self._dug + seconds
        if not was_digging or self.is_digging:
            return False
        holes = self._holes if self._has_found else self._empty_holes
        holes.extend(self._dug_hole(self._hole))
        if not self._has_found and (nearest := self._nearest()) and nearest[1] < NEAR_MISS:
            self.sniff()
        return self._has_found

    @property
    def count(self) -> int:
        return BONES - len(self.buried) - (self.is_digging and self._has_found)

    def items(self, camera: Camera) -> list[Item]:
        items = [*self._holes, *self._empty_holes]
        if self._sniffed < SCENT_SECONDS and (nearest := self._nearest()):
            items.append(self._trail(self._world.bones[nearest[0]], nearest[1], camera))
        if self.is_digging:
            items += self._digging()
        if self.is_by_its_find:
            alpha = span(self._dug - DIG_SECONDS, 0, SHOW_SECONDS) if self._has_found else 1.0
            items += self._memo("find", (alpha, camera), self._tossed_bone, alpha, camera)
        return items

    def _dug_hole(self, frame: Array) -> list[Item]:
        return [] if self._cover == "water" else [_hole(self._cover, frame)]

    def _digging(self) -> list[Item]:
        """Return the growing hole, and the soil that the paws fling back."""
        flight = (2.2 * self._dug + np.linspace(0, 1, len(_SOIL)))[:, None] % 1
        arcs = _SOIL * np.hstack([flight, 4 * flight * (1 - flight), flight])
        sizes = (0.035 + 0.055 * _SOIL[:, 1]) * span(self._dug, 0.1, 0.3)
        sizes *= np.minimum(4 * (1 - flight[:, 0]), 1)  # Each crumbles away as it lands.
        axes = np.array(
            [pose(yaw=83 * n, pitch=500 * self._dug)[:3, :3] for n in range(len(_SOIL))]
        )
        soil = models.clod(_spoil(self._cover)).scattered(arcs, axes * sizes[:, None, None])
        grown = self._hole @ pose(scale=0.3 + 0.7 * span(self._dug, 0, 0.7 * DIG_SECONDS))
        return [*self._dug_hole(grown), Item(soil, SUNLIT, self._hole)]

    def _tossed_bone(self, alpha: float, camera: Camera) -> list[Item]:
        toss = pose((0, 0.35 + 3 * hump(alpha), 0), yaw=25, roll=360 * alpha, scale=1.5)
        place = self._bone_hole @ toss
        shine = symbols.facing(place[:3, 3], 4 * hump(alpha), (1, 0.85, 0.4, 0.4), camera)
        return [
            Item(models.bone(), Material(light=painting.light(ambient=0.8)), place),
            Item(shine, Material(painting.halo(), is_translucent=True)),
        ]

    def _trail(self, bone: Array, distance: float, camera: Camera) -> Item:
        dog, length = self._walker.place, max(scent_length(distance), 0.1)
        way = sphere.tangent(bone, dog)
        along = (np.arange(int(2 * length) + 2) - 3 * self._sniffed % 1 + 1) / 2
        along = np.minimum(along, length)
        weave = 0.3 * np.sin(1.7 * along + 2 * self._sniffed) * np.minimum(length - along, 1)
        angles = (along / sphere.RADIUS)[:, None]
        aside = sphere.right_of(way, dog) * weave[:, None] / sphere.RADIUS
        places = dog * np.cos(angles) + way * np.sin(angles) + aside
        heights = 0.9 + 0.25 * np.sin(2.3 * along - 3 * self._sniffed)
        surface = self._world.terrain.surface
        points = places * ([surface(place) for place in places] + heights)[:, None]
        if length >= distance:  # It rises where the bone lies.
            rising = (np.arange(PLUME) + 3 * self._sniffed % 1) * 0.4
            points = np.vstack([points, np.outer(surface(bone) + rising, bone)])
            along = np.append(along, 2 + rising)
        strength = min(SCENT_SECONDS - self._sniffed, 3 * self._sniffed, 1)
        widths = (0.4 + 0.3 * (1 - span(distance, 0, STRONG_SCENT))) * strength
        growth = smoothstep(0.7, 1.6, along)  # It begins ahead of the nose.
        twinkle = 1 + 0.3 * np.sin(4 * along + 6 * self._sniffed)
        sizes = widths * growth * twinkle
        glints = joined(symbols.facing(points, sizes * n, color, camera) for n, color in _GLINT)
        return Item(glints, Material(symbols.shape("sparkle"), is_translucent=True))
