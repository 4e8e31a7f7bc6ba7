"""The analysis at the table. Most of it is made up, so that little has to be searched."""

from dataclasses import replace

import pygame
import pytest
from support.analysis import GAME, analysed, opinion, plays
from support.tables import DUEL, GoSitter, KhetSitter

from engine.app.games import GO, KHET
from engine.app.saved_games import SavedGames
from engine.core.disk import Disk
from engine.go.table.commentary import GoCommentary
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.match.analysis import Effort
from engine.match.saves import saved_games
from engine.table.modes.review.graph import Graph, Readout
from engine.table.modes.review.mode import Review
from engine.table.modes.review.panels import AnalysisPanel
from engine.table.modes.speech import Speech


@pytest.fixture
def sitter(app, monkeypatch):
    """It sits at the first mistake, and the worker is handed no job."""
    sitter = GoSitter(app)
    sitter.jobs = []
    monkeypatch.setattr(app.worker, "submit", sitter.jobs.append)
    sitter.open(GO.write(analysed()).decode())
    sitter.keys(pygame.K_v, pygame.K_j)
    return sitter


def panel(sitter, kind):
    if kind is Speech:
        sitter.finish_show()
    return next(each for each in sitter.scene.panels() if isinstance(each, kind))


def signs(sitter, shape):
    return {marker.place: marker.text for marker in sitter.mode.markup() if marker.shape == shape}


def answer(sitter, *assessments):
    sitter.scene.update(0)
    sitter.jobs[-1].answer = list(assessments)
    sitter.scene.update(0)


def test_candidates_show_their_losses_and_pointing_at_one_shows_its_line(sitter):
    assert signs(sitter, "badge") == {"E3": "0", "C5": "1.5", "A9": "9.0"}
    assert "Next came A9. That gives up about 9 points." in panel(sitter, AnalysisPanel).words
    sitter.hover(sitter.pixel("C5"))
    assert (signs(sitter, "ghost"), signs(sitter, "badge")) == ({"C5": "1", "G4": "2"}, {})
    assert panel(sitter, Readout).win_rate == "Black: 55% to win"
    sitter.hover(sitter.pixel("A9"))
    assert signs(sitter, "ghost") == {"A9": "1", "C3": "2", "C7": "3"}


def test_only_a_position_that_is_dwelt_on_is_read_more_deeply(sitter):
    sitter.scene.update(0.5)
    assert not sitter.jobs
    sitter.scene.update(1)
    answer(sitter, opinion(1, "E3", effort=3 * Effort.STUDY))
    assert [job.arguments[2:] for job in sitter.jobs] == [([1], 840), ([1], 2520)]
    assert panel(sitter, Readout).footnote == "840 visits"


def test_a_move_that_is_tried_gets_a_verdict_and_the_games_graph_and_mistakes_stay(sitter):
    before = panel(sitter, Graph), [row.loss for row in panel(sitter, AnalysisPanel).rows]
    sitter.play("B2")
    answer(sitter, opinion(4, "E3"))
    after = panel(sitter, AnalysisPanel)
    assert after.words.startswith("Last came B2. That gives up about 4 points. Better: E3.")
    assert signs(sitter, "badge")["B2"] == "4.0"
    assert (panel(sitter, Graph), [row.loss for row in after.rows]) == before
    sitter.keys(pygame.K_j, pygame.K_RIGHT)
    assert sitter.mode.cursor.node is sitter.mode.analyst.analysis.line[2]


def test_the_games_own_move_gets_a_verdict_when_it_is_tried(sitter):
    sitter.keys(pygame.K_HOME)
    sitter.play("E5")
    assert panel(sitter, AnalysisPanel).words == "E5 is the best move."


def test_the_report_lists_every_mistake_and_leads_to_it(sitter):
    sitter.keys(pygame.K_i)
    report = sitter.loop.front.panel()
    assert [row.entry.move for row in report.card.view.rows] == ["2.  A9", "3.  J1"]
    assert (
        "Opening",
        "1 mistake, 2.0 points per move",
        "1 mistake, 4.5 points per move",
    ) in report.summary
    sitter.keys(pygame.K_DOWN, pygame.K_RETURN)
    assert (sitter.loop.front, sitter.mode.cursor.node.number) == (None, 2)


def test_a_mistake_is_tried_again_with_the_answer_hidden_until_a_move_is_about_as_good(sitter):
    written = GO.write(record := sitter.table.match.record)
    sitter.push("Learn from your mistakes")
    assert [marker.place for marker in sitter.mode.markup()] == ["A9"]
    assert "E3" not in panel(sitter, Speech).text
    for move, lead, outcome in (("B2", 5, "refuted"), ("D3", 1, "solved")):
        sitter.play(move)
        answer(
            sitter,
            opinion(0, "D3"),  # A fresh reading need not agree with the review.
            opinion(lead, "G4"),
        )
        assert panel(sitter, Speech).outcome == outcome
    assert "D3 is about as good as the best move, E3." in panel(sitter, Speech).text
    sitter.push("Next mistake (Enter)")
    sitter.keys(pygame.K_i)
    assert "Look at the bottom left corner." in sitter.prompt()
    sitter.keys(pygame.K_s)
    assert "C3 is the best move." in panel(sitter, Speech).text
    sitter.keys(pygame.K_RETURN)
    assert (type(sitter.mode), GO.write(record)) == (Review, written)


def test_the_analysis_of_ones_own_game_goes_into_its_save(sitter, tmp_path):
    sitter.open(GAME.replace("KM", "LPV[1]KM").replace(";B[gg]", ""))
    sitter.play("G3")
    sitter.keys(pygame.K_v)
    answer(sitter, *(replace(opinion(2, "B2"), effort=Effort.GLANCE) for _ in range(6)))
    sitter.keys(pygame.K_v)
    (path,) = saved_games(tmp_path / "games", [".sgf"])
    assert len(GoCommentary(GO.read(path.read_bytes())).analysis().turns) == 5


def test_a_file_whose_edits_went_to_a_copy_says_so_when_it_is_opened_again(
    app, tmp_path, monkeypatch
):
    notices = []
    monkeypatch.setattr(app.loop.notices, "add_passing", notices.append)
    saved = SavedGames(tmp_path / "games", app.loop.notices, Disk(notices.append))
    (path := tmp_path / "club.sgf").write_text(GAME)
    saved.match(saved.open(path), {})
    match = saved.match(saved.open(path), {})
    assert not notices
    match.try_out(plays("B2")[0])
    saved.open(path)
    assert notices == ["Your earlier edits are not in club.sgf, but in a copy under Your games."]


def test_khet_has_candidates_with_lines_and_its_mistakes_can_be_tried_again(app):
    sitter = KhetSitter(app)
    sitter.start(DUEL + "moves: j4j3")
    sitter.keys(pygame.K_v, pygame.K_HOME)
    sitter.wait_until(lambda: "j3" in (badges := signs(sitter, "badge")) and len(badges) > 2)
    assert (signs(sitter, "badge")["j5"], signs(sitter, "badge")["j3"]) == ("0", "loses")
    assert "The shot hits Silver's own pharaoh on c3." in panel(sitter, AnalysisPanel).words
    sitter.hover(sitter.pixel("j5"))
    assert signs(sitter, "ghost") == {"j5": "1"}
    sitter.keys(pygame.K_u, pygame.K_i)  # With a hint, it comes back as a drill.
    for go_on in (lambda: app.drilling.begin(KHET, app.show_title), app.show_title):
        for action in (Move.parse("j4j5"), FIRE):
            sitter.mode.take(action)
        assert panel(sitter, Speech).outcome == "solved"
        go_on()
