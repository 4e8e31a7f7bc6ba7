import os

import pygame
import pytest
from support.analysis import GAME, analysed
from support.tables import DUEL, GoSitter, KhetSitter

from engine.app.games import GO, KHET
from engine.go.board import diagram
from engine.match.markup import Marker
from engine.table.modes.editing import tree_view
from engine.table.modes.speech import Speech
from engine.ui.sheet import Sheet

CTRL = pygame.KMOD_CTRL


@pytest.fixture(autouse=True)
def no_thinking(app, monkeypatch):
    monkeypatch.setattr(app.worker, "submit", lambda job: None)
    monkeypatch.setattr(app.worker, "warm_up", lambda job: None)


@pytest.fixture
def go(app):
    return GoSitter(app)


def enter(sitter, text):
    sitter.loop.step([], 0)
    sitter.keys(pygame.K_a, mod=CTRL)
    sitter.send(pygame.TEXTINPUT, text=str(text))
    sitter.keys(pygame.K_RETURN)


def outcome(sitter):
    return next(panel for panel in sitter.scene.panels() if isinstance(panel, Speech)).outcome


def test_a_go_problem_is_set_up_answered_saved_and_solved(go, tmp_path):
    go.start()
    go.keys(pygame.K_n, mod=CTRL)
    go.play("B9 E5 E5")
    go.push("Make a problem")
    assert "the start of a game" in go.prompt()
    go.push("White")
    go.play("A9")
    go.push("Make a problem")
    assert diagram(go.position.cells, 9)[:5] == ["OX......."] + ["........."] * 4
    go.play("C3 A8")
    go.push("Save as a problem…")
    assert "No ending is marked" in go.loop.front.text
    go.keys(pygame.K_ESCAPE, pygame.K_HOME)
    go.play("A8")
    go.push("Correct ending")
    go.push("Save as a problem…")
    enter(go, path := tmp_path / "mine.sgf")
    for move, verdict in (("C3", "refuted"), ("A8", "solved")):
        go.app.open(path)
        go.play(move)
        go.finish_show()
        assert outcome(go) == verdict


def test_a_khet_problem_is_set_up_answered_saved_and_solved(app, tmp_path):
    (khet := KhetSitter(app)).start(DUEL)

    def win():
        khet.drag(khet.pixel("j4"), khet.pixel("j5"))
        khet.finish_show()
        khet.keys(pygame.K_SPACE)
        khet.finish_show()

    khet.keys(pygame.K_n, mod=CTRL)
    khet.click(khet.pixel("a2", 0))
    assert "a2 is reserved for Red." in khet.prompt()
    khet.click(khet.pixel("g2", 0))
    khet.push("Make a problem")
    win()
    khet.push("Correct ending")
    khet.push("Save as a problem…")
    enter(khet, path := tmp_path / "mine.khet")
    app.open(path)
    win()
    assert outcome(khet) == "solved"
    assert app._saved.unfinished(KHET) is None  # A position is no game to be continued.


def test_another_size_of_board_can_be_undone_and_the_game_waits(go):
    go.start()
    go.play("E5")
    game = go.table.match
    go.keys(pygame.K_n, mod=CTRL)
    go.keys(pygame.K_r, pygame.K_RIGHT, pygame.K_RETURN)
    assert go.board.layout.size == 10
    go.keys(pygame.K_z, mod=CTRL)
    assert go.board.layout.size == 9
    go.push("Back")
    assert (go.table.match, go.position.name_of(go.position.last_move)) == (game, "E5")


def test_a_position_is_played_against_the_bot_unrated(go):
    go.start()
    go.keys(pygame.K_n, mod=CTRL)
    go.play("C3")
    go.keys(pygame.K_TAB, pygame.K_g, pygame.K_RETURN)
    record = go.table.match.record
    assert (record.challenger, record.is_rated, go.position.turn) == (2, False, 2)
    assert diagram(go.position.cells, 9)[6] == "..X......"


def test_analysing_the_position_of_a_game_against_the_bot_is_a_hint(go):
    go.open("(;SZ[9]KM[7]LPV[2]LPO[W 2];B[ee];W[cc])")
    record = go.table.match.record
    go.keys(pygame.K_n, mod=CTRL)
    go.push("Analyse it")
    go.play("C3 G7 G3")
    assert (record.is_assisted, go.table.match.tree.last().number) == (True, 3)


