"""The two forms in which a review leaves the program: an annotated record, and a page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.app.games import GO, KHET, Game
from engine.go.table.capture_commentary import commentary_on
from engine.khet.table.commentary import KhetCommentary
from engine.match.analysis import Effort
from engine.match.problems import Problem, problem_starts
from engine.match.record import Record
from engine.table.annotation import annotate, remove_annotations
from engine.table.commentary import Commentary
from engine.table.page import page

COMMENTARIES: dict[Game, Callable[..., Commentary[Any]]] = {GO: commentary_on, KHET: KhetCommentary}
PAGE_SUFFIX = ".html"


def _clean_copy(game: Game, record: Record[Any]) -> Record[Any]:
    """Return a copy of the game without what an earlier export has added, or raise OSError."""
    copy = game.read(game.write(replace(record, collection=None)))
    remove_annotations(COMMENTARIES[game](copy).analysis())
    copy.tree.current = copy.tree.last()  # The player's place may have been in an added variation.
    return copy


def annotated_record(game: Game, record: Record[Any], min_visits: int = Effort.LOOK) -> bytes:
    """Return the game with its analysis as comments and variations, or raise OSError."""
    copy, conventions = _clean_copy(game, record), game.conventions
    commentary = COMMENTARIES[game](copy, is_impersonal=True)
    problems = [Problem(start, conventions) for start in problem_starts(copy, conventions)]
    annotate(commentary.analysis(min_visits=min_visits), commentary, problems)
    return game.write(copy)


def printable_page(game: Game, record: Record[Any], min_visits: int = Effort.LOOK) -> bytes:
    """Return the game's review as HTML, or raise OSError."""
    commentary = COMMENTARIES[game](_clean_copy(game, record), is_impersonal=True)
    return page(commentary.analysis(min_visits=min_visits), commentary)
