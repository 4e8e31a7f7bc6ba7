"""Problem files as a player meets them."""

import pygame
import pytest
from support.go import at
from support.tables import DUEL, KhetSitter

from engine.app.courses import ReportCard
from engine.app.games import GO
from engine.app.problem_files import ProblemFile
from engine.app.saved_games import OpenedGame
from engine.core.settings import PREFERENCES
from engine.table.modes.problem import ProblemMode
from engine.table.modes.speech import Speech

ENTER = pygame.K_RETURN
#  3  X X X X X
#  2  O O O O X
#  1  . . . O X
CORNER = "SZ[19]AW[ar:dr][ds]AB[aq:eq][er][es]"
KILL = f"(;{CORNER}C[Kill.](;B[as];W[bs]C[Wrong.])(;B[bs]C[RIGHT. Dead.]))"
LIVE = f"(;{CORNER}C[Live.];W[bs])"


class Solver(KhetSitter):
    def drop(self, path, text=None):
        if text:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
        self.send(pygame.DROPFILE, file=str(path))

    def point(self, name):
        return self.table.camera.pixels_of(self.board.layout.at(at(name, 19)))

    def place(self, name):
        self.click(self.point(name))
        self.finish_show()
        self.finish_show()

    @property
    def speech(self):
        return next(panel for panel in self.scene.panels() if isinstance(panel, Speech))


@pytest.fixture
def solver(app):
    app.show_title()
    return Solver(app)


def test_a_collection_is_solved_in_turn_and_reopens_at_what_is_left(solver, tmp_path):
    solver.drop(path := tmp_path / "set" / "two.sgf", KILL + LIVE)
    assert (solver.speech.text, solver.speech.progress) == ("You are Black. Kill.", "1 of 2")
    assert not solver.mode.markup()
    solver.place("A1")
    assert (solver.speech.outcome, solver.position.cells[at("B1", 19)]) == ("refuted", 2)
    solver.place("B1")
    assert (solver.speech.outcome, solver.speech.text) == ("solved", "Dead.")
    card = ReportCard(tmp_path / "learning.json", solver.loop.disk, lambda game: None)
    assert card.has_done(solver.mode.problem)
    solver.drop(path)
    assert (solver.speech.text, solver.speech.progress) == ("You are White. Live.", "2 of 2")
    solver.place("B1")
    assert solver.speech.outcome == "solved"
    assert (path.read_text(), list(tmp_path.glob("games/*"))) == (KILL + LIVE, [])


def test_next_goes_through_a_folder_past_what_is_no_problem(solver, tmp_path):
    (folder := tmp_path / "set").mkdir()
    for name, text in {"2": KILL, "3": "(;SZ[9];B[ee])", "4": "?", "10": LIVE}.items():
        (folder / f"p{name}.sgf").write_text(text)
    solver.drop(folder)
    solver.place("B1")
    solver.keys(ENTER)
    assert solver.speech.text == "You are White. Live."
    solver.app.show_title()
    solver.push("Learn")
    solver.push("Your own problem files…")
    rows = solver.loop.front.panel().view.rows
    assert [row.result for row in rows] == ["Solved", "Not a problem", "Does not open", ""]
    solver.keys(ENTER)
    assert solver.speech.progress == "File 4 of 4"


def test_an_answer_that_was_shown_earns_no_tick(solver, tmp_path):
    solver.drop(tmp_path / "kill.sgf", KILL)
    solver.keys(pygame.K_i)
    assert {marker.place for marker in solver.mode.markup()} == {"A1", "B1"}
    solver.keys(pygame.K_s)
    solver.finish_show()
    assert solver.speech.outcome == "solved"
    assert not solver.app.learning.card.has_done(solver.mode.problem)


def test_review_shows_every_variation_and_leads_back(solver, tmp_path, monkeypatch):
    monkeypatch.setattr(solver.app.worker, "submit", lambda job: None)
    solver.drop(tmp_path / "two.sgf", LIVE + KILL)
    solver.push("Skip")
    solver.push("Review")
    assert len(solver.table.match.tree.current.children) == 2
    assert not solver.mode.analyst.is_on
    solver.keys(pygame.K_ESCAPE)
    solver.push("Back to the problem")
    assert solver.speech.text == "You are Black. Kill."


