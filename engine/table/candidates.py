"""The markup for the moves that were considered, and for the line that follows one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.match.analysis import Assessment, Candidate, playable
from engine.match.game_analysis import Turn
from engine.match.markup import Marker, Tone
from engine.match.tree import P, is_move
from engine.table.commentary import Commentary
from engine.table.verdicts import figure, figure_of


class Choice(NamedTuple):
    candidate: Candidate
    markup: tuple[Marker, ...]


def tone_of(commentary: Commentary[P], loss: float) -> Tone:
    return "fair" if loss < commentary.slip else "doubtful"


def choices(
    commentary: Commentary[P], position: P, found: Assessment, mistake: Turn[P] | None
) -> dict[str, Choice]:
    """Return the candidates, with any mistake that was played, by the place that shows each line.

    Where moves end on one place, the first has the markup of all, and the line of each other one
    is found where its piece starts.
    """
    rated: list[tuple[Candidate, str, Tone]] = [
        (best, "0", "good") for best in found.candidates[:1]
    ]
    if mistake:
        turn, after = [node.action for node in mistake.end.turn()], mistake.after
        played = Candidate((*turn, *after.line), after.lead, after.win_rate, after.visits)
        rated.append((played, figure_of(commentary, mistake), "bad"))
    for other in found.others:
        loss = found.fall_to(other.lead, position.turn)
        text = figure(commentary, found.lead_of(position.turn), loss)
        rated.append((other, text, tone_of(commentary, loss)))
    shown: dict[str, Choice] = {}
    crowded_out: dict[str, Choice] = {}
    actions = []
    for candidate, text, tone in rated:
        action = candidate.line[0]
        if action in actions or not (place := commentary.place(position, action)):
            continue
        actions.append(action)
        pointer = commentary.pointer(position, action, tone)
        first = shown.get(place, Choice(candidate, ()))
        # The better move's arrow comes later, so that it is drawn on top.
        markup = *pointer, *first.markup, Marker("badge", place, text, tone=tone)
        shown[place] = first._replace(markup=markup)
        if first.markup and pointer:
            crowded_out.setdefault(pointer[0].place, Choice(candidate, ()))
    return crowded_out | shown


def ghosts(commentary: Commentary[P], position: P, line: Sequence[Any]) -> tuple[Marker, ...]:
    """Return a line's moves, numbered.

    Where several end on one place, only the first has a ghost piece. Only a move with a pointer
    can be told from it, so any other is left out.
    """
    shown: list[Marker] = []
    taken = set()
    number = 0
    for action in playable(position, line):
        number += is_move(action)
        if place := commentary.place(position, action):
            pointer = commentary.pointer(position, action, "notice")
            piece = "" if place in taken else commentary.moved_piece(position, action)
            if pointer or place not in taken:
                ghost = Marker("ghost", place, str(number), side=position.turn, piece=piece)
                shown += *pointer, ghost
            taken.add(place)
        position = position.after(action)
    return tuple(shown)
