"""Redraw the pictures in docs/: python -m tools.screenshots"""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from engine.app.app import App
from engine.app.games import GO
from engine.core.thinker import never_stop
from engine.go.ai.player import decide
from engine.table.table import Table

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def show_until(table: Table[Any], phase: str | None, alpha: float = 0.0) -> None:
    while moment := table.timeline.moment:
        if moment.phase.name == phase and moment.alpha >= alpha:
            return
        table.timeline.advance(1 / 60)
        table.seat.update(1 / 60, table.direction())


def go(app: App) -> None:
    """The cat plays both sides, up to its fifth blast."""
    app.start(GO, {})
    table = app.stage.scene
    assert isinstance(table, Table)
    tree = table.match.tree
    while True:
        before = table.match.position
        table.act(decide(tree.root.position, tree.actions(), 9, 1, stop=never_stop())[0])
        if before.blasts and before.turn == table.match.record.cat and len(tree.actions()) > 110:
            break
        show_until(table, None)
    table.banter.line = ""
    show_until(table, "swell", 0.7)
    app.stage.screenshot(PICTURES / "go.png")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as profile,
        closing(App(Path(profile), (1280, 720), 1)) as app,
    ):
        go(app)
