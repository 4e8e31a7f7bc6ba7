"""What the model of an animal that hosts a table gives back for a pose."""

from typing import NamedTuple

from engine.render.mesh import Item
from engine.render.space import Array


class Figure(NamedTuple):
    items: list[Item]
    eyes: Array  # Where the beams start.
    paw: Array  # The one that carries pieces.
