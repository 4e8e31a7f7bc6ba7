"""What is strewn over the ground near the camera: grass, flowers, toadstools and pebbles."""

from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.planet import sphere
from engine.planet.landscape import COVERS, MEADOW_RADIUS
from engine.planet.layout import COURT_HALF_WIDTH
from engine.planet.view.ground import Patch
from engine.planet.view.modelling import blossom, graded, leaves, trimmed
from engine.planet.view.palettes import PALETTES
from engine.planet.view.shadows import Shadows
from engine.planet.world import DECK_RADIUS, World
from engine.render import shapes
from engine.render.mesh import COLOR, NORMAL, Mesh, joined
from engine.render.shapes import painted
from engine.render.space import pose, unit

GRASS = COVERS.index("grass")
HOLE_RADIUS = 0.85


def _upright(mesh: Mesh) -> Mesh:
    """Return the mesh, lit as the ground under it is."""
    mesh.vertices[:, NORMAL] = 0, 1, 0
    return mesh


@cache
def _grass() -> Mesh:
    """Return blades in greys, which take the colour of the ground."""
    blades = [(20, 0.36, 0.16), (110, 0.27, 0.2), (200, 0.42, 0.1), (290, 0.3, 0.2)]
    shades = np.array([(0.66, 0.74, 0.7, 1)] * 2 + [(1.12, 1.1, 1, 1)])
    parts = []
    for yaw, height, lean in blades:
        corners = np.array([(-0.05, -0.03, 0.04), (0.05, -0.03, 0.04), (0, height, lean)])
        parts.append(Mesh.of(corners, np.array([(0, 1, 2)]), color=shades).moved(pose(yaw=yaw)))
    return joined(parts)


@cache
def _flower(code: str) -> Mesh:
    heart = shapes.lathe([(0, 0.045), (0.05, 0.02)], 7)
    head = joined([blossom(code, 5, 0.155), painted("ffb62e", trimmed(heart))])
    stem = np.array([(-0.025, 0, 0), (0.025, 0, 0), (0, 0.46, 0.04), (0, 0, -0.025), (0, 0, 0.025)])
    stalk = Mesh.of(stem, np.array([(0, 1, 2), (3, 4, 2)]))
    leaf = leaves(np.array([(0, 0.06, 0)]), np.array([(0.2, 0.24, 0)]), np.array([0, -0.025, 0.04]))
    head = head.moved(pose((0, 0.42, 0.04), pitch=32))
    return _upright(joined([painted("4fa34c", stalk, leaf), head]))


@cache
def _toadstool() -> Mesh:
    dome = shapes.lathe([(0, 0.32), (0.09, 0.3), (0.16, 0.24), (0.18, 0.17)], 10)
    cap, stalk = graded(("c8362e", "ff6a4a"), dome, 0.17, 0.3), [(0.04, 0.2), (0.065, -0.03)]
    spot = shapes.lathe([(0, 0.185), (0.032, 0.178)], 5)
    spots = [spot.moved(pose((0, 0.14, 0), yaw=137 * n, pitch=20 + 9 * n)) for n in range(6)]
    return trimmed(joined([cap, painted("fff3dc", shapes.lathe(stalk, 6), *spots)]))


@cache
def _pebble(code: str) -> Mesh:
    dome = shapes.lathe([(0, 0.085), (0.085, 0.06), (0.125, -0.02)], 8)
    shaded = graded(("b8b0c0", "ffffff"), trimmed(dome), 0, 0.07)
    return painted(code, shaded.moved(pose(scale=(1.3, 1, 0.9))))


@cache
def _starfish() -> Mesh:
    rim = shapes.revolved([(0, 0.07), (0.2, 0.02)], 10)
    rim[1, ::2] *= 0.4
    return painted("ff8660", shapes.surface(rim, (0, 1, 0)))


def strew(
    world: World, patch: Patch, shadows: Shadows, count: int, holes: list[list[float]]
) -> list[Mesh]:
    """Return what lies at `count` random spots, most of which stay bare outside the meadow."""
    random, palette = (
        np.random.default_rng([world.seed, patch.number]),
        PALETTES[world.climate.name],
    )
    layers = patch.points, patch.covers, patch.colors[:, GRASS], patch.mottle
    points, covers, greens, mottle = patch.sample(random, count, *layers)
    up, chance = unit(points), random.random(count)
    decks = sphere.distance(up, np.array([table.place for table in world.tables]).T).min(1)
    is_free = decks > DECK_RADIUS + 0.2
    is_free &= sphere.distance(up, world.marks["court"].place) > 1.42 * COURT_HALF_WIDTH
    for hole in holes:
        is_free &= np.linalg.norm(points - hole, axis=1) > HOLE_RADIUS
    is_bare = is_free & (covers[:, -1] < -0.8) & (covers[:, COVERS.index("snow")] < 0)
    is_green = is_bare & (covers[:, GRASS] > 0) & (covers[:, GRASS + 1 :].max(1) < 0)
    is_bare &= ~is_green
    from_meadow = sphere.distance(up, world.marks["meadow"].place)
    flowery = 0.11 * smoothstep(0.2, 1.1, mottle) + 0.004
    flowery += 0.39 * smoothstep(MEADOW_RADIUS + 1, MEADOW_RADIUS - 2, from_meadow)
    hue = (2 * mottle + 1.5 * random.random(count)).astype(int) % len(palette.flowers)
    is_flower = is_green & (chance < flowery)
    kinds = [(_flower(code), is_flower & (hue == n)) for n, code in enumerate(palette.flowers)]
    kinds += [
        (_grass(), is_green & (chance > 0.8 - 0.05 * mottle)),
        (_toadstool(), is_green & (mottle < -1) & (chance < 0.03)),
        (_pebble(palette.rock[1]), is_bare & (chance < 0.035)),
        (_starfish(), is_bare & (covers[:, -1] > -2) & (chance > 0.985)),
    ]
    ahead = unit(shapes.cross(up, random.normal(size=up.shape)))
    axes = np.stack([shapes.cross(up, ahead), up, ahead], 1) * random.uniform(
        0.75, 1.25, (count, 1, 1)
    )
    light, strewn = shadows.light(points), []
    for model, chosen in kinds:
        if chosen.any():
            strewn.append(copies := model.scattered(points[chosen], axes[chosen]))
            tints = light[chosen] * (greens[chosen] if model is _grass() else 1)
            copies.vertices.reshape(len(tints), -1, 12)[..., COLOR][..., :3] *= tints[:, None]
    return strewn
