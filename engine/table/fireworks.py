"""Dresses the laser and the explosion of `effects/` in light."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from effects import laser
from effects.easing import smoothstep, span
from effects.explosion import Particles, swell
from engine.render import painting, shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, Texture
from engine.render.space import Array, Vector, pose

SPIT_SECONDS = 0.25
WHITE = (1, 1, 1, 1)
_SHARD = np.array([(0.26, 0, -0.1), (-0.17, 0, -0.17), (-0.04, 0, 0.24), (0, 0.13, 0)])
_SHARD_FACES = np.array([(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])


def _glowing(texture: Texture) -> Material:
    return Material(texture, is_translucent=True, is_two_sided=True)


@cache
def _beam_material() -> Material:
    """Return red that covers under a white core that adds: light alone is lost on pale wood."""
    across = abs(painting.plane(128)[0][:1, :, None])
    cover = 0.5 * smoothstep(1.0, 0.0, across) ** 2 + 0.5 * smoothstep(0.3, 0.1, across)
    core = smoothstep(0.13, 0.03, across)
    color = cover * (1, 0.05, 0.04, 1) + core * (0.1, 0.78, 0.68, 0)
    return _glowing(Texture((color.clip(0, 1) * 255).astype(np.uint8)))


def beams(segments: list[tuple[Array, Array]], width: float) -> Item:
    corners = np.concatenate([laser.crossed_quads(start, end, width) for start, end in segments])
    return Item(shapes.quads(corners), _beam_material())


def gloom(centre: Array, scale: float, depth: float) -> Item:
    """Return a shade that dims the board around a blast, as the eye does around anything bright."""
    shade = np.multiply((0.1, 0, 0.02, 1), 0.45 * depth)
    pool = shapes.decals((centre[0], 0.03, centre[2]), min(12 * scale, 13), shade)
    return Item(pool, _glowing(painting.blob(0.0)))


@lru_cache(maxsize=4)
def _particles(seed: int) -> tuple[Particles, Particles, Particles]:
    sparks = Particles.born(seed, 120, speed=22, life=0.88, gravity=15, drag=3.2)
    shards = Particles.born(seed + 1, 18, speed=11, life=0.9, gravity=24, drag=1.3)
    puffs = Particles.born(seed + 2, 11, speed=6.5, life=0.9, gravity=-5, drag=5)
    return sparks, shards, puffs


@dataclass(frozen=True)
class Fireworks:
    """The lights that face a camera. Gentle ones neither flash nor flicker."""

    camera: Camera
    is_gentle: bool

    def flicker(self, elapsed: float) -> float:
        return 1.0 if self.is_gentle else laser.flicker(elapsed)

    def flares(self, centres: Vector, width: float, color: Vector) -> Item:
        """Return round glows, set forward so that the board does not slice them."""
        nearer = np.asarray(centres) + self.camera.placement[:3, 2] * width * 0.45
        return Item(symbols.facing(nearer, width, color, self.camera), _glowing(painting.halo()))

    def scorching(self, centre: Array, scale: float, elapsed: float) -> list[Item]:
        """Return a white-hot point that spits sparks, for where a beam is burning."""
        spit, age = divmod(elapsed, SPIT_SECONDS)
        sparks = Particles.born(int(spit), 22, speed=13, life=SPIT_SECONDS, gravity=20, drag=2)
        streaks = sparks.streaks(age + 0.03, self.camera.placement[:3, 2], 0.1)
        return [
            self.flares(centre, 5.5 * scale, (1, 0.1, 0.03, 0.5)),
            self.flares(centre, 2.4 * scale, (1, 0.95, 0.8, 0.4)),
            _sparks(streaks, (1, 0.9, 0.5, 0.8), pose(centre, scale=scale)),
        ]

    def heat(self, centre: Array, width: float, alpha: float) -> Item:
        """Return the glow of something that is about to burst."""
        color = np.array([1, 0.7, 0.3, 0.3]) * alpha * (0.5 if self.is_gentle else 1)
        return self.flares(centre, 2.4 * width * swell(alpha), color)

    def explosion(
        self, centre: Array, scale: float, elapsed: float, debris: Material, color: Vector = WHITE
    ) -> list[Item]:
        """Return an explosion. What blew up was `scale` wide, and of this material and colour."""
        sparks, shards, puffs = _particles(int(abs(centre @ (37, 0, 1009))))
        place, toward_viewer = pose(centre, scale=scale), self.camera.placement[:3, 2]

        points, normals = shards.tumbling(elapsed, _SHARD)
        faces = (_SHARD_FACES + 4 * np.arange(len(points))[:, None, None]).reshape(-1, 3)
        items = [Item(Mesh.of(points, faces, normals, color=color), debris, place)]
        items.append(gloom(centre, scale, 1 - span(elapsed, 0.35, 0.9)))

        left = puffs.life_left(elapsed)[:, None]
        fire = left * (0.9, 0.2, 0.0, 0.0) + left**4 * (0.3, 0.6, 0.15, 0) * (not self.is_gentle)
        colors = (fire + left * (0.14, 0.12, 0.11, 0.6)).clip(0, 1)
        centres = puffs.positions(elapsed) + toward_viewer * 0.9
        smoke = symbols.facing(centres, 2.1 - 0.9 * left**2, colors, self.camera)
        items.append(Item(smoke, _glowing(painting.blob(0.1)), place))

        warmth = sparks.life_left(elapsed)[:, None]
        embers = ((1, 0.3, 0.02, 0.8) + warmth * (0, 0.8, 0.55, 0)).clip(0, 1)
        streaks = sparks.streaks(elapsed, toward_viewer, 0.16)
        items.append(_sparks(streaks, embers * (1 - 0.4 * self.is_gentle), place))

        if (wave := span(elapsed, 0, 0.36)) < 1:
            tint = np.array([1, 0.9, 0.7, 0.6]) * (1 - wave) * (0.4 if self.is_gentle else 1)
            ring = shapes.decals((0, 0.1, 0), 1.5 + 5 * wave**0.6, tint)
            items.append(Item(ring, _glowing(painting.hoop(0.07)), place))
            if not self.is_gentle:
                flash = np.array([1, 0.85, 0.6, 0.3]) * (1 - wave)
                items.append(self.flares(centre, min(scale, 1.3) * (7 - 2 * wave), flash))
        return items


def _sparks(streaks: Array, color: Vector, place: Array) -> Item:
    return Item(shapes.quads(streaks, color), _glowing(painting.band(0.6, 0.38)), place)
