import os

import pygame
import pytest
from support.go import at, shown
from support.sitter import Sitter
from support.tables import GoSitter

from engine.app.games import GO, KHET
from engine.app.saved_games import SavedGames
from engine.core.disk import Disk
from engine.go.actions import Play
from engine.table.modes.playing import Playing
from engine.table.modes.review.mode import Review
from engine.ui import clipboard
from engine.ui.file_chooser import FileChooser
from engine.ui.notices import Notices
from engine.ui.picker import Picker

GAME = "(;CA[UTF-8]SZ[3]PB[林]XX[kept];B[aa]C[Bold];W[bb])"
UGF = "[Header]\nSize=2\n[Data]\nAA,B1,1,0\n"
CTRL, ENTER = pygame.KMOD_CTRL, pygame.K_RETURN


@pytest.fixture
def sitter(app, monkeypatch):
    monkeypatch.setattr(app.worker, "submit", lambda job: None)
    app.start(GO, {"size": 9, "two_players": True})
    return Sitter(app)


def drop(sitter, path, text=GAME):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    sitter.send(pygame.DROPFILE, file=str(path))
    return path


def edit(sitter):
    match = sitter.table.match
    match.comment(match.tree.current, "Edited")


def answer(sitter, text):
    sitter.send(pygame.TEXTINPUT, text=str(text))
    sitter.keys(ENTER)


def save(folder, number, suffix, text):
    folder.mkdir(exist_ok=True)
    (path := folder / f"2026-01-01-{number:06}-abcdef{suffix}").write_text(text, encoding="utf-8")
    os.utime(path, (10**9 + number,) * 2)
    return path


def test_an_opened_file_changes_only_on_save_and_edits_go_to_a_copy(sitter, tmp_path):
    path = drop(sitter, tmp_path / "theirs.sgf")
    assert (type(sitter.mode), shown(sitter.position)) == (Review, ["X..", ".O.", "..."])
    edit(sitter)
    (copy,) = (tmp_path / "games").iterdir()
    assert (path.read_bytes(), b"Edited" in copy.read_bytes()) == (GAME.encode(), True)
    sitter.keys(pygame.K_s, mod=CTRL)
    assert all(part in path.read_bytes() for part in (b"C[Edited]", b"C[Bold]", b"XX[kept]"))


@pytest.mark.parametrize("text", [GAME[:-4], "Dear Bo,\n" + GAME])
def test_a_file_read_with_loss_takes_save_as(sitter, tmp_path, text):
    path = drop(sitter, tmp_path / "torn.sgf", text)
    sitter.keys(pygame.K_s, mod=CTRL)
    sitter.keys(ENTER, ENTER)
    edit(sitter)
    sitter.keys(pygame.K_s, mod=CTRL)
    assert path.read_bytes() == text.encode()
    assert b"Edited" in (tmp_path / "torn copy.sgf").read_bytes()


def test_save_asks_before_replacing_what_another_program_wrote(sitter, tmp_path):
    path = drop(sitter, tmp_path / "shared.sgf")
    path.write_text("(;C[Newer])")
    sitter.keys(pygame.K_s, mod=CTRL)
    assert (sitter.loop.front.title, path.read_text()) == ("That file has changed", "(;C[Newer])")


def test_save_leaves_a_read_only_file_alone(sitter, tmp_path):
    (path := drop(sitter, tmp_path / "locked.sgf")).chmod(0o444)
    sitter.keys(pygame.K_s, mod=CTRL)
    assert ("read-only" in sitter.loop.front.text, path.read_bytes()) == (True, GAME.encode())


def test_another_game_of_a_collection_is_picked_and_both_are_saved(sitter, tmp_path):
    path = drop(sitter, tmp_path / "two.sgf", GAME + "(;SZ[2];B[bb])")
    edit(sitter)
    sitter.keys(pygame.K_g, mod=CTRL)
    sitter.keys(pygame.K_DOWN, ENTER)
    assert shown(sitter.position) == ["..", ".X"]
    edit(sitter)
    sitter.keys(pygame.K_s, mod=CTRL)
    (copy,) = (tmp_path / "games").iterdir()
    assert [each.read_bytes().count(b"Edited") for each in (path, copy)] == [2, 2]