def test_marks_details_and_the_tree_are_edited_and_the_file_waits_for_save(go, tmp_path):
    (path := tmp_path / "game.sgf").write_text(text := "(;SZ[9];B[ee](;W[cc];B[gg])(;W[gg]))")
    go.app.open(path)
    go.push("Edit")
    window = (sheet := Sheet(go.loop.size)).window
    box, pitch = tree_view._box(window), tree_view.PITCH
    go.click(((box.left + 2.7 * pitch) * sheet.scale, (box.top + 1.7 * pitch) * sheet.scale))
    go.push("Promote")
    go.push("Letter")
    go.play("A1 B1 A1 E5")
    go.push("Game details…")
    go.keys(pygame.K_RETURN)
    enter(go, "Ann")
    go.keys(pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_DELETE)
    go.push("Delete it")
    go.push("Done")
    assert go.mode.analyst.analysis.line[-1].markup
    go.keys(pygame.K_z, mod=CTRL)
    assert path.read_text() == text
    go.keys(pygame.K_s, mod=CTRL)
    record = GO.read(path.read_bytes())
    main, other = record.tree.root.children[0].children
    assert main.markup == (Marker("label", "B1", "B"), Marker("label", "E5", "A"))
    assert (record.seats[1].name, len(other.children)) == ("Ann", 1)


def test_the_moves_of_ones_own_game_stay(go):
    go.open("(;SZ[9]LPV[2]LPO[W 2];B[ee];W[cc])")
    go.keys(pygame.K_v, pygame.K_e, pygame.K_DELETE)
    assert (go.table.match.tree.last().number, "cannot be deleted" in go.prompt()) == (2, True)


def analyse(sitter):
    match = sitter.table.match
    match.tree.analysis.update(analysed().tree.analysis)
    match.save_analysis()


def test_an_opened_file_keeps_its_analysis_unsaved_and_exports_it(go, tmp_path):
    (path := tmp_path / "game.sgf").write_text(GAME)
    go.app.open(path)
    go.keys(pygame.K_e, mod=CTRL)
    go.push("A page to print…")
    assert "No move has been analysed" in go.loop.front.text
    analyse(go)
    go.app.open(path)
    assert go.mode.analyst.analysis.progress == 1
    for label, name in (("A page to print…", "a.html"), ("An annotated record…", "a.sgf")):
        go.keys(pygame.K_e, mod=CTRL)
        go.push(label)
        enter(go, tmp_path / name)
        assert "Ann" in (tmp_path / name).read_text()
    assert "The best line." in (tmp_path / "a.sgf").read_text()
    assert (path.read_text(), go.app._saved.saves()) == (GAME, [])


def test_analysis_changes_neither_an_old_games_date_nor_what_is_resumed(go, tmp_path):
    (folder := tmp_path / "games").mkdir()
    for day, text in enumerate((GAME, "(;SZ[9];B[cc];W[gg])"), 1):
        path = folder / f"2020-01-0{day}-120000-abcdef.sgf"
        path.write_text(text.replace("SZ[9]", "SZ[9]LPV[2]"))
        os.utime(path, (day * 10**8, day * 10**8))
    saved = go.app._saved
    go.app.open(saved.saves()[1][0])
    go.keys(pygame.K_v)
    analyse(go)
    (_newer, _), (older, date) = saved.saves()
    assert (date, bool(GO.read(older.read_bytes()).tree.analysis)) == (10**17, True)
    assert saved.unfinished().record.tree.last().number == 2
    go.keys(pygame.K_v)
    go.play("B2")
    assert saved.unfinished().record.tree.last().number == 6


def test_a_missed_mistake_is_due_in_the_learn_menu(go):
    go.open(GO.write(analysed()).decode())
    go.keys(pygame.K_v, pygame.K_u)
    go.play("A9")
    go.app.learning.open_menu(go.app.show_title)
    go.push("1 drill is due")
    go.play("E3")
    go.push("Back to Learn (Enter)")
    go.push("No drills are due")
    assert go.loop.front.text == "The next is due in 1 day."
