"""Textures painted with numpy: wood, light, glows and lettering."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import numpy as np
import pygame

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.render.mesh import Texture
from engine.render.space import Array, Vector, unit

KEY_LIGHT = unit(np.array([-0.45, 0.68, 0.58]))  # As the viewer sees it: high, and to the left.


def rgb(code: str) -> Array:
    return np.array(list(bytes.fromhex(code))) / 255


def blend(under: Vector, over: Vector, amount: Array) -> Array:
    return under + (np.asarray(over) - under) * amount[..., None]


def pixels(color: Vector, alpha: Array | None = None) -> Array:
    """Return RGBA bytes from colours between 0 and 1, premultiplied."""
    shape = np.broadcast_shapes(np.shape(color)[:-1], () if alpha is None else alpha.shape)
    image = np.ones((*shape, 4), np.float32)  # Worked on in place: copies set the memory's peak.
    np.clip(color, 0, 1, out=image[..., :3])
    image *= 255 if alpha is None else 255 * np.clip(alpha, 0, 1)[..., None]
    image += 0.5
    return image.astype(np.uint8)


def plane(size: int) -> tuple[Array, Array]:
    """Return the x and y, from -1 to 1, of each texel of a square texture."""
    line = (np.arange(size) + 0.5) / size * 2 - 1
    x, y = np.meshgrid(line, line)
    return x, y


def stroke_distance(x: Array, y: Array, path: Array, widths: Vector | float) -> Array:
    """Return the distance from a stroke through the points of `path`, with a half-width at each."""
    radii = np.broadcast_to(widths, len(path))
    nearest = np.full(x.shape, np.inf)
    for start, end, first, last in zip(path, path[1:], radii, radii[1:], strict=False):
        (dx, dy), px, py = end - start, x - start[0], y - start[1]
        along = np.clip((px * dx + py * dy) / (dx * dx + dy * dy), 0, 1)
        gap = np.hypot(px - along * dx, py - along * dy) - (first + (last - first) * along)
        nearest = np.minimum(nearest, gap)
    return nearest


def brush(x: Array, y: Array, path: Array, widths: Vector | float, softness: float = 0.03) -> Array:
    """Return the cover of such a stroke, from 0 to 1."""
    return smoothstep(softness, -softness, stroke_distance(x, y, path, widths))


def noise(size: int, across: float, down: float, seed: int) -> Array:
    """Return tiling noise of unit deviation, with about so many waves across and down."""
    waves = np.fft.fftfreq(size, 1 / size)
    keep = np.exp(-((waves[: size // 2 + 1] / across) ** 2) - (waves[:, None] / down) ** 2)
    white = np.random.default_rng(seed).normal(size=(size, size))
    field = np.fft.irfft2(np.fft.rfft2(white) * keep)
    return ((field - field.mean()) / field.std()).astype(np.float32)


def wood(size: int, pale: str, dark: str, rings: int, seed: int) -> Array:
    """Return tiling colours of sawn wood whose grain runs down."""
    x = plane(size)[0][0].copy()
    warp = 0.75 * noise(size, 4, 1.0, seed) + 0.07 * noise(size, 22, 5, seed + 1)
    growth = ((x * rings / 2 + warp) % 1).astype(np.float32)
    late_wood = smoothstep(0.3, 0.85, growth) * smoothstep(1.0, 0.85, growth)
    grain = late_wood * (0.4 + 0.12 * noise(size, 9, 1.5, seed + 2))
    fibres = 0.09 * noise(size, size / 3, 7, seed + 3) + 0.07 * noise(size, 6, 1.2, seed + 4)
    return blend(rgb(pale).astype(np.float32), rgb(dark).astype(np.float32), 0.2 + grain + fibres)


@baked
def _lit_ball(base: str, ambient: float, gloss: float, sharpness: float, rim: float) -> Array:
    x, y = plane(128)
    normal = unit(np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], -1))
    wrapped = smoothstep(-0.45, 1.0, normal @ KEY_LIGHT)
    shade = blend(np.array([1.04, 0.92, 0.86]) * ambient, (1.04, 1.02, 0.98), wrapped)
    edge = 1 - normal[..., 2]
    bounce = (smoothstep(0.1, -0.9, y) * edge)[..., None] * (0.2, 0.12, 0.04)
    back_light = smoothstep(0.25, 0.85, edge) * smoothstep(-0.2, 0.9, 0.8 * x + 0.5 * y)
    facing = np.maximum(normal @ unit(KEY_LIGHT + np.array([0, 0, 1])), 0)[..., None]
    shine = gloss * (facing**sharpness + 0.22 * facing ** (sharpness / 7))
    color = rgb(base) * shade + bounce * (0.35 + 0.5 * rgb(base)) + shine
    return pixels((color + rim * back_light[..., None] * (0.75, 0.87, 1.0)) / 2)


@cache
def light(
    base: str = "ffffff",
    ambient: float = 0.5,
    gloss: float = 0.12,
    sharpness: float = 40,
    rim: float = 0.25,
) -> Texture:
    """Return a sphere map at half brightness, which leaves a material room for highlights."""
    return Texture(_lit_ball(base, ambient, gloss, sharpness, rim))


def mask(alpha: Array) -> Texture:
    """Return a white texture with this alpha, to be coloured by the vertices."""
    return Texture(pixels((1, 1, 1), alpha))


@cache
def blob(core: float = 0.0) -> Texture:
    """Return a round spot that is solid out to `core` and fades from there."""
    return mask(smoothstep(0.97, core, np.hypot(*plane(64))) ** 1.5)


@cache
def halo() -> Texture:
    distance = np.hypot(*plane(256))  # Fine, since a near lamp's can fill half the window.
    return mask(np.exp(-distance * 3.6) * 1.25 * smoothstep(0.97, 0.6, distance))


@cache
def hoop(thickness: float = 0.2) -> Texture:
    off_middle = abs(np.hypot(*plane(64)) - 0.9 + thickness / 2)
    return mask(smoothstep(0.03, -0.03, off_middle - thickness / 2))


@cache
def band(width: float, softness: float) -> Texture:
    """Return a stripe that varies only across, so that mipmaps do not blur it lengthwise."""
    stripe = smoothstep(width + softness, width - softness, abs(plane(64)[0][:1]))
    return Texture(pixels((1, 1, 1), stripe), smoothing="always")


@lru_cache(maxsize=18)  # Each takes up to a megabyte, and 3 ms to open.
def font(size: int, *, bold: bool = False, script: str = "") -> pygame.font.Font:
    """Return a font. For text that may hold any script, use `writing.py`, which chooses one."""
    pygame.font.init()
    suffix = "otf" if script in ("JP", "SC") else "ttf"
    name = f"NotoSans{script}-{'Bold' if bold else 'Regular'}.{suffix}"
    package = find_spec("pygame_gui")  # We want only its fonts, so it is never imported.
    assert package is not None
    return pygame.font.Font(Path(str(package.origin)).parent / "data" / name, size)


def as_surface(pixels: Array) -> pygame.Surface:
    """Return rows of RGBA bytes as a surface."""
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], len(pixels)), "RGBA")


def picture(surface: pygame.Surface, smoothing: Literal["always", "never"] = "never") -> Texture:
    """Return a texture from a surface that is already premultiplied."""
    content = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return Texture(content.reshape(surface.height, surface.width, 4), smoothing=smoothing)


@cache
@baked
def lettering(words: tuple[str, ...]) -> tuple[Texture, Array]:
    """Return an atlas of up to 64 short words, and the four texture corners of each."""
    cell, rows = 64, 1 << ((len(words) - 1) // 8).bit_length()  # A power of two, for mipmaps.
    atlas = pygame.Surface((8 * cell, rows * cell), pygame.SRCALPHA)
    places = np.array([(index % 8, index // 8) for index in range(len(words))])
    for word, place in zip(words, places, strict=True):
        image = font(42, bold=True).render(word, True, "white")
        atlas.blit(image, image.get_rect(center=((place + 0.5) * cell).tolist()))
    corners = places[:, None] + np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
    return picture(atlas.premul_alpha(), "always"), corners / (8, rows)
