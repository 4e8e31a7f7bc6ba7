"""What drifts and flutters: clouds, birds, butterflies, fireflies and falling leaves."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.core.memo import Memo
from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.planet.view import models, sprites
from engine.planet.view.palettes import PALETTES
from engine.planet.view.plants import FOLIAGE
from engine.planet.view.props import SUNLIT
from engine.planet.view.sight import Bounds
from engine.planet.world import Site, World
from engine.render import shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import POSITION, Item, Material, Mesh, joined
from engine.render.painting import mask, plane, rgb
from engine.render.space import pose, unit

CLOUDS, CLOUD_HEIGHT, WIND_DEGREES = 14, RADIUS + 14, 0.35
BUTTERFLIES, GULLS, FLOCKS, FLOCK = 70, 5, 24, 3
FIREFLIES, LEAVES = 6, 3  # About each butterfly's home, and under each tree.
NEARBY, SHY_RANGE, BARK_RANGE = 13.0, 3.2, 12.0
FLIGHT_SECONDS, AWAY_SECONDS = 3.0, 40.0
CLEARANCE = 1.5  # How far above the middle of the dog a flier passes.
PLUMAGE = ("4f8fe0", "e0603f", "e8b83a")
DUSK = 0.6  # The darkness at which fireflies take over from butterflies.
_PUFF = shapes.quads(np.c_[(shapes.QUAD_UV - (0.5, 0.6)) * (5.6, -2.8), np.zeros(4)][None])
# Each shape of cloud is a few copies of one picture: how far right each is, its width and height.
_HEAPS = (
    [(0, 1, 1)],
    [(1.3, 0.7, 0.55), (-0.7, -0.8, 0.8)],
    [(0, -1.15, 0.65)],
    [(-0.5, 0.65, 1.05), (0.7, -0.75, 0.55)],
    [(-1.9, -0.35, 0.3), (0.8, 0.75, 0.7)],
)
_BOTH_WINGS = np.vstack([shapes.QUAD_UV, shapes.QUAD_UV])
_SIDES = np.repeat([(1, 1), (-1, 1)], 4, 0)


@dataclass(frozen=True)
class Flier:
    picture: str  # One of sprites.WINGS.
    size: tuple[float, float]  # Of a wing: outward, and from back to front.
    ring: float  # The radius of its circles.
    turning: float  # Radians a second.
    beating: float
    reach: float = NEARBY  # It is shown while the dog is this near.
    drop: float = 0.0  # How far it sinks in each half turn, before it starts again.


BUTTERFLY = Flier("butterfly", (0.23, 0.4), 1.1, 0.9, 17)
GULL = Flier("gull", (0.9, 0.9), 5, 0.4, 5, 4 * NEARBY)
LEAF = Flier("leaf", (0.1, 0.34), 1.5, 0.5, 4, 0.7 * NEARBY, drop=3.8)


class Flock(NamedTuple):
    """Fliers of one kind, each circling its own home."""

    kind: Flier
    homes: Array
    colors: list[str]


class Swarm:
    """Several flocks, moved together: numpy's time goes by the call, and not by the flier."""

    def __init__(self, *flocks: Flock) -> None:
        kinds = [flock.kind for flock in flocks for _ in flock.homes]
        self._homes = np.vstack([flock.homes.reshape(-1, 3) for flock in flocks])
        self._up = up = unit(self._homes)
        east = unit(shapes.cross(up, np.array([0.3, 0.9, 0.2])))
        self._axes = np.stack([east, shapes.cross(up, east), up], 1)
        sizes = np.array([kind.size for kind in kinds])[:, None]
        self._outlines = (_BOTH_WINGS - (0, 0.5)) * _SIDES * sizes
        rows = np.array([[(0, sprites.WINGS.index(kind.picture))] for kind in kinds])
        self._uv = (_BOTH_WINGS + rows) / (1, len(sprites.WINGS))
        self._traits = np.array([(k.ring, k.turning, k.beating, k.drop, k.reach) for k in kinds])
        self._colors = np.vstack(
            [
                np.resize([(*rgb(code), 1) for code in colors], (len(homes), 1, 4))
                for _, homes, colors in flocks
            ]
        )
        ring, _, _, drop, reach = self._traits.T
        self._bounds, self._nearness = (
            Bounds(self._homes, ring + drop / 2 + 0.5),
            np.cos(reach / RADIUS),
        )
        self._shown: Memo[list[int]] = Memo()
        self._flight: Memo[Callable[[float, Array], Mesh]] = Memo()

    def items(self, seconds: float, camera: Camera, dog: Array, *, apart: bool) -> list[Item]:
        if not (shown := self._shown("shown", (camera,), self._in_sight, camera, dog)):
            return []
        flight = self._flight("flight", shown, self._flying, shown)
        crowd = Item(flight(seconds, dog), sprites.wings())
        return _one_by_one(crowd, len(shown)) if apart else [crowd]

    def _in_sight(self, camera: Camera, dog: Array) -> list[int]:
        is_near = self._up.dot(sphere.normalised(dog)) > self._nearness
        return (is_near & self._bounds.are_seen(camera)).nonzero()[0].tolist()

    def _flying(self, shown: list[int]) -> Callable[[float, Array], Mesh]:
        """Return what gives the mesh of these fliers at any time, as they rise over the dog."""
        each = np.array(shown)
        axes, homes, traits = self._axes[each], self._homes[each, None], self._traits[each].tolist()
        outward, forward = self._outlines[each].transpose(2, 0, 1)
        terms = np.array([outward, forward, abs(outward), 1 + 0 * outward]).transpose(1, 2, 0)
        triangles = np.arange(outward.size).reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
        places = homes + 0 * terms[..., :3]
        at_home = Mesh.of(places, triangles, axes[:, 2:], self._uv[each], self._colors[each])

        def mesh(seconds: float, dog: Array) -> Mesh:
            weights: list[float] = []  # How far east, north and up each of the terms moves a point.
            dogs = (axes * (dog - homes)).sum(2).tolist()  # As seen from each home.
            for n, trait, (x, y, z) in zip(shown, traits, dogs, strict=True):
                ring, turning, beating, drop, _ = trait
                turn, flap = (
                    turning * seconds + 2.3 * n,
                    0.4 + 0.6 * math.sin(beating * seconds + n),
                )
                east, north, spread = math.cos(turn), math.sin(turn), math.cos(flap)
                height = 0.25 * math.sin(2.3 * turn) - drop * (turn / math.pi % 1)
                gap = math.hypot(ring * east - x, ring * north - y)
                height = max(height, z + CLEARANCE - 0.4 * gap * gap)
                weights += (spread * east, spread * north, 0.0, -north, east, 0.0)
                weights += (0.0, 0.0, math.sin(flap), ring * east, ring * north, height)
            vertices = at_home.vertices.copy()
            vertices[:, POSITION] += (terms @ np.array(weights).reshape(-1, 4, 3) @ axes).reshape(
                -1, 3
            )
            return Mesh(vertices, at_home.triangles)

        return mesh


