import pygame
import pytest
from pygame import FRect
from support.go import at, shown
from support.tables import DUEL, GoSitter, KhetSitter

from engine.app.games import GO, KHET
from engine.go.actions import Play
from engine.go.board import BLACK, WHITE
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.match.characters import HOST
from engine.match.saves import saved_games
from engine.match.tree import Resign
from engine.table.modes.review import layout
from engine.table.modes.review.panels import AnalysisPanel, Notes
from engine.ui.sheet import scale_for

FORKED = "(;SZ[9]RE[B+1];B[ee]C[The middle.];W[cc]TR[ee](;B[gg];W[gc])(;B[cg]LB[aa:A];W[gg]))"
# White ignores the atari on 5 stones, and Black takes them.
BLUNDER = """(;SZ[9]KM[7]AB[cd][dd][ed][fd][gd][be][cf][df][ef][ff]
AW[ce][de][ee][fe][ge][hd][gc][gb][hg][gh]
;B[gf];W[aa];B[he];W[hh])"""


@pytest.fixture
def sitter(app):
    return GoSitter(app)


def review(sitter, sgf):
    sitter.open(sgf)
    sitter.keys(pygame.K_v)


def here(sitter):
    return sitter.table.match.tree.current


def panel(sitter, kind):
    return next(each for each in sitter.scene.panels() if isinstance(each, kind))


def saved(tmp_path):
    return GO.read(saved_games(tmp_path / "games", [".sgf"])[0].read_bytes())


def test_keys_the_wheel_and_the_slider_step_and_nothing_is_saved(sitter, tmp_path):
    review(sitter, FORKED)
    sitter.keys(pygame.K_LEFT, pygame.K_LEFT)
    assert here(sitter).number == 2
    sitter.hover((500, 300))
    sitter.send(pygame.MOUSEWHEEL, y=1, precise_y=1.0)
    assert panel(sitter, Notes).lines == ("The middle.",)
    scale = scale_for(sitter.loop.size)
    graph = layout.graph_box(FRect(0, 0, 800 / scale, 600 / scale))
    sitter.press(((graph.left + 150) * scale, graph.centery * scale))
    assert here(sitter).number == 0
    sitter.hover((799, 100), buttons=(1, 0, 0))
    assert here(sitter).number == 4
    assert not saved_games(tmp_path / "games", [".sgf"])


def test_a_variation_is_kept_to_until_the_main_line_is_asked_for(sitter):
    review(sitter, FORKED)
    sitter.keys(pygame.K_DOWN)
    assert [marker.text for marker in sitter.mode.markup()] == ["A"]
    sitter.keys(pygame.K_HOME, pygame.K_END)
    assert here(sitter).action == Play(at("G3", 9))
    sitter.keys(pygame.K_r, pygame.K_END)
    assert here(sitter).action == Play(at("G7", 9))


def test_a_move_of_ones_own_is_a_variation_and_the_game_goes_on_where_it_was(sitter, tmp_path):
    review(sitter, FORKED)
    sitter.keys(pygame.K_HOME)
    sitter.play("B2")
    sitter.keys(pygame.K_x, pygame.K_UP, pygame.K_RETURN)
    assert shown(sitter.position)[6:8] == [".O.......", ".X......."]
    tree = saved(tmp_path).tree
    assert [child.action.point for child in tree.root.children] == [at("E5", 9), at("B2", 9)]
    assert tree.current is tree.last()
    sitter.keys(pygame.K_v)
    assert here(sitter) is sitter.table.match.tree.last()


def test_a_comment_of_several_lines_is_saved_as_typed(sitter, tmp_path):
    review(sitter, FORKED)
    sitter.keys(pygame.K_k)
    sitter.send(pygame.TEXTINPUT, text="<b>黑</b> [x]")
    sitter.keys(pygame.K_RETURN)
    sitter.send(pygame.TEXTINPUT, text="two")
    sitter.keys(pygame.K_UP, pygame.K_DELETE, pygame.K_ESCAPE)
    assert saved(tmp_path).tree.last().comment == "<b></b> [x]\ntwo"


