import pytest
from support.go import at

from engine.app.games import GO
from engine.core.disk import Disk
from engine.go.actions import Play
from engine.go.powers import DECLINE
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.saves import MAX_RECORD_BYTES, Autosave, read_record, saved_games


def new_match(folder, notices=None, **choices):
    record = GO.new_record(GO.form.defaults() | {"size": 9} | choices)
    notify = ([] if notices is None else notices).append
    return Match(record, saver=Autosave(folder, ".sgf", GO.write, Disk(notify)))


def resumed(path):
    content = path.read_bytes()
    return Match(
        GO.read(content),
        saver=Autosave(path.parent, ".sgf", GO.write, Disk(print), (path, content)),
    )


def play(match, moves):
    for name in moves.split():
        match.play(Play(at(name, 9)))


def saved_lengths(folder):
    return sorted(len(GO.read(path.read_bytes()).tree.actions()) for path in folder.iterdir())


def test_undo_takes_back_a_whole_turn_with_its_blast(tmp_path):
    match = new_match(tmp_path, two_players=True)
    play(match, "A1 J9 B1 H9 C1 G9 D5 F5")
    before = match.tree.current
    play(match, "E1")
    after = match.play(DECLINE)
    assert match.undo_target() is before
    match.go_to(before)
    assert match.redo_target() is after


def test_a_line_that_was_undone_stays_as_a_variation(tmp_path):
    match = new_match(tmp_path)
    play(match, "E5 C3")
    match.go_to(match.undo_target())
    play(match, "G7")
    (path,) = saved_games(tmp_path, [".sgf"])
    children = GO.read(path.read_bytes()).tree.root.children
    assert [child.action.point for child in children] == [at("G7", 9), at("E5", 9)]


def test_continuing_a_game_keeps_it_to_one_file(tmp_path):
    play(new_match(tmp_path), "E5 C3")
    play(resumed(*tmp_path.iterdir()), "G7")
    assert saved_lengths(tmp_path) == [3]


@pytest.mark.parametrize("first_moves_first", [True, False])
def test_two_windows_on_one_game_overwrite_nothing(tmp_path, first_moves_first):
    play(first := new_match(tmp_path), "E5 C3")
    turns = [(first, "G7"), (resumed(*tmp_path.iterdir()), "C7 G3")]
    for match, moves in turns if first_moves_first else reversed(turns):
        play(match, moves)
    assert saved_lengths(tmp_path) == [3, 4]


def test_a_disk_that_takes_no_writes_gets_one_notice_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    match = new_match(tmp_path / "file" / "games", notices := [])
    play(match, "E5 C3")
    assert (len(match.tree.actions()), len(notices)) == (2, 1)


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "huge.sgf").write_bytes(bytes(MAX_RECORD_BYTES + 1))
    with pytest.raises(UnreadableRecord, match="limit of 16 MB"):
        read_record(tmp_path / "huge.sgf")
