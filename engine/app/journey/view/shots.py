"""Where the camera stands for the journey's scenes. Each keeps its subject above the talk box."""

import math
from dataclasses import replace

from engine.app.journey.quests import HOME_TABLE, host_of
from engine.match.characters import HOST
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.view.follow import Viewpoint
from engine.planet.view.outing import Outing
from engine.planet.world import World
from engine.render.space import pose
from engine.table import platform

GLOBE_DISTANCE = 128.0


def _dogs_offset(table: int) -> float:
    """Return how far to the host's right the dog sits, as the camera sees them."""
    if host_of(table) is not HOST:
        return 7.2
    # The trophies stand on the right, and at the Go table a bowl is next on the left.
    return -11.6 if table == HOME_TABLE else -7.2


def beside_host(outing: Outing, table: int) -> Array:
    """Return the transform of the place where the dog sits for a talk."""
    x, _, z = outing.hosts.avatar(table).home.tolist()
    across = _dogs_offset(table)
    yaw = -math.copysign(42, across)
    spot = pose((x + across, platform.FLOOR + 0.4, z - 0.4), yaw=yaw, scale=0.82)
    return outing.scenery.world.table_frame(table) @ spot


def of_host(outing: Outing, table: int) -> Viewpoint:
    """Return a view across the board, which has room for the dog beside the host."""
    site, face = outing.scenery.world.tables[table], outing.hosts.face(table)
    to_dog = beside_host(outing, table)[:3, 3] - face
    right = sphere.right_of(site.heading, site.place)
    target = face + 0.4 * (to_dog @ right) * right - 0.3 * site.place
    ahead = site.turned(0 if table == HOME_TABLE else -math.copysign(6, to_dog @ right)).heading
    return Viewpoint(target, site.place, ahead, 4.3, 17, 38)


def of_opening(outing: Outing) -> Viewpoint:
    """Return a view of the host with the faces higher up, since the box stands on the bar."""
    view = of_host(outing, HOME_TABLE)
    return replace(view, target=view.target - 0.4 * view.up)


def of_lighthouse(outing: Outing) -> Viewpoint:
    """Return a view from beside the Go table, with its host in front and the lighthouse behind."""
    world, face = outing.scenery.world, outing.hosts.face(HOME_TABLE)
    tower = world.marks["lighthouse"].place
    up = sphere.normalised(face + 9 * tower)
    ahead = sphere.turned(sphere.tangent(tower, up), up, 0.44)
    target = 0.75 * face + 0.25 * tower * (sphere.RADIUS + 12)
    view = Viewpoint(
        target - 1.5 * up + 0.7 * sphere.right_of(ahead, up), up, ahead, 13.6, 8, 48
    ).above(world.terrain)
    # The same picture, but aimed at the table, whose lanterns then light the animals by night.
    return replace(view, target=(view.target + view.eye) / 2, distance=view.distance / 2)


def of_court(world: World) -> Viewpoint:
    site = world.marks["court"]
    middle = world.court_place(0, -0.2)
    return Viewpoint(middle * world.terrain.surface(middle), site.place, site.heading, 19, 60)


def of_globe(outing: Outing) -> Viewpoint:
    near = of_lighthouse(outing)
    up = sphere.turned(near.up, near.ahead, 0.8)
    return replace(
        near, target=2 * near.up, up=up, distance=GLOBE_DISTANCE, pitch=25, field_of_view=44
    )
