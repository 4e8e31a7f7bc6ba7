"""What there is to do for its own sake: barking at the neighbours, the laser dot, and football."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from effects.easing import span
from effects.explosion import Particles
from engine.core.access import access
from engine.core.translation import _, ngettext
from engine.match.characters import HOST
from engine.planet import sphere
from engine.planet.dot import Dot
from engine.planet.goal import Net
from engine.planet.layout import TABLES
from engine.planet.sphere import Array
from engine.planet.view.dog import lying_on
from engine.planet.view.hosts import LIVELY_RANGE
from engine.planet.view.outing import TABLE_REACH, Outing
from engine.planet.view.waypoints import CARDS, Waypoint
from engine.planet.view.wildlife import BARK_RANGE, SHY_RANGE
from engine.render import painting, shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh
from engine.render.painting import rgb
from engine.render.space import apply, pose
from engine.table import fireworks
from engine.table.animals import SPEAKING_SECONDS
from engine.table.panels import Bubble, Caption
from engine.ui.sheet import Panel, scale_for

ANSWER_DELAY, ANSWER_CHANCE, STARE_SECONDS = 0.6, 0.5, 2.5
GOAL_TABLE = TABLES.index("go")  # Whose host watches the football.
DOT_RANGE = 8.5
FIRST_DOT_SECONDS, NEXT_DOT_SECONDS = 1.5, 12.0  # Of trotting about near the cat.
CONFETTI = np.array(
    [(*rgb(code), 1) for code in ("ff5548", "ffd23d", "3d8bff", "ffffff", "ff8ad0")]
)
CONFETTI_SECONDS = 2.0
FACE_RADIUS = 0.55
_SCRAP = np.array([(-1, 0, -0.6), (-1, 0, 0.6), (1, 0, 0.6), (1, 0, -0.6)])


@cache
def _spot(beam: str) -> tuple[Mesh, Material]:
    """Return the dot: a colour that covers, under a pale core that adds light."""
    hue = rgb(beam)
    colors = (*0.55 * hue, 0.4), (*hue, 1), (*0.2 + 0.55 * (1 - hue), 0)
    discs = shapes.decals(np.zeros((3, 3)), np.array([1.3, 0.75, 0.34]), colors)
    return discs, Material(painting.blob(0.45), is_translucent=True)


class Pastimes:
    def __init__(self, outing: Outing, play: Callable[[str], None]) -> None:
        self._outing, self._play, self._random = outing, play, outing.random
        self._world, self._hosts, self._dog = outing.scenery.world, outing.hosts, outing.walker
        self.net = Net(self._world.marks["goal"], self._world.terrain)
        self.dot: Dot | None = None
        self._dot_table, self._until_dot = 0, FIRST_DOT_SECONDS
        self._now = 0.0
        self._answer: tuple[float, int] | None = None  # When it is due, and from which table.
        self._answered: set[int] = set()
        self._remark = "", 0, 0.0  # The line, its speaker's table, and when it ends.
        self._confetti: tuple[Particles, Array, float] | None = None  # With where and when.

    def bark(self) -> None:
        """Put up the birds, and turn the head of whoever is near. Each answers the first time."""
        self._scatter_birds(BARK_RANGE)
        table, distance = self._hosts.nearest(self._dog.place)
        if distance < LIVELY_RANGE and not self.dot:
            self._hosts.turn_to(table, self._dog.position, STARE_SECONDS)
            self._hosts.avatar(table).actor.perform("startled")
            if table not in self._answered or self._random.random() < ANSWER_CHANCE:
                self._answer = self._answer or (self._now + ANSWER_DELAY, table)

    def _scatter_birds(self, reach: float) -> None:
        if self._outing.wildlife.startle(self._dog.place, self._outing.seconds, reach):
            self._play("flutter")

    def _react(self, table: int, event: str) -> None:
        character = self._hosts.character(table)
        remark = character.remarks[event]
        self._hosts.avatar(table).actor.perform(self._random.choice(remark["gestures"]))
        self._play(character.sound(remark["sound"]))
        fresh = [line for line in map(_, remark["lines"]) if line != self._remark[0]]
        self._remark = self._random.choice(fresh or [""]), table, self._now + SPEAKING_SECONDS

    def _celebrate(self, place: Array, count: int, speed: float) -> None:
        scraps = Particles.born(self._random.randrange(999), count, speed, CONFETTI_SECONDS, 7, 3.5)
        site = place, sphere.tangent(self._dog.heading, place), self._world.terrain.surface(place)
        self._confetti = scraps, sphere.frame(*site) @ pose((0, 0.15, 0)), self._now
        self._outing.dog_view.perform("happy")

    def update(self, seconds: float, *, is_free: bool) -> float:
        """Return how long nothing will change. The hosts join in only while the dog `is_free`."""
        self._now += seconds
        self._scatter_birds(SHY_RANGE)
        self._play_ball(seconds, is_free=is_free)
        if is_free:
            self._play_dot(seconds)
        else:
            self._end_dot()
            self._answer, self._remark = None, ("", 0, 0.0)
        if self._answer and self._now >= self._answer[0]:
            table, self._answer = self._answer[1], None
            self._answered.add(table)
            self._react(table, "barked_at")
        if self._confetti and self._now > self._confetti[2] + CONFETTI_SECONDS:
            self._confetti = None
        if self.dot or self._answer or self._confetti or self._outing.ball.is_moving:
            return 0.0
        return self._remark[2] - self._now if self._now < self._remark[2] else math.inf

    def _play_ball(self, seconds: float, *, is_free: bool) -> None:
        ball, net = self._outing.ball, self.net
        if not net.holds_ball and ball.update(seconds, self._dog):
            self._play("pop")
        net.update(seconds, ball)
        if ball.is_moving and net.takes(ball):
            self._end_dot()
            self._play("fanfare")
            self._celebrate(self._world.marks["goal"].place, 110, 19)
            if is_free:
                self._hosts.turn_to(GOAL_TABLE, ball.position, SPEAKING_SECONDS)
                self._react(GOAL_TABLE, "goal_scored")

    def _play_dot(self, seconds: float) -> None:
        table, distance = self._hosts.nearest(self._dog.place)
        if not self.dot:
            is_about = TABLE_REACH - 1 < distance < DOT_RANGE and self._dog.speed
            if (
                is_about
                and not self._outing.ball.is_moving
                and self._hosts.character(table) is HOST
            ):
                self._until_dot -= seconds
            if self._until_dot < 0:
                self.dot = Dot(self._world.tables[table], self._dog.place, self._random)
                self._dot_table = table
                self._react(table, "dot_offered")
            return
        event = self.dot.update(seconds, self._dog)
        if event == "darted":
            self._play("hop")
        elif event == "caught":
            self._play("pop")
            self._celebrate(self.dot.place, 45, 11)
            self._end_dot()
            self._hosts.turn_to(table, self._dog.position, SPEAKING_SECONDS)
            self._react(table, "dot_caught")
            return
        if self.dot.is_ignored or distance > DOT_RANGE + 2:
            self._end_dot()
        else:
            self._hosts.turn_to(table, self.dot.place * sphere.RADIUS, 0.3, is_aiming=True)

    def _end_dot(self) -> None:
        if self.dot:
            self.dot, self._until_dot = None, NEXT_DOT_SECONDS

    def waypoints(self) -> list[Waypoint]:
        """Return the ball's label, and the goal's while the ball is in play."""
        ball, place = self._outing.ball, self._world.marks["goal"].place
        labels = [Waypoint(_("Ball"), tuple((ball.position * 1.017).tolist()))]
        if ball.is_moving:
            count = self.net.goals
            tally = ngettext("{count} goal", "{count} goals", count).format(count=count)
            top = tuple((place * (self._world.terrain.surface(place) + 2.2)).tolist())
            is_new = self.net.holds_ball
            labels = [] if is_new else labels
            labels.append(
                Waypoint(tally if count else _("Goal"), top, is_next=is_new, near_enough=0)
            )
        return labels

    def items(self, camera: Camera) -> list[Item]:
        items = self._laser(self.dot, camera) if self.dot else []
        if self._confetti:
            scraps, frame, born = self._confetti
            sizes = 0.11 * np.minimum(4 * scraps.life_left(age := self._now - born), 1)
            age = CONFETTI_SECONDS / 4 if access.is_motion_reduced else age  # It hangs still.
            corners = (
                scraps.positions(age)[:, None] + scraps.tumbling(age, _SCRAP) * sizes[:, None, None]
            )
            colors = np.resize(CONFETTI, (len(sizes), 4))
            items.append(Item(shapes.quads(corners, colors), Material(is_two_sided=True), frame))
        return items

    def _laser(self, dot: Dot, camera: Camera) -> list[Item]:
        strength = span(dot.seconds, 0.3, 0.5)  # The cat turns first.
        ground = lying_on(self._world.terrain, dot.place, self._dog.heading, strength + 1e-3)
        # A beam is cut off where it meets the level, so it is made in the ground's own space.
        level = lying_on(self._world.terrain, dot.place, self._dog.heading, 1)
        eyes = apply(np.linalg.inv(level), self._hosts.eyes(self._dot_table))
        beam = self._hosts.avatar(self._dot_table).beam
        rays = fireworks.beams([(eye, np.zeros(3)) for eye in eyes], 0.1 * strength, beam)
        above = apply(level, (0, 0.2, 0))  # Seen at a slant, the dot alone would be a sliver.
        glows = (1.5, (*rgb(beam), 0.7)), (0.6, (1, 1, 1, 0.9))  # Green needs the white on grass.
        shine = Material(painting.halo(), is_translucent=True)
        halo = [
            Item(symbols.facing(above, size * strength, hue, camera), shine) for size, hue in glows
        ]
        return [Item(*_spot(beam), ground), *halo, Item(rays.mesh, rays.material, level)]

    def panels(self, camera: Callable[[], Camera]) -> list[Panel]:
        """Return any remark: beside its speaker, or with a name if that is out of the picture."""
        line, table, ends = self._remark
        if not line or self._now >= ends:
            return []
        view, faces = camera(), []
        heads = self._hosts.face(table), self._dog.position + 1.1 * self._dog.place
        (width, height), (x, y) = view.size, view.pixel_of(heads[0].tolist()) or (0, 0)
        if not (0.6 * CARDS[0] * scale_for(view.size) < x < width and 0 < y < height):
            name = self._hosts.character(table).name
            return [Caption(_("{name}: {remark}").format(name=name, remark=line))]
        for head in heads:
            at, edge = view.pixels_of([head, head + FACE_RADIUS * view.placement[:3, 0]])
            faces.append((round(at[0]), round(at[1]), round(edge[0] - at[0])))
        return [Bubble(line, tuple(faces))]
