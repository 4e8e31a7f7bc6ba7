"""The two forms in which a review leaves the program: an annotated record, and a page."""

from dataclasses import replace
from typing import Any

from engine.app.games import GO, KHET, Game
from engine.go.table.commentary import GoCommentary
from engine.khet.table.commentary import KhetCommentary
from engine.match.analysis import Effort
from engine.match.record import Record
from engine.table.annotation import annotate
from engine.table.commentary import Commentary
from engine.table.page import page

COMMENTARIES: dict[Game, type[Commentary[Any]]] = {GO: GoCommentary, KHET: KhetCommentary}
PAGE_SUFFIX = ".html"


def annotated_record(game: Game, record: Record[Any], least: int = Effort.LOOK) -> bytes:
    """Return the game with its analysis as comments and variations, or raise OSError."""
    copy = game.read(game.write(replace(record, collection=None)))
    commentary = COMMENTARIES[game](copy, is_impersonal=True)
    annotate(commentary.analysis(least=least), commentary)
    return game.write(copy)


def printable_page(game: Game, record: Record[Any], least: int = Effort.LOOK) -> bytes:
    commentary = COMMENTARIES[game](record, is_impersonal=True)
    return page(commentary.analysis(least=least), commentary)
