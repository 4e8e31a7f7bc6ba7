"""The goal. It takes in a ball that reaches its mouth, and then throws it back out."""

import math

from engine.planet import sphere
from engine.planet.ball import BALL_RADIUS, KICK_UP, Ball
from engine.planet.layout import GOAL_RADIUS, Site
from engine.planet.terrain import Terrain

MOUTH_DEGREES = 62  # To either side, as seen from the goal's middle.
HELD_SECONDS, SETTLING_SECONDS, THROW_SPEED = 2.2, 0.12, 3.2


class Net:
    def __init__(self, site: Site, terrain: Terrain) -> None:
        self._site, self._terrain = site, terrain
        self.goals, self.since_goal = 0, math.inf

    @property
    def holds_ball(self) -> bool:
        return self.since_goal < HELD_SECONDS

    def takes(self, ball: Ball) -> bool:
        """Count a goal if the ball has just come to the mouth, and return whether it has."""
        site, up = self._site, sphere.normalised(ball.position)
        if self.holds_ball or sphere.distance(up, site.place) > GOAL_RADIUS + BALL_RADIUS + 0.3:
            return False
        is_in_front = abs(sphere.bearing(up, -site.heading, site.place)) < math.radians(
            MOUTH_DEGREES
        )
        if not (is_in_front and ball.was_kicked):
            return False
        self.goals, self.since_goal, ball.was_kicked = self.goals + 1, 0.0, False
        return True

    def update(self, seconds: float, ball: Ball) -> None:
        """Draw a ball that it holds to the back of the net, and later roll it out again."""
        was_held, site = self.holds_ball, self._site
        self.since_goal += seconds
        if not was_held:
            return
        is_leaving = self.since_goal > HELD_SECONDS - 2 * SETTLING_SECONDS
        spot = site.off(180, GOAL_RADIUS + 2 * BALL_RADIUS).place if is_leaving else site.place
        gap = spot * (self._terrain.surface(spot) + BALL_RADIUS) - ball.position
        ball.position = ball.position + gap * (1 - math.exp(-seconds / SETTLING_SECONDS))
        ball.velocity = spot * 0.7 * KICK_UP - sphere.tangent(site.heading, spot) * THROW_SPEED
