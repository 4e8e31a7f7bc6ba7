import json
from unittest import mock

import pytest
from support.analysis import GAME, analysed
from support.tables import GoSitter

from engine.app.drilling import Drilling
from engine.app.games import GO
from engine.core.disk import Disk
from engine.go.table.commentary import GoCommentary
from engine.match.analysis_store import AnalysisStore
from engine.match.drills import Drills
from engine.table.modes.speech import Speech


@pytest.fixture
def today():
    return mock.Mock(return_value=1000)


@pytest.fixture
def drills(tmp_path, today):
    return Drills(tmp_path / "drills.json", Disk(print), today)


def test_a_drill_comes_back_at_growing_intervals_and_a_miss_starts_it_again(drills, today):
    drills.add("key", "go", "")
    waits = []
    for is_right in (True, True, False, True, True, True, True, True, True):
        (drill,) = drills.due("go")
        waits.append(drills.answer(drill, is_right=is_right))
        assert bool(drills.due("go")) != is_right
        today.return_value += waits[-1] or 0
    assert (waits, drills.of("go")) == ([1, 3, 0, 1, 3, 7, 21, 60, None], [])


def test_a_damaged_drill_spoils_no_other(tmp_path, today):
    sound = {"game": "go", "record": "", "streak": 0, "due": 1}
    cards = {"a": 1, "b": sound | {"due": "soon"}, "c": {"game": "go"}, "d": sound}
    (path := tmp_path / "drills.json").write_text(json.dumps({"drills": {"cards": cards}}))
    assert [drill.key for drill in Drills(path, Disk(print), today).due("go")] == ["d"]


def test_a_drill_sets_the_mistake_again_from_the_movers_side(app, drills):
    sitter, leave = GoSitter(app), mock.Mock()
    drilling = Drilling(app.loop, drills, app.tables.show)
    analysis = GoCommentary(analysed()).analysis()
    drills.add("torn", "go", "(;SZ[9];B[e")
    drilling.add(GO, analysis.ranked_mistakes()[0], analysis.findings)
    drilling.begin(GO, leave)
    app.loop.after_next_frame = None
    sitter.play("E3")
    speech = next(panel for panel in sitter.scene.panels() if isinstance(panel, Speech))
    assert (speech.outcome, speech.aside) == ("solved", "It comes back in 1 day.")
    assert (sitter.table.match.record.near, len(drills.of("go"))) == (2, 1)
    sitter.push("Back to Learn (Enter)")
    leave.assert_called_once()


def test_an_opened_files_analysis_is_found_again_by_its_content(tmp_path):
    store, first, again = AnalysisStore(tmp_path), analysed(), GO.read(GAME.encode())
    first.source, again.source = (tmp_path / "a", GAME.encode()), (tmp_path / "b", GAME.encode())
    store.keep(first)
    store.restore(again)
    assert again.tree.analysis == first.tree.analysis