def test_a_long_comment_scrolls_to_its_end(sitter):
    review(sitter, "(;SZ[9];B[ee]C[" + "word " * 300 + "end])")
    sitter.hover((100, 150))
    sitter.send(pygame.MOUSEWHEEL, y=-1000, precise_y=-1000.0)
    assert panel(sitter, Notes).lines[-1].endswith("end")


def test_move_numbers_stand_on_the_stones(sitter):
    review(sitter, FORKED)
    sitter.keys(pygame.K_y, pygame.K_n)
    labels = {marker.place: marker.text for marker in sitter.mode.markup()}
    assert labels == {"E5": "1", "C7": "2", "G3": "3", "G7": "4"}


def test_the_costliest_move_is_found_with_a_better_one_and_its_line(sitter):
    review(sitter, BLUNDER)
    sitter.wait_until(lambda: panel(sitter, AnalysisPanel).progress == 1)
    worst = max(panel(sitter, AnalysisPanel).rows, key=lambda slip: -float(slip.loss))
    assert worst.button.label == "2.  A9  (try H5)"
    sitter.push(worst.button.label)
    assert "A9. That gives up" in panel(sitter, AnalysisPanel).words
    before = shown(sitter.position)
    sitter.keys(pygame.K_w)
    sitter.finish_show()
    assert sitter.position.cells[at("H5", 9)] == WHITE
    sitter.keys(pygame.K_ESCAPE, pygame.K_s)
    assert shown(sitter.position) == before
    assert sitter.mode.shading().ownership[at("D3", 9)] > 0


def test_the_analysis_can_be_stopped(sitter):
    review(sitter, FORKED)
    assert sitter.app.worker.is_busy
    sitter.push("Stop")
    sitter.scene.update(0)
    assert not sitter.app.worker.is_busy


def test_a_game_in_progress_keeps_its_trophy_until_analysis_is_asked_for(sitter):
    sitter.start(two_players=False)
    sitter.play("E5")
    sitter.keys(pygame.K_v)
    sitter.scene.update(0)
    record = sitter.table.match.record
    assert "no trophy" in panel(sitter, AnalysisPanel).words
    assert not record.is_assisted
    assert not sitter.app.worker.is_busy
    sitter.push("Analyse")
    sitter.scene.update(0)
    assert record.is_assisted
    assert sitter.app.worker.is_busy


def test_playing_on_is_a_new_game_against_the_cat(sitter):
    review(sitter, FORKED)
    reviewed = sitter.table.match.record
    sitter.keys(pygame.K_LEFT, pygame.K_g, pygame.K_RETURN)
    record = sitter.table.match.record
    assert (record.far, len(record.tree.actions()), record.is_assisted) == (BLACK, 3, True)
    assert (reviewed.bots, reviewed.tree.current.number) == ([], 4)


def test_khet_steps_by_whole_turns_and_a_lost_pharaoh_is_the_mistake(app):
    sitter = KhetSitter(app)
    sitter.start(DUEL + "moves: e1e2 e5d5 j4j3")
    sitter.keys(pygame.K_v, pygame.K_LEFT)
    assert (here(sitter).number, sitter.position.is_mid_turn) == (2, False)
    sitter.wait_until(lambda: panel(sitter, AnalysisPanel).progress == 1)
    assert panel(sitter, AnalysisPanel).rows[0].button.label == "3.  j4j3  (try j4j5)"


def test_a_move_tried_after_the_last_does_not_lengthen_the_game(sitter, tmp_path):
    review(sitter, FORKED)
    sitter.play("A1 A2")
    sitter.keys(pygame.K_r)
    sitter.play("B1")
    tree = saved(tmp_path).tree
    assert (tree.last().number, tree.current) == (4, tree.last())
    _, twin = tree.last().parent.children
    assert [child.action.point for child in twin.children] == [at("A1", 9), at("B1", 9)]


def test_nor_in_khet_where_a_tried_move_can_also_be_taken_back(app, tmp_path):
    sitter = KhetSitter(app)
    sitter.start("moves: h2g2 c7c6 ( c7b7 )")
    sitter.keys(pygame.K_v)
    for action in (Move.parse("g2h2"), FIRE):
        sitter.mode.take(action)
    (path,) = saved_games(tmp_path / "games", [".khet"])
    assert KHET.read(path.read_bytes()).tree.last().number == 2
    sitter.keys(pygame.K_LEFT, pygame.K_LEFT)
    sitter.mode.take(Move.parse("c7d7"))
    sitter.finish_show()
    sitter.keys(pygame.K_BACKSPACE, pygame.K_RIGHT)
    assert here(sitter) is sitter.table.match.tree.last()


