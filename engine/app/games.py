"""The board games on offer, as far as they can be known without a window."""

import errno
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.core.options import Form, Values
from engine.core.translation import N_, _
from engine.go import record as go_record
from engine.go.puzzles.conventions import GoConventions
from engine.go.scale import SCALE as GO_SCALE
from engine.go.setup import FORM as GO_FORM
from engine.go.sgf import limits as go_limits
from engine.go.sgf import reading as go_reading
from engine.go.sgf import writing as go_writing
from engine.go.sgf.servers import formats as go_servers
from engine.khet import record as khet_record
from engine.khet.puzzles.conventions import KhetConventions
from engine.khet.record import FORM as KHET_FORM
from engine.khet.text import reading as khet_reading
from engine.khet.text import writing as khet_writing
from engine.match.analysis import AnalysisMethod
from engine.match.answer_tree import Conventions
from engine.match.errors import UnreadableRecord
from engine.match.preview import Preview
from engine.match.record import Record
from engine.match.saves import within_limit
from engine.match.scale import Scale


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
    conventions: Conventions[Any]  # Of its problem files.
    scale: Scale
    analysis: AnalysisMethod
    read_at: Callable[[bytes, int], Record[Any]] | None = None  # Where a file can hold many games.
    read_each: Callable[[bytes], Iterable[Record[Any] | UnreadableRecord]] | None = None
    engine_job: str = ""  # Asks an outside engine, where there are any.
    terms: Callable[[Record[Any]], Values] = lambda record: {}  # Those that its scale asks about.
    variant_bot: Callable[[Record[Any]], str] = lambda record: ""  # Any that stands in for `bot`.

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
    read=go_reading.read,
    spell=go_writing.write,
    check_size=go_limits.check_written,
    summary=go_record.summary,
    describe=go_record.describe,
    preview=go_record.preview,
    conventions=GoConventions(),
    scale=GO_SCALE,
    analysis=go_record.ANALYSIS,
    read_at=go_reading.read,
    read_each=go_reading.read_each,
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
    read=khet_reading.read,
    spell=khet_writing.write,
    check_size=khet_reading.check_size,
    summary=khet_record.summary,
    describe=khet_record.describe,
    preview=khet_record.preview,
    conventions=KhetConventions(),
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
    return KHET if path.suffix.lower() == KHET.suffix or khet_reading.has_heading(content) else GO
