"""The host lights the lighthouse with a look, and its beam circles the globe."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from effects.easing import smooth, span
from engine.app.journey.quests import HOME_TABLE
from engine.app.journey.view import shots
from engine.app.journey.view.talk import TalkBox
from engine.core.access import access
from engine.core.translation import _, ngettext
from engine.input.commands import InTalk
from engine.match.characters import HOST, NEIGHBOURS
from engine.planet import sphere
from engine.planet.view.activity import Activity
from engine.planet.view.outing import Outing
from engine.planet.view.scenery import Scenery
from engine.render import painting, shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, joined
from engine.table import fireworks
from engine.ui.audio.soundscape import Soundscape
from engine.ui.audio.speaker import Speaker
from engine.ui.sheet import Button, Panel, button

MUSIC = Soundscape("ending", surf=0.4)
FIRES, HITS, STOPS, CLOSES, ENDS = 2.6, 3.2, 5.0, 13.0, 15.0  # Seconds from the start.
SWIVEL = -72  # Toward the lamp, but not so far that its face is lost.
RING_STEPS, TWISTS = 160, 5


def ring(scenery: Scenery, share: float = 1.0) -> list[Item]:
    """Return that much of the beam around the globe, which has a strand for each lens."""
    lamp = scenery.lighthouse_lamp
    up, radius = sphere.normalised(lamp), float(np.linalg.norm(lamp))
    ahead = sphere.tangent(scenery.world.tables[HOME_TABLE].place, up)
    axis = sphere.right_of(ahead, up)
    angles = np.linspace(0, math.tau * share, max(round(RING_STEPS * share), 3))[:, None]
    outward = up * np.cos(angles) + ahead * np.sin(angles)
    spread = np.minimum(6 * np.sin(angles / 2), 1)  # The strands meet in the lamp.
    strands = []
    for number, neighbour in enumerate(NEIGHBOURS):
        twist = TWISTS * angles + math.tau * number / len(NEIGHBOURS)
        path = radius * outward + 0.9 * spread * (outward * np.cos(twist) + axis * np.sin(twist))
        strands.append(
            shapes.painted(neighbour.color, shapes.tube(path, 0.05 + 0.15 * spread[:, 0], 5, axis))
        )
    # Two crossed ribbons, so that the glow has width from every side.
    edges = (
        np.stack([radius * outward - 3.4 * way, radius * outward + 3.4 * way], 1)
        for way in (outward, axis)
    )
    glow = joined(shapes.surface(edge, (0, 1, 0), color=(0.5, 0.45, 0.34, 0.1)) for edge in edges)
    haze = Material(painting.band(0.2, 0.8), is_translucent=True, is_two_sided=True)
    return [Item(joined(strands), Material()), Item(glow, haze)]


class Lighting(Activity):
    """The lamp is lit. `then` follows when that is over or skipped."""

    soundscape = MUSIC

    def __init__(
        self,
        outing: Outing,
        speaker: Speaker,
        then: Callable[[], None],
        beam_color: str,
        *,
        is_gentle: bool,
    ) -> None:
        self._beam_color = beam_color
        self._outing, self._speaker, self._then, self._is_gentle = outing, speaker, then, is_gentle
        self._near, self._far = shots.of_lighthouse(outing), shots.of_globe(outing)
        self.viewpoint, self._elapsed = self._near, 0.0
        self.perch = outing.hosts.perch(HOME_TABLE)  # Out of the line of fire.

    def update(self, seconds: float, *, is_steered: bool) -> float:
        before, self._elapsed = self._elapsed, self._elapsed + min(seconds, 0.25)
        for moment, sound in ((FIRES, "laser"), (HITS, "lens"), (CLOSES, "fanfare")):
            if before < moment <= self._elapsed:
                self._speaker.play(sound)
        self._outing.hosts.charge = span(self._elapsed, 0.6, FIRES) * (self._elapsed < STOPS)
        turned = span(self._elapsed, FIRES - 0.7, FIRES) - span(self._elapsed, STOPS, STOPS + 0.7)
        self._outing.hosts.swivel = SWIVEL * smooth(turned)
        self._outing.scenery.is_lighthouse_lit = self._elapsed >= HITS
        # The camera starts back at the flash, which also has the lamp's glow painted on the sky.
        near = replace(self._near, distance=self._near.distance + 0.3 * (self._elapsed >= HITS))
        share = smooth(span(self._elapsed, STOPS, CLOSES - 2)) ** 2
        if access.is_motion_reduced:
            share = float(self._elapsed > STOPS + 1)
        self.viewpoint = near.toward(self._far, share)
        if self._elapsed >= ENDS:
            self._finish()
        return 0.0

    def _finish(self) -> None:
        self._outing.hosts.relax()
        self._outing.scenery.is_lighthouse_lit = True
        self._then()

    def commands(self) -> Sequence[Button]:
        return [button(InTalk.LEAVE, self._finish)]

    def items(self, camera: Camera) -> list[Item]:
        elapsed, scenery, items = self._elapsed, self._outing.scenery, []
        lights = fireworks.Fireworks(camera, self._is_gentle, self._beam_color)
        eyes, lamp = self._outing.hosts.eyes(HOME_TABLE), scenery.lighthouse_lamp
        if elapsed < STOPS:
            glow = lights.beam_light(0.15, 0.5)
            items.append(lights.flares(eyes, 0.6 * span(elapsed, 0.6, FIRES), glow))
        if FIRES < elapsed < STOPS:
            site = scenery.world.tables[HOME_TABLE]
            upright = sphere.frame(site.place, site.heading, 0)  # Beams are made with y up.
            ends = eyes + (lamp - eyes) * span(elapsed, FIRES, HITS)
            rays = list(zip(eyes @ upright[:3, :3], ends @ upright[:3, :3], strict=True))
            beams = fireworks.beams(rays, 0.3 * lights.flicker(elapsed), self._beam_color)
            items.append(replace(beams, matrix=upright))
        if elapsed > HITS:
            burst = math.sin(math.pi * span(elapsed, HITS, STOPS + 1)) * (
                0.5 if self._is_gentle else 1
            )
            nearer = lamp + 4 * sphere.normalised(camera.placement[:3, 3] - lamp)
            flash = symbols.facing(nearer, 18 * burst, (1, 0.9, 0.6, 0.3), camera)
            items.append(Item(flash, Material(painting.halo(), is_translucent=True)))
        if share := smooth(span(elapsed, STOPS - 0.6, CLOSES)):
            items += ring(scenery, share)
        return items


class Farewell(Activity):
    """The last picture: the planet in its ring of light."""

    soundscape = MUSIC

    def __init__(self, outing: Outing, stars: int, leave: Callable[[], None]) -> None:
        globe, self._stars, self._leave = shots.of_globe(outing), stars, leave
        self.viewpoint = replace(globe, target=-9 * globe.up, distance=1.25 * globe.distance)

    def commands(self) -> Sequence[Button]:
        return [button(InTalk.ONWARD, self._leave), button(InTalk.LEAVE, self._leave)]

    def panels(self) -> list[Panel]:
        text = ngettext(
            "The lighthouse shines again, and you have {count} star. Everyone is glad of a "
            "rematch, at their own table or in New game.",
            "The lighthouse shines again, and you have {count} stars. Everyone is glad of a "
            "rematch, at their own table or in New game.",
            self._stars,
        ).format(count=self._stars)
        walk = Button(_("Walk on"), self._leave, is_primary=True)
        return [TalkBox(_("The end"), f"#{HOST.color}", text, (walk,))]
