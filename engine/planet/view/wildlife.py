"""What drifts and flutters: clouds, birds, butterflies, fireflies and falling leaves."""

import math
from functools import cache

import numpy as np

from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.planet.view import models
from engine.planet.view.palettes import PALETTES
from engine.planet.view.plants import FOLIAGE
from engine.planet.view.props import SUNLIT
from engine.planet.world import Site, World
from engine.render import shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh
from engine.render.painting import light, mask, plane, rgb
from engine.render.space import pose, unit

CLOUDS, CLOUD_HEIGHT, WIND = 20, RADIUS + 14, 0.006
BUTTERFLIES, FLUTTER_RANGE = 70, 15.0
GULLS = 5
FLOCKS, FLOCK, SHY_RANGE, BARK_RANGE, FLIGHT_SECONDS, AWAY_SECONDS = 40, 3, 3.2, 12.0, 3.0, 40.0
PLUMAGE = ("4f8fe0", "e0603f", "e8b83a")
FIREFLIES, LEAVES = 5, 3  # About each butterfly's home, and under each tree.
# The right wings, as triangles of (outward, forward).
_BUTTERFLY = np.array([(0, 0), (0.2, 0.02), (0.15, 0.2), (0, 0), (0.1, -0.16), (0.17, -0.02)])
_GULL = np.array([(0, 0.25), (0, -0.22), (0.4, 0.14), (0.4, 0.14), (0.3, -0.04), (0.85, -0.12)])
_LEAF = np.array([(0, 0.13), (0, -0.13), (0.08, -0.02)])
_WINGS = Material(is_two_sided=True, is_sunlit=True)