@pytest.mark.parametrize("is_flat", [False, True])
def test_the_view_closes_in_on_the_stones_and_clear_of_the_panels(solver, tmp_path, is_flat):
    solver.app.settings.override(PREFERENCES, {"top_down": is_flat})
    solver.drop(tmp_path / "kill.sgf", KILL)
    solver.loop.step([], 0)
    corners = [solver.point(name) for name in ("A1", "G1", "A7", "G7")]
    assert corners[1][0] - corners[0][0] > 280
    assert all(0 < x < 800 and 0 < y < 600 for x, y in corners)
    assert not any(solver.loop.interface.covers(tuple(corner)) for corner in corners)


def test_a_khet_problem_is_solved_at_its_table(solver, tmp_path):
    solver.drop(tmp_path / "duel.khet", f"Laserpaws Khet 2\n{DUEL}moves: j4j5 {{Correct}}")
    assert isinstance(solver.mode, ProblemMode)
    solver.drag(solver.pixel("j4"), solver.pixel("j5"))
    solver.finish_show()
    solver.keys(pygame.K_SPACE)
    solver.finish_show()
    assert solver.app.learning.card.has_done(solver.mode.problem)


@pytest.mark.parametrize(("name", "move"), [("collection", "B1"), ("one_line", "B19"), ("vw", "")])
def test_the_reported_files(solver, shared, name, move):
    solver.drop(shared / "go" / "reported" / f"problem_{name}.sgf")
    assert solver.table.orbit.is_close
    if move:
        solver.place(move)
    assert solver.speech.outcome == "solved" if move else "no answer" in solver.speech.text


def file_of(text):
    return ProblemFile(OpenedGame(GO, GO.read(text.encode())))


@pytest.mark.parametrize(
    "first", ["(;SZ[9];B[aa])", "(;SZ[9]C[Preface];C[Chapter 1])", "(;SZ[9]AB[zz];B[aa])"]
)
def test_a_collection_sets_its_problems_whatever_comes_first(first):
    file = file_of(first * 2 + KILL + LIVE)
    assert (file.sets_problems, [entry.place for entry in file.entries()]) == (True, [2, 3])
    assert not file_of(first + "(;SZ[9];B[aa])").sets_problems


def test_every_setup_of_every_game_is_a_problem():
    setups = "".join(f"(;AW[aa]AB[{point}];B[ab]C[RIGHT])" for point in ("cc", "dd", "ee"))
    entries = list((file := file_of(f"(;SZ[9]{setups})" * 2)).entries())
    assert len(entries) == 6
    tree = file.for_review(4).record.tree
    assert tree.current is tree.root.children[1]


def test_edits_to_a_collection_outlast_going_back_to_the_problem(tmp_path):
    file = file_of(KILL + LIVE)
    record = file.for_review(0).record
    record.tree.root.comment = "My note."
    record.source = saved = tmp_path / "two.sgf", GO.write(record)
    file.take_in_edits()
    assert file.problem(0).question == "My note."
    for place in (0, 1, 0):
        record = file.for_review(place).record
        assert (b"My note." in GO.write(record), record.source) == (True, saved)


def test_a_problem_with_one_line_hides_its_answer_among_three_marks(solver, tmp_path):
    solver.drop(tmp_path / "one.sgf", f"(;{CORNER}C[Black to kill.];B[bs])")
    assert solver.speech.text == "Black to kill."
    solver.mode.ask_for_hint()
    assert len(marked := {marker.place for marker in solver.mode.markup()}) == 3
    assert "B1" in marked


def test_a_corner_problems_miniature_shows_the_corner():
    miniature = GO.preview(GO.read(f"(;{CORNER})".encode())).miniature.close_up()
    assert (len(miniature.cells), miniature.cuts) == (7, (True, False, False, True))
    assert sum(bool(color) for row in miniature.cells for color in row) == 12


def test_a_small_corner_problem_is_in_the_middle_of_the_room_beside_its_words(solver, tmp_path):
    solver.drop(tmp_path / "corner.sgf", KILL)
    words = solver.loop.interface.lay_out(solver.speech)[0].area
    middle = (solver.point("A1") + solver.point("E3")) / 2
    line = solver.point("B2")[0] - solver.point("A2")[0]
    assert solver.loop.size[0] / 2 <= middle[0] <= (words.right + solver.loop.size[0]) / 2
    assert middle[1] == pytest.approx(solver.loop.size[1] / 2, abs=line / 2)
