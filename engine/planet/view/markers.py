"""Labels that circle the dog and point the way to each table."""

from functools import cache

import numpy as np

from engine.planet import sphere
from engine.planet.walking import Walker
from engine.planet.world import Site
from engine.render import painting, shapes, signs
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, Texture

HIDDEN_WITHIN = 7.0
RINGS = (2.0, 3.1)  # So that two that point the same way do not overlap.


@cache
def _label(name: str) -> Texture:
    return painting.badge(name)


def marker(name: str, table: Site, dog: Walker, ring: float, camera: Camera) -> list[Item]:
    if sphere.distance(dog.place, table.place) < HIDDEN_WITHIN:
        return []
    way = sphere.tangent(table.place, dog.place)
    place = sphere.advanced(dog.place, way, ring)
    standing = sphere.frame(place, sphere.tangent(way, place), dog.terrain.surface(place) + 0.4)
    label = signs.facing(standing[:3, 3] + place * 0.42, 0.95, (0.9, 0.9, 0.9, 0.9), camera)
    return [
        Item(
            _arrow(),
            Material(signs.shape("arrow"), is_translucent=True, is_two_sided=True),
            standing,
        ),
        Item(label, Material(_label(name), is_translucent=True)),
    ]


@cache
def _arrow() -> Mesh:
    return shapes.strokes(np.array([[0, 0, 0.3]]), np.array([[0, 0, -0.5]]), 0.6, (1, 0.95, 0.8, 1))