def test_a_records_own_result_stands_whatever_we_count(sitter):
    sitter.open("(;SZ[9]RE[B+3.5];B[ee];W[];B[])")
    sitter.wait_until(lambda: sitter.board.selection.dead is not None)
    sitter.keys(pygame.K_a)
    written = GO.write(sitter.table.match.record)
    assert b"RE[B+3.5]" in written
    assert b"RE[B+3.5]" in GO.write(GO.read(written))


def test_a_resigned_study_shows_its_last_comment(sitter, tmp_path):
    (path := tmp_path / "theirs.sgf").write_text("(;SZ[9]RE[B+R];B[ee]C[White resigns.])")
    sitter.app.open(path)
    assert panel(sitter, Notes).lines == ("White resigns.",)


def test_saving_in_a_review_keeps_the_place_in_the_game(sitter):
    review(sitter, FORKED)
    sitter.keys(pygame.K_HOME)
    tree = GO.read(GO.write(sitter.table.match.record)).tree
    assert tree.current is tree.last()


def test_looking_at_a_damaged_game_of_a_collection_loses_none_of_it(sitter, tmp_path):
    (path := tmp_path / "two.sgf").write_text("(;SZ[9];B[ee];W[ee];B[aa]C[Kept.])(;SZ[9];B[cc])")
    sitter.app.open(path)
    sitter.keys(pygame.K_g, mod=pygame.KMOD_LCTRL)
    sitter.loop.notices.unread.clear()
    sitter.keys(pygame.K_DOWN, pygame.K_RETURN)
    assert sitter.table.match.record.collection.place == 1
    assert b"C[Kept.]" in GO.write(sitter.table.match.record)


def test_a_review_of_a_finished_game_does_not_hide_the_one_under_way(sitter):
    sitter.start()
    sitter.play("E5")
    sitter.open("(;SZ[9]LPV[1];B[aa];LPR[W])")
    sitter.app.tables.play(GO)
    assert sitter.table.match.tree.actions() == [Play(at("E5", 9))]


def test_only_a_variation_can_be_deleted(sitter, tmp_path):
    review(sitter, FORKED)
    sitter.keys(pygame.K_DELETE)
    assert not sitter.loop.front
    sitter.keys(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_DELETE)
    sitter.push("Delete it")
    assert b"LB" not in GO.write(saved(tmp_path))
    sitter.keys(pygame.K_END)
    assert here(sitter).action == Play(at("G7", 9))


def test_one_files_warning_does_not_hang_over_the_next(sitter, tmp_path):
    for name, sgf in (("torn", "(;SZ[9];B[ee];W[cc];B[a"), ("sound", FORKED)):
        (path := tmp_path / f"{name}.sgf").write_text(sgf)
        sitter.app.open(path)
        sitter.loop.step([], 0)
        assert len(sitter.loop.notices.unread) == (name == "torn")


def test_a_resignation_played_in_a_study_reads_back_as_it_was_written():
    record = GO.read(b"(;SZ[9];B[ee];W[cc])")
    record.tree.play(Resign(BLACK))
    assert GO.write(GO.read(written := GO.write(record))) == written


def test_take_back_in_a_review_deletes_no_move_of_the_game(app):
    sitter = KhetSitter(app)
    sitter.start("undone: 1\nmoves: h2g2 c7c6...")
    tree = sitter.table.match.tree
    unfired = tree.last()
    sitter.keys(pygame.K_v, pygame.K_END)
    sitter.finish_show()
    sitter.keys(pygame.K_BACKSPACE)
    assert (here(sitter), tree.last()) == (unfired.parent, unfired)


def test_playing_on_is_greeted_as_a_new_game(sitter):
    sitter.open("(;SZ[9];B[ee];W[cc])")
    sitter.keys(pygame.K_v, pygame.K_g, pygame.K_RETURN)
    assert sitter.table.animals.line in HOST.remarks["greeting"]["lines"]
