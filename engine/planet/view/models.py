"""The planet's small things. Each has its middle or its foot at the origin."""

from functools import cache

import numpy as np

from engine.core.baking import baked
from engine.planet.view.modelling import graded
from engine.planet.view.palettes import Ramp
from engine.render import shapes
from engine.render.mesh import NOTHING, Mesh, both_sides, joined
from engine.render.painting import blend, rgb
from engine.render.shapes import egg, painted
from engine.render.space import pose


@cache
def bone() -> Mesh:
    knob = shapes.ball(6, 10).with_draft(shapes.ball(4, 6))
    knobs = [knob.moved(pose((x, y, 0), scale=0.125)) for x in (-0.33, 0.33) for y in (-0.09, 0.09)]
    shaft = shapes.lathe([(0.11, 0.3), (0.07, 0.14), (0.07, -0.14), (0.11, -0.3)], 8)
    return joined([painted("fff6e0", *knobs), painted("ecd9b4", shaft.moved(pose(roll=90)))])


@cache
def clod(ramp: Ramp) -> Mesh:
    lump = shapes.ball(4, 7).moved(pose(scale=(1.05, 0.75, 0.85)))
    return graded(ramp, lump, -0.8, 0.4)


@cache
def hole(ramp: Ramp) -> Mesh:
    mound = shapes.revolved([(0, 0.05), (0.28, 0.05), (0.4, 0.13), (0.52, 0.1), (0.72, -0.08)], 22)
    mound[2:] *= 1 + 0.07 * np.sin(9 * mound[2:, :, :1] + 7 * mound[2:, :, 2:])
    shades = blend(rgb(ramp[0]), rgb(ramp[1]), np.array([-1.3, -0.6, 1.15, 1.0, 0.4])).clip(0, 1)
    earth = shapes.surface(mound, color=np.c_[shades, np.ones(5)][:, None])
    crumbs = [
        egg((0, 0.06, 0.55 + 0.13 * (n % 4)), (size, size, size)).moved(pose(yaw=83 * n))
        for n, size in enumerate(np.linspace(0.04, 0.1, 9).tolist())
    ]
    return joined([earth, painted(ramp[1], *crumbs)])


def _feather() -> Mesh:
    """Return a ball of radius 1 that is paler toward -z, where it is rooted."""
    whole = shapes.ball(7, 10).with_draft(shapes.ball(3, 5))
    return graded(("9c94a8", "ffffff"), whole, -1, 0.4).moved(pose(pitch=-90))


@cache
@baked
def bird(code: str) -> Mesh:
    """Return a small round bird that faces -z."""
    lump = shapes.ball(8, 14).with_draft(shapes.ball(5, 8))
    body = graded(
        ("fff0d8", code), lump.moved(pose((0, 0.17, 0), scale=(0.14, 0.14, 0.19))), 0.08, 0.2
    )
    head = painted(code, lump.moved(pose((0, 0.32, -0.11), scale=0.1)))
    wing = _feather().moved(pose((0.125, 0.2, 0.05), pitch=-12, scale=(0.035, 0.07, 0.14)))
    bar = _feather().moved(pose((0.149, 0.205, 0.03), pitch=-12, scale=(0.016, 0.02, 0.085)))
    plume = _feather().moved(pose((0, 0, 0.11), scale=(0.035, 0.016, 0.12)))
    tail = [plume.moved(pose((0, 0.2, 0.12), yaw=yaw, pitch=-30)) for yaw in (-20, 0, 20)]
    crest = [plume.moved(pose((0, 0.39, -0.13), pitch=up, scale=0.5)) for up in (-40, -75)]
    cheek = lump.moved(pose((0.036, 0.318, -0.142), scale=0.066))
    beak = shapes.lathe([(0, 0.09), (0.03, 0)], 6).moved(pose((0, 0.31, -0.2), pitch=-90))
    eye = shapes.ball(5, 8).with_draft(shapes.ball(2, 4))
    pupil = painted("20181c", eye.moved(pose((0.062, 0.34, -0.184), scale=0.022)))
    glint = eye.moved(pose((0.07, 0.349, -0.198), scale=0.008)).with_draft(NOTHING)
    dark = painted(code, both_sides(wing), *tail).tinted((0.85, 0.85, 0.9, 1))
    trim = joined([painted(code, *crest), painted("fff6e4", both_sides(joined([cheek, bar])))])
    leg = shapes.lathe([(0.012, 0.06), (0.012, 0.01), (0.035, -0.01)], 4).moved(pose((0.05, 0, 0)))
    horn = painted("ffb62e", beak, both_sides(leg))
    return joined(
        [body, head, dark, trim.with_draft(NOTHING), horn, both_sides(joined([pupil, glint]))]
    )


@cache
def wings(code: str) -> Mesh:
    """Return a songbird's wings, raised."""
    quill = _feather().moved(pose((0.2, 0, 0), yaw=90, scale=(0.055, 0.015, 0.19)))
    quills = (quill.moved(pose(yaw=-20 * n, roll=35, scale=1.1 - 0.13 * n)) for n in range(3))
    return painted(code, both_sides(joined(quills)))


@cache
def ball() -> Mesh:
    whole = shapes.directions(10, 18)
    gores = [whole[:, 3 * n : 3 * n + 4] for n in range(6)]
    codes = ("ff5548", "ffffff", "3d8bff", "ffffff", "ffd23d", "ffffff")
    return joined(painted(code, shapes.surface(g, g)) for code, g in zip(codes, gores, strict=True))
