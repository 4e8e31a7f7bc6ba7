"""The board games on offer, as far as they can be known without a window."""

import errno
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.core.options import Form, Values
from engine.core.translation import N_, _
from engine.go import record as go_record
from engine.go.scale import SCALE as GO_SCALE
from engine.go.setup import FORM as GO_FORM
from engine.go.sgf import servers as go_servers
from engine.khet import record as khet_record
from engine.khet.record import FORM as KHET_FORM
from engine.match.analysis import AnalysisMethod
from engine.match.errors import UnreadableRecord
from engine.match.preview import Preview
from engine.match.record import Record
from engine.match.saves import within_limit
from engine.match.scale import Scale

if TYPE_CHECKING:
    from engine.match.answer_tree import Conventions


def _deferred(name: str) -> Callable[..., Any]:
    """Return the function "module:name", whose module is not imported until it is called."""
    return lambda *arguments: pkgutil.resolve_name(name)(*arguments)


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    title: str
    form: Form
    suffix: str
    view: str  # As "module:class", imported when it is first sat at.
    bot: str  # The module of the jobs `decide` and `warm_up`.
    new_record: Callable[[Values], Record[Any]]
    read: Callable[[bytes], Record[Any]]
    spell: Callable[[Record[Any]], bytes]  # At any size.
    check_size: Callable[[bytes], None]  # Raises UnreadableRecord where `read` would.
    summary: Callable[[Record[Any]], dict[str, Any]]
    describe: Callable[[Record[Any]], list[str]]
    preview: Callable[[Record[Any]], Preview]
    new_conventions: Callable[[], "Conventions[Any]"]
    scale: Scale
    analysis: AnalysisMethod
    read_at: Callable[[bytes, int], Record[Any]] | None = None  # Where a file can hold many games.
    read_each: Callable[[bytes], Iterable[Record[Any] | UnreadableRecord]] | None = None
    engine_job: str = ""  # Asks an outside engine, where there are any.
    terms: Callable[[Record[Any]], Values] = lambda record: {}  # Those that its scale asks about.
    variant_bot: Callable[[Record[Any]], str] = lambda record: ""  # Any that stands in for `bot`.

    @cached_property
    def conventions(self) -> "Conventions[Any]":
        """How its problem files are written."""
        return self.new_conventions()

    @property
    def rank_job(self) -> str:
        """The job that weighs each side's moves, or "" in a game that has no ranks."""
        return self.analysis.weigh_moves

    def write(self, record: Record[Any]) -> bytes:
        """Return what a file is to hold. Like a full disk, one past a limit raises OSError."""
        try:
            self.check_size(content := within_limit(self.spell(record)))
        except UnreadableRecord as error:
            sentence = _("It would not open again, since {cause}")
            raise OSError(errno.EFBIG, sentence.format(cause=error)) from error
        return content


GO = Game(
    title=N_("Go"),
    form=GO_FORM,
    suffix=".sgf",
    view="engine.go.table.view:GoView",
    bot="engine.go.ai.player",
    new_record=go_record.new_record,
    read=_deferred("engine.go.sgf.reading:read"),
    spell=_deferred("engine.go.sgf.writing:write"),
    check_size=_deferred("engine.go.sgf.limits:check_written"),
    summary=go_record.summary,
    describe=go_record.describe,
    preview=go_record.preview,
    new_conventions=_deferred("engine.go.puzzles.conventions:GoConventions"),
    scale=GO_SCALE,
    analysis=go_record.ANALYSIS,
    read_at=_deferred("engine.go.sgf.reading:read"),
    read_each=_deferred("engine.go.sgf.reading:read_each"),
    engine_job="engine.go.outside.player:ask_engine",
    terms=go_record.terms,
    variant_bot=go_record.variant_bot,
)
KHET = Game(
    title=N_("Khet"),
    form=KHET_FORM,
    suffix=".khet",
    view="engine.khet.table.view:KhetView",
    bot="engine.khet.ai.player",
    new_record=khet_record.new_record,
    read=_deferred("engine.khet.text.reading:read"),
    spell=_deferred("engine.khet.text.writing:write"),
    check_size=_deferred("engine.khet.text.reading:check_size"),
    summary=khet_record.summary,
    describe=khet_record.describe,
    preview=khet_record.preview,
    new_conventions=_deferred("engine.khet.puzzles.conventions:KhetConventions"),
    scale=Scale(),
    analysis=khet_record.ANALYSIS,
)
GAMES = {game.form.name: game for game in (GO, KHET)}
# The modules whose jobs need machine code, the most urgent first.
COMPILED = [GO.bot, KHET.bot, "engine.go.puzzles.judge", "engine.khet.puzzles.judge"]
SUFFIXES = [game.suffix for game in GAMES.values()]
OPENED_SUFFIXES = [*SUFFIXES, *go_servers.SUFFIXES]


def game_of(path: Path, content: bytes) -> Game:
    """Return the game that a file is of. SGF has many suffixes, so Go takes all but Khet's."""
    from engine.khet.text.reading import has_heading

    return KHET if path.suffix.lower() == KHET.suffix or has_heading(content) else GO