def test_a_game_is_copied_and_pasted(sitter):
    sitter.table.match.play(Play(at("C3", 9)))
    sitter.keys(pygame.K_c, mod=CTRL)
    copied = clipboard.pasted()
    clipboard.copy(GAME.replace("UTF-8", "GB2312"))
    sitter.keys(pygame.K_v, mod=CTRL)
    assert sitter.table.match.record.seats[1].name == "林"
    clipboard.copy(copied)
    sitter.keys(pygame.K_v, mod=CTRL)
    assert sitter.table.match.tree.actions() == [Play(at("C3", 9))]
    clipboard.copy("a shopping list")
    sitter.keys(pygame.K_v, mod=CTRL)
    assert "no game" in sitter.loop.front.text


def test_a_picture_is_exported(app, tmp_path):
    app.start(KHET, {"two_players": True})
    app.loop.after_next_frame = None
    (sitter := Sitter(app)).keys(pygame.K_e, mod=CTRL)
    sitter.keys(ENTER)
    answer(sitter, tmp_path / "board")
    image = pygame.image.load(tmp_path / "board.png")
    assert image.size == (800, 600)
    assert len({tuple(image.get_at((x, 300))) for x in range(800)}) > 50


def test_the_dialog_walks_folders_and_finds_a_file_by_keyboard(sitter, tmp_path):
    (tmp_path / "club" / "old").mkdir(parents=True)
    (tmp_path / "club" / "old" / "Final 林.SGF").write_text("(;SZ[2];B[aa])")
    drop(sitter, tmp_path / "club" / "first.sgf")
    sitter.keys(pygame.K_o, mod=CTRL)
    sitter.keys(pygame.K_DOWN, pygame.K_DOWN, ENTER)
    answer(sitter, "林")
    assert shown(sitter.position) == ["X.", ".."]


def test_past_games_show_their_results_and_are_resumed_or_reviewed(sitter, tmp_path):
    games = tmp_path / "games"
    save(games, 4, ".sgf", "(;LPV[1]LPO[W 3]SZ[9];B[ee];LPR[W])")
    save(games, 3, ".khet", "Laserpaws Khet 1\nmoves: h2g2")
    save(games, 2, ".sgf", "not a game")
    sitter.keys(pygame.K_l, mod=CTRL)
    assert [(row.title[:24], row.result) for row in sitter.loop.front.panel().view.rows] == [
        ("You vs OmegaGo, 21 kyu", "You won by resignation"),
        ("Silver vs Red", "Unfinished"),
        ("2026-01-01-000002-abcdef", "Does not open"),
    ]
    sitter.keys(ENTER)
    assert (type(sitter.mode), sitter.position.result) == (Review, "B+R")
    sitter.keys(pygame.K_l, mod=CTRL)
    sitter.click((400, 220))
    sitter.push("Resume")
    assert (type(sitter.mode), sitter.table.match.tree.current.number) == (Playing, 1)


def test_the_list_reads_only_the_games_on_its_page(sitter, tmp_path, monkeypatch):
    paths = [save(tmp_path / "games", number, ".sgf", GAME) for number in range(40)]
    read, seen = SavedGames.read, []
    monkeypatch.setattr(
        SavedGames, "read", lambda shelf, path: seen.append(path) or read(shelf, path)
    )
    sitter.keys(pygame.K_l, mod=CTRL)
    sitter.keys(pygame.K_END)
    assert sorted(seen) == paths[:6] + paths[-6:]


def test_the_newest_save_is_read_once_and_a_damaged_one_is_named_once(tmp_path):
    save(tmp_path, 1, ".sgf", "(;LPV[1]SZ[9];B[ee])")
    save(tmp_path, 2, ".sgf", GAME)
    save(tmp_path, 3, ".sgf", "not a game")
    shelf = SavedGames(tmp_path, notices := Notices(), Disk(print))
    shelf.unfinished(GO)
    told = list(notices.unread)
    notices.dismiss()
    assert shelf.unfinished(GO) is shelf.unfinished(GO)
    assert (shelf.unfinished(GO).is_review, shelf.newest().is_review) == (False, True)
    assert (len(told), notices.unread) == (1, [])


