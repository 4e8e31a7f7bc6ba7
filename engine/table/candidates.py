"""The markup for the moves that were considered, and for the line that follows one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.match.analysis import Assessment, Candidate, playable
from engine.match.game_analysis import Turn
from engine.match.markup import Marker, Tone
from engine.match.tree import P
from engine.table.commentary import Commentary
from engine.table.verdicts import figure


class Choice(NamedTuple):
    candidate: Candidate
    markup: tuple[Marker, ...]


def tone_of(commentary: Commentary[P], loss: float) -> Tone:
    return "fair" if loss < commentary.slip else "doubtful"


def choices(
    commentary: Commentary[P], position: P, found: Assessment, mistake: Turn[P] | None
) -> dict[str, Choice]:
    """Return the candidates by the place of their badges, with any mistake that was played."""
    rated: list[tuple[Candidate, str, Tone]] = [
        (best, "0", "good") for best in found.candidates[:1]
    ]
    if mistake:
        turn, after = [node.action for node in mistake.end.turn()], mistake.after
        played = Candidate((*turn, *after.line), after.lead, after.win_rate, after.visits)
        rated.append((played, figure(mistake.loss), "bad"))
    for other in found.others:
        loss = found.fall_to(other.lead, position.turn)
        rated.append((other, figure(loss), tone_of(commentary, loss)))
    shown: dict[str, Choice] = {}
    for candidate, text, tone in rated:
        action = candidate.line[0]
        place, pointer = (
            commentary.place(position, action),
            commentary.pointer(position, action, tone),
        )
        if place and place not in shown:
            shown[place] = Choice(candidate, (*pointer, Marker("badge", place, text, tone=tone)))
    return shown


def ghosts(commentary: Commentary[P], position: P, line: Sequence[Any]) -> tuple[Marker, ...]:
    """Return a line's moves, numbered. Where two end on one place, the first is shown."""
    shown: dict[str, tuple[Marker, ...]] = {}
    number = 0
    for action in playable(position, line):
        number += getattr(action, "is_move", False)
        if place := commentary.place(position, action):
            ghost = Marker("ghost", place, str(number), side=position.turn)
            shown.setdefault(place, (*commentary.pointer(position, action, "notice"), ghost))
        position = position.after(action)
    return tuple(marker for markup in shown.values() for marker in markup)
