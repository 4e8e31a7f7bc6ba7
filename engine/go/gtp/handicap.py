"""Where the bot puts handicap stones when the choice is its own."""

import numpy as np

from engine.go.board import handicap_points, point_at


def free_handicap_points(size: int, stones: int) -> list[int]:
    """Return that many points: the fixed ones first, then each time the one with the most room."""
    chosen = handicap_points(size, stones)
    places = np.indices((size, size)).reshape(2, -1).T
    points = [point_at(row, column) for row, column in places.tolist()]
    room = np.minimum(places + 1, size - places).min(1) * 1.5  # An edge crowds less than a stone.
    for index in range(stones):
        if index == len(chosen):
            chosen.append(points[room.argmax()])
        room = np.minimum(room, np.hypot(*(places - places[points.index(chosen[index])]).T))
    return chosen
