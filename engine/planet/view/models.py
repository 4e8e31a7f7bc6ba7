"""The planet's small things. Each has its middle or its foot at the origin."""

from functools import cache

import numpy as np

from engine.planet.view.modelling import graded, hewn
from engine.render import shapes
from engine.render.mesh import POSITION, Mesh, joined
from engine.render.shapes import egg, painted
from engine.render.space import pose


@cache
def cloud(*, is_near: bool) -> Mesh:
    puffs = (0, 0, 1.3), (1.4, 0.2, 0.9), (-1.4, -0.1, 1.0), (0.3, 0.9, 0.8), (-2.4, 0.1, 0.55)

    def heap(rings: int, sides: int) -> Mesh:
        puff = shapes.ball(rings, sides)
        whole = joined(puff.moved(pose((x, 0.2 * r, z), scale=r)) for x, z, r in puffs)
        heights = whole.vertices[:, POSITION][:, 1]
        heights[:] = np.maximum(0.85 * heights, 0.16 * heights)  # Flat underneath.
        return graded(("d3e2fb", "ffffff"), whole, -0.3, 0.45, facing=0.08)

    return heap(10, 24).with_draft(heap(6, 24) if is_near else heap(6, 11))


@cache
def bone() -> Mesh:
    knobs = [egg((x, y, 0), (0.13, 0.13, 0.13)) for x in (-0.33, 0.33) for y in (-0.09, 0.09)]
    return painted("fff6e0", egg((0, 0, 0), (0.42, 0.09, 0.09)), *knobs)


@cache
def clod(code: str) -> Mesh:
    lump = hewn([(0, 0.9), (0.8, 0.5), (1, -0.3), (0, -0.8)], 5, 0.25)
    return graded(("a89890", "ffffff"), painted(code, lump), -0.8, 0.6)


@cache
def hole(code: str) -> Mesh:
    mound = shapes.revolved([(0, 0.05), (0.28, 0.05), (0.4, 0.13), (0.52, 0.1), (0.72, -0.08)], 22)
    mound[2:] *= 1 + 0.07 * np.sin(9 * mound[2:, :, :1] + 7 * mound[2:, :, 2:])
    shades = np.outer([0.15, 0.36, 1.2, 1.0, 0.68], (1, 1, 1, 0)) + (0, 0, 0, 1)
    earth = shapes.surface(mound, color=shades[:, None])
    crumbs = [
        egg((0, 0.06, 0.55 + 0.13 * (n % 4)), (size, size, size)).moved(pose(yaw=83 * n))
        for n, size in enumerate(np.linspace(0.04, 0.1, 9).tolist())
    ]
    return painted(code, earth, *crumbs)


@cache
def bird(code: str) -> Mesh:
    """Return a small round bird that faces -z."""
    body = graded(("fff0d8", code), egg((0, 0.17, 0), (0.14, 0.14, 0.19)), 0.08, 0.2)
    head, tail = (
        egg((0, 0.32, -0.11), (0.1, 0.1, 0.1)),
        egg((0, 0.26, 0.22), (0.06, 0.02, 0.13), pitch=-30),
    )
    beak = shapes.lathe([(0, 0.09), (0.035, 0)], 4).moved(pose((0, 0.31, -0.2), pitch=-90))
    eyes = [shapes.ball(2, 4).moved(pose((x, 0.35, -0.17), scale=0.022)) for x in (-0.07, 0.07)]
    return joined(
        [body, painted(code, head, tail), painted("ffb62e", beak), painted("20181c", *eyes)]
    )


@cache
def ball() -> Mesh:
    whole = shapes.directions(10, 18)
    gores = [whole[:, 3 * n : 3 * n + 4] for n in range(6)]
    codes = ("ff5548", "ffffff", "3d8bff", "ffffff", "ffd23d", "ffffff")
    return joined(painted(code, shapes.surface(g, g)) for code, g in zip(codes, gores, strict=True))