def _one_by_one(crowd: Item, count: int) -> list[Item]:
    """Return each of a crowd of like things as an item, so that little is redrawn as it moves."""
    triangles = crowd.mesh.triangles[: len(crowd.mesh.triangles) // count]
    return [
        Item(Mesh(own, triangles), crowd.material) for own in np.split(crowd.mesh.vertices, count)
    ]


def _is_within(places: Array, place: Array, reach: float) -> Array:
    return places.dot(place) > math.cos(reach / RADIUS)


@cache
def _firefly() -> Material:
    distance = np.hypot(*plane(48))
    return Material(mask(2.2 * np.exp(-6 * distance) * (1 - distance).clip(0)), is_translucent=True)


@cache
def _cloud(shape: int) -> Mesh:
    return joined(
        _PUFF.moved(pose((x, height - 1, 0), scale=(width, height, 1)))
        for x, width, height in _HEAPS[shape]
    )


def _perches(world: World, places: Array) -> Array:
    """Return where songbirds stand: a flock at each of `places` that is dry and free."""
    spots = [Site(place, sphere.tangent(place[::-1], place)) for place in places]
    sites = [spot.off(130 * n, 0.8).turned(100 * n) for spot in spots for n in range(FLOCK)]
    frames = [
        sphere.frame(site.place, site.heading, world.terrain.surface(site.place))
        for site in sites
        if world.terrain.height(site.place) > 0.1 and not world.obstacles.touching(site.place, 0.6)
    ]
    return np.reshape(frames, (-1, 4, 4))


class Wildlife:
    def __init__(self, world: World) -> None:
        random, terrain = np.random.default_rng(world.seed), world.terrain
        palette = PALETTES[world.climate.name]
        self._clouds = CLOUD_HEIGHT * unit(random.normal(size=(CLOUDS, 3)))
        anywhere = unit(random.normal(size=(BUTTERFLIES, 3)))
        places = [table.off(degrees, 6).place for table in world.tables for degrees in (130, 215)]
        places += [world.marks["meadow"].off(degrees, 7).place for degrees in range(0, 360, 45)]
        places = [at for at in (*places, *anywhere) if world.cover_at(at) in ("grass", "path")]
        flowers = np.array([place * (terrain.surface(place) + 1.3) for place in places])
        butterflies = Flock(BUTTERFLY, flowers, list(palette.flowers))
        self._fireflies = flowers.repeat(FIREFLIES, 0) + random.normal(
            0, 1.3, (len(places) * FIREFLIES, 3)
        )
        ramps = {"oak": palette.leaves, **FOLIAGE}
        trees = [prop for prop in world.props if prop.kind in ramps for _ in range(LEAVES)]
        crowns = np.array(
            [tree.site.place * (terrain.surface(tree.site.place) + 3.4) for tree in trees]
        )
        leaves = Flock(LEAF, crowns, [ramps[tree.kind][1] for tree in trees])
        roost = np.outer(RADIUS + np.linspace(10, 15, GULLS), world.marks["lighthouse"].place)
        self._by_day = Swarm(leaves, butterflies, Flock(GULL, roost, ["ffffff"]))
        self._by_night = Swarm(leaves)
        self._clouds_seen: Memo[list[int]] = Memo()
        by_tables = [table.off(-115, 6.5).place for table in world.tables]
        self._birds = _perches(world, np.vstack([by_tables, anywhere[:FLOCKS]]))
        self._bird_bounds = Bounds(self._birds[:, :3, 3], 1.3)
        self._bird_places = self._birds[:, :3, 1].copy()
        self._startled = [-math.inf] * len(self._birds)  # When each last took off.
        self._escapes = self._birds.copy()  # Each turned away from what startled it.
        self._camera: Camera | None = None  # The last. While it rests, fliers are drawn apart.
        self._standing = cache(self._stand)

    def _stand(self, bird: int, *, is_pecking: bool) -> Item:
        place = self._birds[bird] @ pose(pitch=-40 if is_pecking else 0)
        return Item(models.bird(PLUMAGE[bird % len(PLUMAGE)]), SUNLIT, place)

    def startle(self, place: Array, seconds: float, reach: float = BARK_RANGE) -> bool:
        """Put up the birds near a place, and return whether there were any."""
        near = _is_within(self._bird_places, place, reach).nonzero()[0].tolist()
        rising = [bird for bird in near if self._startled[bird] < seconds - AWAY_SECONDS]
        for bird in rising:
            up, radius = self._bird_places[bird], math.hypot(*self._birds[bird, :3, 3])
            away = sphere.tangent(up - place + 1e-3 * self._birds[bird, :3, 0], up)
            self._startled[bird], self._escapes[bird] = seconds, sphere.frame(up, away, radius)
        return len(rising) > 0

    def creatures(
        self, seconds: float, camera: Camera, culling: Camera, dog: Array, darkness: float
    ) -> list[Item]:
        """Return those that `culling`, a camera very like this one, may see."""
        apart, self._camera = camera == self._camera, camera
        swarm = self._by_day if darkness < DUSK else self._by_night
        items = self._songbirds(seconds, culling) + swarm.items(seconds, culling, dog, apart=apart)
        if darkness < DUSK:
            return items
        return items + self._glimmering(seconds, camera, sphere.normalised(dog), darkness, apart)

    def _songbirds(self, seconds: float, camera: Camera) -> list[Item]:
        items, seen = [], self._bird_bounds.seen(camera)
        for bird in seen:
            flown, plumage = seconds - self._startled[bird], PLUMAGE[bird % len(PLUMAGE)]
            if flown > AWAY_SECONDS:
                items.append(self._standing(bird, is_pecking=(seconds + 0.37 * bird) % 1.7 < 0.2))
            elif flown < FLIGHT_SECONDS:
                size = min(FLIGHT_SECONDS - flown, 1)
                way = 0, 2.6 * flown, -(flown**1.5) * 2.5
                place = self._escapes[bird] @ pose(way, scale=size)
                wings = place @ pose((0, 0.22, 0), scale=(1, math.sin(40 * flown) + 1e-3, 1))
                items += [
                    Item(models.bird(plumage), SUNLIT, place),
                    Item(models.wings(plumage), SUNLIT, wings),
                ]
        return items

    def _glimmering(
        self, seconds: float, camera: Camera, dog: Array, darkness: float, apart: bool
    ) -> list[Item]:
        homes = self._fireflies[_is_within(unit(self._fireflies), dog, NEARBY)]
        glow = np.sin(1.5 * seconds + 9 * homes[:, 0]) + 0.3
        is_shown = (glow > 0) & camera.may_see(homes, 1)
        if not is_shown.any():
            return []
        homes, glow = homes[is_shown], glow[is_shown]
        places = homes + 0.5 * np.sin(seconds * np.array([0.5, 0.7, 0.4]) + 5 * homes[:, ::-1])
        sparks = symbols.facing(places, 0.7 * glow * darkness, (0.8, 1, 0.2, 0.3), camera)
        crowd = Item(sparks, _firefly())
        return _one_by_one(crowd, len(homes)) if apart else [crowd]

    def clouds(
        self, seconds: float, camera: Camera, culling: Camera, dog: Array, darkness: float
    ) -> list[Item]:
        """Return the clouds, each upright to the planet and turned to face the eye."""
        centres = self._clouds.dot(pose(yaw=WIND_DEGREES * seconds)[:3, :3])
        key, eye, subject = (culling, int(seconds)), camera.axes[3], dog.tolist()
        reach, items = math.dist(eye, subject), []
        for n in self._clouds_seen("seen", key, _clouds_in_sight, centres, culling):
            centre, size = centres[n].tolist(), 0.9 + 0.7 * n / CLOUDS
            to_dog, to_eye = math.dist(centre, subject), math.dist(centre, eye)
            along = (to_dog**2 - to_eye**2 + reach**2) / (2 * reach)
            miss = to_eye if along > reach else math.sqrt(max(to_dog**2 - along**2, 0))
            if along > 0 and miss < 8:  # A cloud that would hide the dog melts away.
                if miss <= 4:
                    continue
                size *= miss / 4 - 1
            away = (centres[n] - eye) / to_eye
            frame = sphere.frame(sphere.tangent(centres[n], away), away, 0, size)
            frame[:3, 3] = centre
            paint = sprites.cloud(round(darkness * 16) / 16)
            items.append(Item(_cloud(n % len(_HEAPS)), paint, frame))
        return items


def _clouds_in_sight(centres: Array, camera: Camera) -> list[int]:
    """Return their numbers, the farthest first."""
    nearness = centres.dot(camera.placement[:3, 3])
    seen = (camera.may_see(centres, 6) & (nearness > 100)).nonzero()[0]
    return seen[nearness[seen].argsort()].tolist()
