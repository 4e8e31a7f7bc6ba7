"""Dresses the laser and the explosion of `effects/` in light."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from effects import laser
from effects.easing import smoothstep, span
from effects.explosion import HELD_FROM, Particles, ring_radius, swell
from engine.core.access import access
from engine.core.scene_cache import scene_cache
from engine.render import painting, shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, Texture
from engine.render.space import Array, Vector, pose, unit
from engine.table import platform
from engine.table.impact import Impact
from engine.table.looks import PLAIN
from engine.table.phases import EXPLOSION_SECONDS

FLICKER_SECONDS, SPIT_SECONDS, RING_SECONDS = 0.05, 0.25, 0.45
WHITE = (1, 1, 1, 1)
_SHARD = np.array([(0.26, 0, -0.1), (-0.17, 0, -0.17), (-0.04, 0, 0.24), (0, 0.13, 0)])
_SHARD_FACES = np.array([(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
_ENDLESS = (np.inf, np.inf)


def _glowing(texture: Texture) -> Material:
    return Material(texture, is_translucent=True, is_two_sided=True)


@cache
def _beam_material(code: str) -> Material:
    """Return a colour that covers, under a core that adds: light alone is lost on pale wood."""
    across = abs(painting.plane(128)[0][:1, :, None])
    cover = 0.5 * smoothstep(1.0, 0.0, across) ** 2 + 0.5 * smoothstep(0.3, 0.1, across)
    core = smoothstep(0.13, 0.03, across)
    hue = painting.rgb(code)
    color = cover * (*hue, 1) + core * (*(0.1 + 0.68 * (1 - hue)), 0)
    return _glowing(Texture((color.clip(0, 1) * 255).astype(np.uint8)))


def beams(segments: list[tuple[Array, Array]], width: float, code: str = PLAIN.beam) -> Item:
    corners = np.concatenate([laser.crossed_quads(start, end, width) for start, end in segments])
    return _steady(shapes.quads(corners), _beam_material(code))


def _steady(mesh: Mesh, material: Material) -> Item:
    """Return the same item for as long as these quads stay the same, so it is not redrawn."""
    return _quads(mesh.vertices.tobytes(), mesh.triangles.tobytes(), material)


@scene_cache(maxsize=32)
def _quads(vertices: bytes, triangles: bytes, material: Material) -> Item:
    rows = np.frombuffer(vertices, np.float32).reshape(-1, 12)
    return Item(Mesh(rows, np.frombuffer(triangles, np.uint32).reshape(-1, 3)), material)


def gloom(centre: Array, scale: float, depth: float) -> Item:
    """Return a shade that dims the board around a blast, as the eye does around anything bright."""
    shade = np.multiply((0.1, 0, 0.02, 1), 0.11 * round(4 * depth))  # It is wide: few redrawings.
    pool = shapes.decals((centre[0], 0.03, centre[2]), min(9 * scale, 11), shade)
    return _steady(pool, _glowing(painting.blob(0.0)))


@cache
def _shock() -> Texture:
    """Return a ring that fades behind its sharp front. A dark edge sets it off from pale wood."""
    radius = np.hypot(*painting.plane(128))
    wake = 0.5 * smoothstep(0.45, 0.88, radius) ** 2 + 0.5 * smoothstep(0.8, 0.88, radius)
    shade = smoothstep(0.95, 0.92, radius)[..., None] * np.ones(3)
    return Texture(painting.pixels(shade, wake * smoothstep(0.99, 0.93, radius)))


@cache
def _cloud() -> Texture:
    """Return a lumpy puff that is lit from above."""
    x, y = painting.plane(64)
    lumps = painting.noise(64, 4, 4, seed=3)
    shade = (0.8 - 0.25 * y + 0.06 * lumps)[..., None] * np.ones(3)
    cover = smoothstep(0.88, 0.4, np.hypot(x, y) + 0.06 * lumps) * smoothstep(
        1, 0.85, np.hypot(x, y)
    )
    return Texture(painting.pixels(shade, cover))


_born = lru_cache(maxsize=16)(Particles.born)


def _seed(impact: Impact) -> int:
    return int(abs(impact.centre @ (37, 0, 1009)))


def _place(impact: Impact) -> Array:
    return pose(impact.centre, scale=impact.scale)


def shards(impact: Impact, debris: Material, color: Vector, half_size: Vector) -> Item:
    """Return the pieces of what blew up, which bounce on the board or drop over its edge."""
    bits = _born(_seed(impact) + 1, 16, 9, 2 * EXPLOSION_SECONDS, 34, 2.2)
    turned = bits.tumbling(impact.elapsed, _SHARD)[:, _SHARD_FACES]
    normals = unit(shapes.cross(*(turned[:, :, corner] - turned[:, :, 0] for corner in (1, 2))))
    places = impact.centre + bits.bouncing(impact.elapsed) * impact.scale
    overhang = (abs(places[:, ::2]) - half_size).max(1).clip(0)
    places[:, 1] += np.maximum(-4 * overhang**2, platform.FLOOR)
    sizes = bits.life_spans / EXPLOSION_SECONDS * 0.7 * impact.scale
    sizes *= 1 - span(impact.elapsed, EXPLOSION_SECONDS - 0.25, EXPLOSION_SECONDS)
    points = places[:, None, None] + turned * sizes[:, None, None, None]
    triangles = np.arange(points.size // 3).reshape(-1, 3)
    return Item(Mesh.of(points, triangles, normals[:, :, None], color=color), debris)


@dataclass(frozen=True)
class Fireworks:
    """The lights that face a camera. Gentle ones neither flash nor flicker."""

    camera: Camera
    is_gentle: bool
    beam: str = PLAIN.beam

    def beam_light(self, paleness: float, cover: float) -> Array:
        """Return the beam's colour, mixed with so much white."""
        hue = painting.rgb(self.beam)
        return np.append(hue + (1 - hue) * paleness, cover)

    def flicker(self, elapsed: float) -> float:
        return 1.0 if self.is_gentle else laser.flicker(elapsed - elapsed % FLICKER_SECONDS)

    def flares(self, centres: Vector, width: float, color: Vector) -> Item:
        """Return round glows, set forward so that the board does not slice them."""
        nearer = np.asarray(centres) + self.camera.placement[:3, 2] * width * 0.45
        glows = symbols.facing(nearer, width, color, self.camera)
        return _steady(glows, _glowing(painting.halo()))

    def scorching(self, centre: Array, scale: float, elapsed: float) -> list[Item]:
        """Return a white-hot point that spits sparks, for where a beam is burning."""
        spit, age = divmod(elapsed, SPIT_SECONDS)
        sparks = Particles.born(int(spit), 22, speed=13, life=SPIT_SECONDS, gravity=20, drag=2)
        streaks = sparks.streaks(age + 0.03, self.camera.placement[:3, 2], 0.1)
        return [
            self.flares(centre, 5.5 * scale, self.beam_light(0, 0.5)),
            self.flares(centre, 2.4 * scale, (1, 0.95, 0.8, 0.4)),
            _sparks(streaks, (1, 0.9, 0.5, 0.8), pose(centre, scale=scale)),
        ]

    def twinkles(self, centres: Vector, widths: float | Array, colors: Vector) -> Item:
        """Return four-pointed stars."""
        stars = symbols.facing(centres, widths, colors, self.camera)
        return Item(stars, _glowing(symbols.shape("sparkle")))

    def charge(self, eyes: Array, alpha: float) -> list[Item]:
        """Return motes that close in on the eyes, faster as `alpha` nears the shot."""
        right, up, back = self.camera.placement[:3, :3].T
        number, fronts = np.arange(12)[:, None], eyes + back * 1.5
        left = (number * 0.618 - alpha - 1.4 * alpha**2) % 1  # Of each one's way in.
        tints = np.minimum(2.5 * (1 - left), 1) * span(alpha, 0, 0.3) * (1, 0.92, 0.8, 0.6)
        way = np.cos(number * 2.4) * right + np.sin(number * 2.4) * up
        motes = self.twinkles(fronts[number[:, 0] % 2] + way * 3.2 * np.sqrt(left), 0.65, tints)
        glow = self.flares(eyes, 0.8 + 2.8 * alpha**2, self.beam_light(0.15, 0.25) * alpha)
        glints = self.twinkles(fronts, 2.4 * alpha**3, (1, 0.9, 0.85, 0.8))
        steady = [glow] if access.is_motion_reduced else [motes, glow]
        return steady if self.is_gentle else [*steady, glints]

    def heat(self, centre: Array, width: float, alpha: float) -> Item:
        """Return the glow of something that is about to burst. Held, it is a white star."""
        if alpha >= HELD_FROM and not self.is_gentle:
            nearer = centre + self.camera.placement[:3, 2] * 2 * width
            widths = np.array([5.5, 3.6]) * min(width, 1.6)
            return self.twinkles([nearer] * 2, widths, [(1, 0.8, 0.45, 0.7), WHITE])
        color = np.array([1, 0.7, 0.3, 0.3]) * alpha * (0.5 if self.is_gentle else 1)
        return self.flares(centre, 2.4 * width * swell(alpha), color)

    def flash(self, impact: Impact, pieces: Iterable[Item]) -> list[Item]:
        """Return the light that a bang throws on these pieces."""
        return [] if self.is_gentle else impact.on_pieces(pieces, self.camera)

    def explosion(
        self,
        centre: Array,
        scale: float,
        elapsed: float,
        debris: Material,
        color: Vector = WHITE,
        power: float = 1.0,
        half_size: Vector = _ENDLESS,
    ) -> list[Item]:
        """Return an explosion. What blew up was `scale` wide, and of this material and colour."""
        impact = Impact(centre, scale, elapsed, power)
        if access.is_motion_reduced:  # Nothing flies: what blew up goes in a puff of smoke.
            return [self._smoke(impact), *self.glare(impact)]
        items = [shards(impact, debris, color, half_size)]
        if elapsed < 0.3:
            items.append(gloom(centre, scale, 1.5 * (1 - span(elapsed, 0.2, 0.32))))
        items += [*self.ring(impact), self._smoke(impact), self._embers(impact)]
        if elapsed < 0.5:
            sparks = _born(_seed(impact), round(70 * power), 13 + 3 * power, 0.5, 15, 3.6)
            warmth = sparks.life_left(elapsed)[:, None]
            colors = ((1, 0.3, 0.02, 0.8) + warmth * (0, 0.8, 0.55, 0)).clip(0, 1)
            streaks = sparks.streaks(elapsed, self.camera.placement[:3, 2], 0.16)
            items.append(_sparks(streaks, colors * (1 - 0.4 * self.is_gentle), _place(impact)))
        return items + self.glare(impact)

    def ring(self, impact: Impact) -> list[Item]:
        """Return the shock ring, and for a big capture a second on its heels."""
        ages = [impact.elapsed, impact.elapsed - 0.14][: round(impact.power)]
        ages = [age for age in ages if 0 <= age < RING_SECONDS]
        if not ages or access.is_motion_reduced:
            return []
        tint = np.array([*np.add(impact.color, 0.42).clip(0, 1), 0.85]) * (1 - 0.5 * self.is_gentle)
        tints = [tint * (1 - span(age, 0.22, RING_SECONDS)) for age in ages]
        widths = np.array([2 * ring_radius(age) for age in ages])
        rings = shapes.decals([(0, 0.05, 0)] * len(ages), widths, tints)
        return [Item(rings, _glowing(_shock()), _place(impact))]

    def glare(self, impact: Impact) -> list[Item]:
        if self.is_gentle or not impact.brightness:
            return []
        color = np.array([*np.add(impact.color, 0.35).clip(0, 1), 0.3]) * impact.brightness**2
        return [self.flares(impact.centre, min(impact.scale, 1.3) * (4 + 2 * impact.power), color)]

    def _smoke(self, impact: Impact) -> Item:
        """Return a fireball, which cools from the outside in, and rises clear of the board."""
        elapsed, count = impact.elapsed, 11
        puffs = _born(_seed(impact) + 2, count, 8 + 3 * impact.power, EXPLOSION_SECONDS, -11, 7)
        inward = np.linspace(0, 1, count)[:, None]  # The core is drawn last.
        heat = np.maximum(1 - elapsed / (0.2 + 0.55 * inward**2), 0)
        whiteness = heat**1.5 * (0.35, 1.05, 0.55, 0) * (1 - 0.6 * self.is_gentle)
        thickness = 1 - (elapsed / EXPLOSION_SECONDS) ** 0.8
        colors = heat**0.5 * (0.8, 0.06, -0.1, 0.45) + whiteness
        colors += thickness * (0.1 + 0.14 * inward) * (1, 0.92, 0.88, 0) + (
            0,
            0,
            0,
            0.5 * thickness,
        )
        centres = puffs.positions(elapsed + 0.03) * (1 - 0.6 * inward * (1, 0.3, 1))
        widths = (1.3 + elapsed**0.4) * (1 - 0.35 * inward) * impact.power**0.4
        centres += self.camera.placement[:3, 2] * 0.7
        smoke = symbols.facing(centres, widths, colors.clip(0, 1), self.camera)
        return Item(smoke, _glowing(_cloud()), _place(impact))

    def _embers(self, impact: Impact) -> Item:
        count, elapsed = round(22 * impact.power), impact.elapsed
        embers = _born(_seed(impact) + 3, count, 13, EXPLOSION_SECONDS, -3.5, 4.5)
        left = np.minimum(embers.life_left(elapsed) + 0.3, 1) * (
            1 - (elapsed / EXPLOSION_SECONDS) ** 4
        )
        colors = (1, 0.16, 0.02, 1) + left[:, None] ** 2 * (0, 0.75, 0.3, 0)
        centres = embers.positions(elapsed) + self.camera.placement[:3, 2] * 0.8
        dots = symbols.facing(centres, 0.26 * np.sqrt(left), colors, self.camera)
        return Item(dots, _glowing(painting.blob(0.3)), _place(impact))

    def stars(self, impact: Impact) -> list[Item]:
        """Return a fountain of stars in the impact's colour."""
        stars = _born(_seed(impact) + 4, round(14 * impact.power), 15, 1.1, 7, 4)
        left = stars.life_left(impact.elapsed)
        colors = np.ones((len(left), 4))
        colors[::3, :3], colors[1::3, :3] = impact.color, impact.color
        places = stars.positions(impact.elapsed) + self.camera.placement[:3, 2] * 0.6
        centres = impact.centre + places * impact.scale
        widths = impact.scale * 0.75 * np.sqrt(left)
        return (
            [self.twinkles(centres, widths, colors)]
            if left.any() and not access.is_motion_reduced
            else []
        )

    def dust(self, impact: Impact) -> Item:
        """Return a collar of pale dust, which rolls out along the board behind the ring."""
        around = np.arange(14) * np.pi / 7
        reach = (0.5 + 0.42 * ring_radius(impact.elapsed * 0.7)) * (1 + 0.1 * np.sin(around * 5))
        centres = np.stack([reach * np.cos(around), 0 * around, reach * np.sin(around)], -1)
        centres += self.camera.placement[:3, 2] * 0.5 + (0, 0.4 * impact.elapsed, 0)
        color = np.array([0.95, 1, 1, 0.8]) * 0.55 * (1 - span(impact.elapsed, 0.1, 1.2)) ** 1.5
        puffs = symbols.facing(centres, 0.6 + impact.elapsed**0.5, color, self.camera)
        return Item(puffs, _glowing(_cloud()), _place(impact))


def _sparks(streaks: Array, color: Vector, place: Array) -> Item:
    return Item(shapes.quads(streaks, color), _glowing(painting.band(0.6, 0.38)), place)
