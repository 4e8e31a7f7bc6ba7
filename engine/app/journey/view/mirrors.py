"""The mirrors before the pyramid, as they are seen on a walk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from effects.easing import smooth
from engine.app.journey.court import RING, Court, Square, Step
from engine.app.journey.court_physics import CourtPhysics, Spot
from engine.app.journey.court_puzzles import ENTRANCE, PuzzleMaker, solve
from engine.app.journey.journey import MET, Journey, Stage
from engine.app.journey.view import models
from engine.core.memo import Memo
from engine.match.characters import Neighbour
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.view.outing import Outing
from engine.planet.view.shadows import toward_sun
from engine.render import painting, shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material
from engine.render.space import pose
from engine.table import fireworks

STEP_SECONDS = 0.3
SHADE = 0.09, 0.04, 0.06, 0.45  # Premultiplied.
LOCK = 0, RING + 0.62


@dataclass
class _Motion:
    before: Court
    number: int  # Of the mirror.
    alpha: float = 0.0


class Mirrors:
    """The court of one planet. It shows the round that is due, or the last one solved."""

    def __init__(
        self,
        outing: Outing,
        journey: Journey,
        keeper: Neighbour,
        makers: Sequence[PuzzleMaker],
        beam_color: Callable[[], str],
    ) -> None:
        self._makers, self._beam_color = makers, beam_color
        self._world, self._journey, self.keeper = outing.scenery.world, journey, keeper
        self.rounds = keeper.challenge.rounds
        self.physics = CourtPhysics(self._world, outing.walker, self._due())
        self.motion: _Motion | None = None
        self._memo = Memo[list[Item]]()

    def _due(self) -> Court:
        number = self._journey.next_round(self.keeper)
        court = self._makers[number - 1 if number else -1].finish()
        if number:
            return court
        for step in solve(court) or ():
            court = court.after(step) or court
        return court

    def start_over(self) -> None:
        self.physics.court, self.motion = self._due(), None
        self.enter()

    def enter(self) -> None:
        self.physics.put_dog(ENTRANCE)
        self.physics.dog.heading = self.physics.ahead
        self.physics.dog.jump()

    def take(self, step: Step) -> bool:
        """Push or turn a mirror, and return whether it went."""
        if after := self.physics.court.after(step):
            self.motion, self.physics.court = _Motion(self.physics.court, step.mirror), after
        return bool(after)

    def update(self, seconds: float) -> tuple[Step | None, bool]:
        """Return the push that the dog is making, if any, and whether a mirror is on the move."""
        if motion := self.motion:
            motion.alpha += seconds / STEP_SECONDS
            self.motion = motion if motion.alpha < 1 else None
        return self.physics.update(seconds), bool(motion)

    @property
    def opened(self) -> int:
        """How many of the locks are open."""
        return (self._journey.next_round(self.keeper) or len(self.rounds) + 1) - 1

    def frame_at(self, spot: Spot, quarters: float = 0.0, height: float = 0.0) -> Array:
        """Return the transform of what stands on a spot, turned clockwise from north."""
        site, place = self.physics.site, self._world.court_place(*spot)
        ahead = sphere.carried(site.heading, site.place, place)
        standing = sphere.frame(place, ahead, self._world.terrain.surface(place) + height)
        return standing @ pose(yaw=-90 * quarters)

    def items(self, camera: Camera) -> list[Item]:
        court, motion = self.physics.court, self.motion
        key = court.lamp, court.pillars, self._journey.deeds
        items = list(self._memo("fixtures", key, self._fixtures))
        for number, mirror in enumerate(court.mirrors):
            alpha = smooth(motion.alpha) if motion and motion.number == number else 1.0
            items += self._memo(number, (mirror, alpha), self._mirror, number, alpha)
        if self._journey.has(self.keeper, MET):
            lit = motion.before if motion else court
            shown = lit, camera, self._beam_color()
            items += self._memo("beam", shown, self._beam, *shown)
        return items

    def _fixtures(self) -> list[Item]:
        court = self.physics.court
        items = models.placed(models.lamp(), self.frame_at(court.lamp, court.heading))
        items += models.placed(models.lock(self.opened, len(self.rounds)), self.frame_at(LOCK))
        if self._journey.stage(self.keeper) is Stage.MATCH:  # It waits behind the open door.
            doorway = self.frame_at(LOCK) @ pose((0, 1.95, -0.6), pitch=-20, scale=0.55)
            items += models.placed(models.lens(self.keeper.color), doorway)
        for square in court.pillars:
            items += models.placed(models.pillar(), self.frame_at(square))
        return items + [self._shadow(square) for square in (court.lamp, *court.pillars)]

    def _shadow(self, spot: Spot) -> Item:
        frame = self.frame_at(spot)
        x, y, z = toward_sun(self._world, frame[:3, 1].tolist()) @ frame[:3, :3]
        blot = shapes.decals((-0.42 * x / y, 0.07, -0.42 * z / y), 3.0, SHADE)
        return Item(blot, Material(painting.blob(0.74), is_translucent=True, is_sunlit=True), frame)

    def _mirror(self, number: int, alpha: float) -> list[Item]:
        mirror = self.physics.court.mirrors[number]
        before = self.motion.before.mirrors[number] if self.motion else mirror
        x, y = np.add(before.square, np.subtract(mirror.square, before.square) * alpha).tolist()
        turned = self.frame_at(
            (x, y), mirror.facing - (1 - alpha) * (before.facing != mirror.facing)
        )
        base = models.sledge() if mirror.slides else models.turntable()
        parts = base + models.mirror(is_two_sided=mirror.is_two_sided)
        return [*models.placed(parts, turned), self._shadow((x, y))]

    def _beam(self, court: Court, camera: Camera, color: str) -> list[Item]:
        corners = np.array(court.beam, float)
        if court.is_solved:
            corners[-1] = LOCK[0], LOCK[1] - 0.1
        elif court.beam[-1] in court.taken:  # It ends on the outside of what stops it.
            corners[-1] -= 0.36 * np.sign(corners[-1] - corners[-2])
        # In short lengths, so that it bends with the ground.
        spots = [corners[0], *(at for a, b in pairwise(corners) for at in np.linspace(a, b, 4)[1:])]
        points = np.array([self.frame_at(tuple(at), 0, models.BEAM_HEIGHT)[:3, 3] for at in spots])
        place = self.frame_at((0, 0))
        level = (points - place[:3, 3]) @ place[:3, :3]
        beam = fireworks.beams(list(pairwise(level)), 0.85, color)
        lights = fireworks.Fireworks(camera, is_gentle=True, beam=color)
        glow = (
            (4.5, (1, 0.85, 0.3, 0.5)) if court.is_solved else (1.9, lights.beam_light(0.15, 0.6))
        )
        return [
            Item(beam.mesh, beam.material, place),
            lights.flares(points[:-1:3], 1.1, lights.beam_light(0.85, 0.4)),
            lights.flares(points[-1], *glow),
        ]

    def mark(self, square: Square, symbol: str, quarters: int = 0) -> Item:
        """Return a symbol that floats over a square."""
        paint = Material(symbols.shape(symbol), is_translucent=True)
        mesh = shapes.decals((0, 0, 0), 1.3 if symbol == "arrow" else 2.8, (0.03, 0.7, 0.25, 1))
        return Item(mesh, paint, self.frame_at(square, quarters + 2, 0.3))
