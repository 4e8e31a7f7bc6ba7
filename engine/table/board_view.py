"""What each game brings to the table: its board's picture, words and input."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic

from engine.core.timeline import Phase
from engine.match.tree import SIDES, Node, P
from engine.table.animals import Remark
from engine.table.avatar import Direction
from engine.table.commentary import Commentary
from engine.table.controls import BoardInput
from engine.table.impact import Impact
from engine.table.markup_view import Spot
from engine.table.orbit import PITCH
from engine.table.panels import Scoreboard
from engine.table.phases import Things
from engine.table.sides import Sides
from engine.table.table import Table
from engine.ui.bars import Prompt
from engine.ui.sheet import Button, Panel


class BoardView(ABC, Generic[P]):
    """A game's part of a table. The player's actions go to the mode, through `Table.attempt`."""

    rules_in_brief: tuple[str, ...]  # The paragraphs of the help, untranslated.
    controls: ClassVar[type]  # Its group of commands.
    game_controls: ClassVar[tuple[type, ...]] = ()  # Groups that work in a game but not a lesson.
    piece_height: ClassVar[float]
    spots_follow_camera: ClassVar[bool] = False
    pitch: ClassVar[float] = PITCH  # Of the camera, at home.
    beside: ClassVar[float] = 0.0  # How far to the right of the board the view from above reaches.
    music: ClassVar[str] = "go"  # The piece that plays at its table.
    can_be_analysed = True  # The bots do not know every variant.
    sides: Sides
    input: BoardInput
    commentary: Commentary[P]

    def __init__(self, table: Table[P]) -> None:
        self.table = table

    @staticmethod
    @abstractmethod
    def half_size(position: P) -> tuple[float, float]: ...

    @abstractmethod
    def set_position(self, position: P) -> None:
        """Let go of the selection, and take input for this position."""

    def update(self, seconds: float) -> float:
        """Return how long nothing will change."""
        return float("inf")

    @abstractmethod
    def phases(self, node: Node[P]) -> Sequence[Phase]: ...

    @abstractmethod
    def things(self) -> Things:
        """Return the still and the moving items of the game itself."""

    def impact(self) -> Impact | None:
        """Return the bang that is being shown, which shakes the picture and lights the faces."""
        return None

    @abstractmethod
    def direction(self) -> Direction:
        """Return where the host should look and reach."""

    @abstractmethod
    def spot(self, name: str) -> Spot:
        """Return where a marker at this place lies."""

    @abstractmethod
    def pointed_at(self) -> str:
        """Return the name of the place under the mouse or the cursor, if there is one."""

    @abstractmethod
    def remark_on(self, node: Node[P]) -> Remark | None: ...

    @abstractmethod
    def scoreboard(self) -> Scoreboard: ...

    @abstractmethod
    def prompt(self) -> Prompt | None:
        """Return a prompt for what is under way, such as a blast, a count or a shot."""

    @abstractmethod
    def tip(self) -> str:
        """Return what the player of a game may need telling at this point, if anything."""

    @abstractmethod
    def outcome(self) -> str:
        """Return how a game that was played to its end came out."""

    @abstractmethod
    def buttons(self) -> tuple[Button, ...]:
        """Return this game's part of the bar."""

    @abstractmethod
    def commands(self) -> Sequence[Button]:
        """Return this game's commands that have no button on screen."""

    def panels(self, top: float, go_to: Callable[[Node[P]], None]) -> list[Panel]:
        """Return any panels below the scoreboard, which ends at `top`. `go_to` shows a turn."""
        return []

    def challenger_sides(self) -> tuple[int, ...]:
        """Return the sides that a person could take against a bot."""
        return SIDES

    def result(self) -> str:
        """Return a sentence on how the current position's game has ended."""
        return self.sides.concession(self.table.match.tree.current.action) or self.outcome()
