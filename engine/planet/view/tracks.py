"""What the dog leaves behind: prints in sand and snow, and a wake on the water."""

import math
from collections import deque
from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.core.memo import Memo
from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.planet.walking import Walker
from engine.planet.world import World
from engine.render import painting, shapes
from engine.render.mesh import COLOR, POSITION, Item, Material, Mesh

PRINTS, PRINT_SPACING, PRINT_WIDTH = 70, 0.42, 0.34
RIPPLE_SECONDS, RIPPLE_SPACING, IDLE_RIPPLE_SECONDS = 1.5, 0.55, 0.8
DENTS = {"sand": (0.17, 0.08, 0.02, 0.42), "snow": (0.1, 0.16, 0.3, 0.42)}
_CORNERS = shapes.QUAD_UV * (1, -1) + (-0.5, 0.5)  # Rightward and forward.
# A ripple is a band, since shading the clear middle of a square took 1 ms a frame in software.
_RING = shapes.revolved([(0.355, 0), (0.5, 0)], 12)[..., ::2].reshape(-1, 2) * (1, -1)
_RING_TRIANGLES = shapes.grid_triangles(2, 13)


@cache
def _paw() -> Material:
    x, y = painting.plane(48)
    pads = (
        (0, 0.35, 0.46),
        (-0.62, -0.15, 0.2),
        (-0.24, -0.52, 0.22),
        (0.24, -0.52, 0.22),
        (0.62, -0.15, 0.2),
    )
    outside = np.min([np.hypot(x - a, y - b) - radius for a, b, radius in pads], 0)
    return Material(painting.mask(smoothstep(0.05, -0.05, outside)), is_translucent=True)


@cache
def _ripple() -> Material:
    """Return a ring that is boldest at its sides, so that a row of them spreads like a wake."""
    x, y = painting.plane(96)
    ring = abs(np.hypot(x, y) - 0.84 + 0.008 * np.sin(13 * np.arctan2(y, x)))
    alpha = smoothstep(0.02, -0.02, ring - 0.012 - 0.075 * x**4) * (0.35 + 0.9 * x * x)
    return Material(painting.mask(alpha), is_translucent=True, is_sunlit=True)


class Tracks:
    def __init__(self, world: World, walker: Walker) -> None:
        self._world, self._walker = world, walker
        self._prints: deque[tuple[Array, tuple[float, ...]]] = deque(maxlen=PRINTS)
        self._ripples: deque[tuple[float, Array]] = deque()  # When, and its middle and axes.
        self._last, self._steps, self._seconds = walker.place, 0, 0.0
        self._memo: Memo[list[Item]] = Memo()
        self._rings: Memo[tuple[Mesh, Array]] = Memo()

    def update(self, seconds: float) -> None:
        dog, ripples = self._walker, self._ripples
        self._seconds += seconds
        while ripples and self._seconds - ripples[0][0] > RIPPLE_SECONDS:
            ripples.popleft()
        if dog.altitude:
            return
        gone = RADIUS * math.dist(dog.place.tolist(), self._last.tolist())
        if dog.ground < 0:
            is_due = not ripples or self._seconds - ripples[-1][0] > IDLE_RIPPLE_SECONDS
            if is_due or gone > RIPPLE_SPACING:
                axes = sphere.right_of(dog.heading, dog.place), dog.heading
                ripples.append((self._seconds, np.array([dog.place, *axes])))
                self._last = dog.place
        elif gone > PRINT_SPACING:
            self._last = dog.place
            if dent := DENTS.get(self._world.cover_at(dog.place)):
                self._steps += 1
                self._prints.append((self._print(0.19 if self._steps % 2 else -0.19), dent))

    def _print(self, aside: float) -> Array:
        dog = self._walker
        axes = np.array([sphere.right_of(dog.heading, dog.place), dog.heading])
        places = dog.place + (_CORNERS * PRINT_WIDTH + (aside, 0)) @ axes / RADIUS
        return np.array([place * (dog.terrain.surface(place) + 0.04) for place in places])

    def items(self) -> list[Item]:
        prints = self._memo("prints", self._steps, self._trail)
        return prints + self._memo("wake", self._seconds, self._wake) if self._ripples else prints

    def _trail(self) -> list[Item]:
        if not self._prints:
            return []
        corners, dents = map(np.array, zip(*self._prints, strict=True))
        freshness = np.minimum((np.arange(PRINTS)[-len(dents) :, None] + 1) / 25, 1)
        return [Item(shapes.quads(corners, dents * freshness), _paw())]

    def _wake(self) -> list[Item]:
        ring, spreading = self._rings("rings", [born for born, _ in self._ripples], self._lay_rings)
        ages = np.array([(self._seconds - born) / RIPPLE_SECONDS for born, _ in self._ripples])
        vertices = (
            ring.vertices.reshape(spreading.shape)
            + spreading * ages.astype(np.float32)[:, None, None]
        )
        vertices[..., COLOR] = ((1 - ages) ** 1.5)[:, None, None]
        return [Item(Mesh(vertices.reshape(-1, 12), ring.triangles), _ripple())]

    def _lay_rings(self) -> tuple[Mesh, Array]:
        """Return the ripples as they were born, and how their vertices change as they spread."""
        frames = np.array([frame for _, frame in self._ripples])
        up, outward = frames[:, :1], _RING @ frames[:, 1:]
        starts = len(_RING) * np.arange(len(frames))[:, None, None]
        triangles = (_RING_TRIANGLES + starts).reshape(-1, 3)
        uv = _RING * (1, -1) + 0.5
        rings = Mesh.of(up * (RADIUS + 0.06) + 1.2 * outward, triangles, up, uv)
        spreading = np.zeros((*outward.shape[:2], 12), np.float32)
        spreading[..., POSITION] = 2.3 * outward
        return rings, spreading