def _fliers(
    homes: Array, ring: float, turn: Array, flap: Array, wing: Array, colors: Array
) -> Item:
    """Return creatures that circle `homes`, `turn` radians round with wings `flap` radians up."""
    up = unit(homes)
    east = unit(shapes.cross(up, np.array([0.3, 0.9, 0.2])))
    north, cosine, sine = shapes.cross(up, east), np.cos(turn)[:, None], np.sin(turn)[:, None]
    out, ahead = east * cosine + north * sine, north * cosine - east * sine
    centres = homes + ring * out + up * 0.25 * np.sin(2.3 * turn)[:, None]
    spread, lift = out * np.cos(flap)[:, None], up * np.sin(flap)[:, None]
    outward = np.stack([lift - spread, lift + spread], 1)[:, :, None] * wing[:, :1]
    points = centres[:, None, None] + outward + ahead[:, None, None] * wing[:, 1:]
    triangles = np.arange(points.size // 3).reshape(-1, 3)
    return Item(Mesh.of(points, triangles, up[:, None, None], color=colors[:, None, None]), _WINGS)


def _within(points: Array, centre: Array, reach: float) -> Array:
    offsets = points - centre
    return np.flatnonzero((offsets * offsets).sum(1) < reach * reach)


@cache
def _wings(code: str) -> Mesh:
    """Return a songbird's wings, raised."""
    corners = np.array([(0, 0, -0.1), (0, 0, 0.12), (-0.38, 0.25, 0.1), (0.38, 0.25, 0.1)])
    return Mesh.of(corners, np.array([(0, 1, 2), (0, 1, 3)]), color=(*rgb(code), 1))


@cache
def _firefly() -> Material:
    distance = np.hypot(*plane(48))
    return Material(mask(2.2 * np.exp(-6 * distance) * (1 - distance).clip(0)), is_translucent=True)


class Wildlife:
    def __init__(self, world: World) -> None:
        random, terrain = np.random.default_rng(world.seed), world.terrain
        self._clouds = unit(random.normal(size=(CLOUDS, 3)))
        self._sizes = random.uniform(0.8, 1.4, CLOUDS)
        places = [table.off(degrees, 6).place for table in world.tables for degrees in (130, 215)]
        places += [world.marks["meadow"].off(degrees, 7).place for degrees in range(0, 360, 45)]
        anywhere = unit(random.normal(size=(BUTTERFLIES, 3)))
        places += [place for place in anywhere if world.climate.beach < terrain.height(place) < 4]
        self._flowers = np.array([place * (terrain.surface(place) + 1.3) for place in places])
        palette = PALETTES[world.climate.name]
        self._colors = np.resize([(*rgb(code), 1) for code in palette.flowers], (len(places), 4))
        self._swarms = self._flowers[:, None] + random.normal(0, 1.3, (len(places), FIREFLIES, 3))
        spots = [Site(at, sphere.tangent(at[::-1], at)) for at in anywhere[:FLOCKS]]
        perches = [spot.off(130 * n, 0.8).turned(100 * n) for spot in spots for n in range(FLOCK)]
        self._birds = np.array(
            [
                sphere.frame(at.place, at.heading, terrain.surface(at.place))
                for at in perches
                if terrain.height(at.place) > 0.2 and not world.obstacles.touching(at.place, 0.6)
            ]
        ).reshape(-1, 4, 4)
        self._startled = np.full(len(self._birds), -np.inf)  # When each last took off.
        ramps = {"oak": palette.leaves, **FOLIAGE}
        trees = [prop for prop in world.props if prop.kind in ramps]
        self._trees = np.array([p.site.place * terrain.surface(p.site.place) for p in trees])
        self._leaf_colors = np.array([(*rgb(ramps[prop.kind][1]), 1) for prop in trees])
        self._roost = np.outer(RADIUS + np.linspace(10, 15, GULLS), world.marks["lighthouse"].place)

    def startle(self, place: Array, seconds: float, reach: float = BARK_RANGE) -> bool:
        """Put up the birds near a place, and return whether there were any."""
        is_near = sphere.distance(self._birds[:, :3, 1], place) < reach
        rising = is_near & (seconds - self._startled > AWAY_SECONDS)
        self._startled[rising] = seconds
        return bool(rising.any())

    def _songbirds(self, seconds: float, dog: Array) -> list[Item]:
        items = []
        for bird in _within(self._birds[:, :3, 3], dog, FLUTTER_RANGE + 5).tolist():
            flown, model = seconds - self._startled[bird], models.bird(PLUMAGE[bird % 3])
            if flown > AWAY_SECONDS:
                peck = pose(pitch=-40 * max(math.sin(3 * seconds + bird), 0) ** 6)
                items.append(Item(model, SUNLIT, self._birds[bird] @ peck))
            elif flown < FLIGHT_SECONDS:
                size = min(FLIGHT_SECONDS - flown, 1)
                place = self._birds[bird] @ pose((0, 2.6 * flown, -(flown**1.5) * 2.5), scale=size)
                wings = place @ pose((0, 0.22, 0), scale=(1, math.sin(40 * flown) + 1e-3, 1))
                items += [
                    Item(model, SUNLIT, place),
                    Item(_wings(PLUMAGE[bird % 3]), _WINGS, wings),
                ]
        return items

    def _falling_leaves(self, seconds: float, near: Array) -> Item:
        each = (near[:, None] * LEAVES + np.arange(LEAVES)).ravel()
        fallen, feet = (0.17 * seconds + 0.37 * each) % 1, self._trees[near].repeat(LEAVES, 0)
        homes = feet + unit(feet) * (3.4 - 3.7 * fallen[:, None])
        colors, flap = self._leaf_colors[near].repeat(LEAVES, 0), np.sin(4 * seconds + each)
        return _fliers(homes, 1.5, 2.4 * each + 2 * fallen, flap, _LEAF, colors)

    def _fireflies(self, seconds: float, near: Array, darkness: float, camera: Camera) -> Item:
        homes = self._swarms[near].reshape(-1, 3)
        glow = np.sin(1.5 * seconds + 9 * homes[:, 0]).clip(-0.3) + 0.3
        places = homes + 0.5 * np.sin(seconds * np.array([0.5, 0.7, 0.4]) + 5 * homes[:, ::-1])
        sparks = symbols.facing(places, 0.55 * glow * darkness, (0.9, 1, 0.35, 0.3), camera)
        return Item(sparks, _firefly())

    def items(self, seconds: float, camera: Camera, dog: Array, darkness: float) -> list[Item]:
        items = self._drifting(seconds, camera, dog, darkness)
        self.startle(sphere.normalised(dog), seconds, SHY_RANGE)
        items += self._songbirds(seconds, dog)
        if len(near := _within(self._trees.reshape(-1, 3), dog, 9)):
            items.append(self._falling_leaves(seconds, near))
        near = _within(self._flowers, dog, FLUTTER_RANGE)
        if len(near) and darkness >= 0.6:
            items.append(self._fireflies(seconds, near, darkness, camera))
        elif len(near):
            flap = 0.55 + 0.65 * np.sin(17 * seconds + near)
            homes, colors = self._flowers[near], self._colors[near]
            items.append(_fliers(homes, 1.1, 0.9 * seconds + near, flap, _BUTTERFLY, colors))
        if camera.may_see(self._roost[2:3], 6)[0]:
            gulls = np.arange(GULLS) * 1.9
            flap = 0.2 + 0.4 * np.sin(5 * seconds + gulls)
            white = np.ones((GULLS, 4))
            items.append(_fliers(self._roost, 5.0, 0.4 * seconds + gulls, flap, _GULL, white))
        return items

    def _drifting(self, seconds: float, camera: Camera, dog: Array, darkness: float) -> list[Item]:
        c, s = np.cos(WIND * seconds), np.sin(WIND * seconds)
        places = self._clouds @ np.array([[c, 0, s], [0, 1, 0], [-s, 0, c]])
        eye = camera.placement[:3, 3]
        offsets, sight = places * CLOUD_HEIGHT - dog, eye - dog
        misses = offsets - (offsets @ sight / (sight @ sight)).clip(0, 1)[:, None] * sight
        # A cloud that would hide the dog melts away.
        sizes = self._sizes * ((np.linalg.norm(misses, axis=1) - 4) / 4).clip(0, 1)
        is_seen = camera.may_see(places * CLOUD_HEIGHT, 4) & (places @ eye > -2) & (sizes > 0)
        cloud = _cloud(round(darkness * 8) / 8)
        pole, seen = np.array([0.0, 1, 0]), zip(places[is_seen], sizes[is_seen], strict=True)
        frames = (sphere.frame(up, sphere.tangent(pole, up), CLOUD_HEIGHT, s) for up, s in seen)
        return [Item(*cloud, frame) for frame in frames]


@cache
def _cloud(darkness: float) -> tuple[Mesh, Material]:
    tint = 1 - darkness * np.array([0.6, 0.56, 0.36, 0])
    return models.cloud().tinted(tint), Material(light=light(ambient=0.84, gloss=0, rim=0.1))