def test_unfinished_games_that_are_not_wanted_are_read_only_once(tmp_path, monkeypatch):
    for number in range(1, 7):
        save(tmp_path, number, ".sgf", "(;LPV[1]SZ[9];B[ee])")
    shelf, read, seen = SavedGames(tmp_path, Notices(), Disk(print)), SavedGames.read, []
    monkeypatch.setattr(SavedGames, "read", lambda *given: seen.append(given) or read(*given))
    assert [shelf.unfinished(GO, lambda record: record.quest) for _ in range(2)] == [None, None]
    assert len(seen) == 6
    assert shelf.unfinished(GO).record.tree.root.children


@pytest.mark.parametrize("name", ["club.ugf", "misnamed.sgf"])
def test_a_servers_file_is_saved_as_sgf_beside_the_original(sitter, tmp_path, name):
    path = drop(sitter, tmp_path / "in" / name, UGF)
    sitter.keys(pygame.K_s, mod=CTRL)
    sitter.keys(ENTER)
    edit(sitter)
    sitter.keys(pygame.K_s, mod=CTRL)
    (saved,) = set(path.parent.iterdir()) - {path}
    assert (path.read_text(), saved.name in ("club.sgf", "misnamed copy.sgf")) == (UGF, True)
    assert b";B[aa]C[Edited]" in saved.read_bytes()


def test_a_servers_game_is_listed_in_the_dialog_and_can_be_pasted(sitter, tmp_path):
    drop(sitter, tmp_path / "in" / "first.sgf")
    (tmp_path / "in" / "review.UGI").write_text(UGF)
    sitter.keys(pygame.K_o, mod=CTRL)
    answer(sitter, "rev")
    assert shown(sitter.position) == ["X.", ".."]
    clipboard.copy(UGF.replace("AA", "BB"))
    sitter.keys(pygame.K_v, mod=CTRL)
    assert shown(sitter.position) == ["..", ".X"]


def test_a_file_with_a_very_long_name_is_saved_and_so_is_its_copy(sitter, tmp_path):
    path = drop(sitter, tmp_path / "in" / f"{'林' * 83}.sgf")
    edit(sitter)
    sitter.keys(pygame.K_s, mod=CTRL)
    sitter.keys(pygame.K_s, mod=CTRL | pygame.KMOD_SHIFT)
    sitter.keys(ENTER)
    assert [b"Edited" in each.read_bytes() for each in path.parent.iterdir()] == [True, True]


def test_no_save_replaces_a_file_with_one_that_would_be_refused(sitter, tmp_path):
    path = drop(sitter, tmp_path / "long.sgf")
    edit(sitter)
    (autosave,) = (tmp_path / "games").iterdir()
    before = autosave.read_bytes()
    match = sitter.table.match
    match.tree.root.comment = "林" * 5_400_000
    match.saver(match.record)
    sitter.keys(pygame.K_s, mod=CTRL)
    assert "limit of 16 MB" in sitter.loop.front.text
    assert (path.read_bytes(), autosave.read_bytes()) == (GAME.encode(), before)


def test_the_keys_of_the_menus_buttons_work_while_it_is_open(app):
    sitter = GoSitter(app)
    sitter.start()
    for key, opened in ((pygame.K_l, Picker), (pygame.K_o, FileChooser)):
        sitter.keys(pygame.K_ESCAPE)
        sitter.keys(key, mod=pygame.KMOD_LCTRL)
        assert isinstance(sitter.loop.front, opened)
        sitter.keys(pygame.K_ESCAPE)
        assert not sitter.loop.front
    pygame.scrap.put_text("(;SZ[13];B[aa])")
    sitter.keys(pygame.K_ESCAPE)
    sitter.keys(pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert sitter.position.setup.size == 13
