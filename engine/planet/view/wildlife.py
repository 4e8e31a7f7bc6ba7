"""What drifts and flutters: clouds, gulls and butterflies, each a function of time."""

from functools import cache

import numpy as np

from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.planet.view import models
from engine.planet.world import World
from engine.render import shapes
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh
from engine.render.painting import light, rgb
from engine.render.space import unit

CLOUDS, CLOUD_HEIGHT, WIND = 20, RADIUS + 10.5, 0.006
BUTTERFLIES, FLUTTER_RANGE = 70, 15.0
GULLS = 5
# The right wings, as triangles of (outward, forward).
_BUTTERFLY = np.array([(0, 0), (0.2, 0.02), (0.15, 0.2), (0, 0), (0.1, -0.16), (0.17, -0.02)])
_GULL = np.array([(0, 0.25), (0, -0.22), (0.4, 0.14), (0.4, 0.14), (0.3, -0.04), (0.85, -0.12)])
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


class Wildlife:
    def __init__(self, world: World) -> None:
        random, terrain = np.random.default_rng(world.seed), world.terrain
        self._clouds = unit(random.normal(size=(CLOUDS, 3)))
        self._sizes = random.uniform(0.8, 1.4, CLOUDS)
        places = [table.off(degrees, 6).place for table in world.tables for degrees in (130, 215)]
        anywhere = unit(random.normal(size=(BUTTERFLIES, 3)))
        places += [place for place in anywhere if world.climate.beach < terrain.height(place) < 4]
        self._flowers = np.array([place * (terrain.surface(place) + 1.3) for place in places])
        self._colors = np.array([(*rgb(models.FLOWERS[n % 5]), 1) for n in range(len(places))])
        lighthouse = next(prop for prop in world.props if prop.kind == "lighthouse")
        self._roost = np.outer(RADIUS + np.linspace(7, 10.5, GULLS), lighthouse.site.place)

    def items(self, seconds: float, camera: Camera, dog: Array, darkness: float) -> list[Item]:
        items = self._drifting(seconds, camera, dog, darkness)
        near = np.flatnonzero(np.linalg.norm(self._flowers - dog, axis=1) < FLUTTER_RANGE)
        if len(near) and darkness < 0.6:
            flap = 0.55 + 0.65 * np.sin(17 * seconds + near)
            homes, colors = self._flowers[near], self._colors[near]
            items.append(_fliers(homes, 1.1, 0.9 * seconds + near, flap, _BUTTERFLY, colors))
        if camera.may_see(self._roost[2:3], 6)[0]:
            gulls = np.arange(GULLS) * 1.9
            flap = 0.2 + 0.4 * np.sin(5 * seconds + gulls)
            white = np.ones((GULLS, 4))
            items.append(_fliers(self._roost, 4.0, 0.4 * seconds + gulls, flap, _GULL, white))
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
