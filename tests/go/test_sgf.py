import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf
from support.go import at, random_action, shown

from engine.go.actions import Count, Mark, Play, Resume
from engine.go.board import PASS, diagram
from engine.go.powers import DECLINE, Blast
from engine.go.record import new_record, summary
from engine.go.setup import FORM
from engine.go.sgf.reading import read
from engine.go.sgf.writing import write
from engine.match.errors import IllegalMove, UnreadableRecord
from engine.match.tree import Resign


def record_of(moves="", **choices):
    record = new_record(FORM.defaults() | {"size": 9} | choices)
    for name in moves.split():
        record.tree.play(Play(at(name, 9)))
    return record


def random_record(seed):
    random = Random(seed)
    record = record_of(
        **{o.name: random.choice(o.choices) for o in FORM.options if o.name != "size"}
    )
    tree = record.tree
    for _ in range(50):
        position = tree.current.position
        if random.random() < 0.1 or position.stage == "over":
            tree.current = tree.current.parent or tree.current
        elif position.stage == "count":
            tree.play(
                random.choice(
                    [Resume(), Mark(frozenset()), Count(frozenset()), Resign(position.turn)]
                )
            )
        else:
            with suppress(IllegalMove):
                tree.play(random.choice([random_action(position, random)] * 5 + [Play(PASS)]))
    return record


@given(st.integers(0, 10**6))
def test_a_saved_game_comes_back_whole(seed):
    record = random_record(seed)
    again = read(write(record))
    assert write(again) == write(record)
    assert (again.tree.actions(), again.warnings) == (record.tree.actions(), [])
    assert again.tree.root.position.setup == record.tree.root.position.setup
    assert shown(again.tree.current.position) == shown(record.tree.current.position)


def test_a_blast_that_was_still_due_is_offered_again():
    record = record_of("A1 J9 B1 H9 C1 G9 D5 F5 E1")
    assert read(write(record)).tree.current.position.stage == "blast"
    record.tree.play(DECLINE)
    assert read(write(record)).tree.current.position.stage == "move"


def test_other_programs_see_a_blast_as_a_setup_node():
    record = record_of("A1 J9 B1 H9 C1 G9 D5 F5 F4")
    record.tree.play(Blast(at("F5", 9), at("D5", 9)))
    black, white, empty = sgf.Sgf_game.from_bytes(write(record)).get_last_node().get_setup_stones()
    assert (black, white, empty) == ({(4, 5), (2, 5)}, set(), {(4, 3), (3, 5)})


def test_a_file_without_our_properties_is_plain_go_between_two_people():
    record = read(b"(;SZ[9];B[ee];W[cc])")
    assert (record.cat, record.tree.root.position.setup.powers.mode) == (None, "none")


def test_a_resignation_in_the_result_ends_the_game():
    assert read(b"(;SZ[9]RE[B+Resign];B[ee])").tree.current.position.result == "B+R"


def test_a_slip_in_the_header_spoils_only_itself():
    record = read(b"(;SZ[9]CA[ANSI]KM[6.5pts]HA[none];B[ee])(;SZ[9])")
    assert (summary(record)["komi"], summary(record)["moves"]) == (6.5, 1)
    assert [warning[:8] for warning in record.warnings] == ["HA[none]"]


def test_setup_stones_stay_in_their_own_variation():
    first, second = read(b"(;SZ[2](;AB[aa])(;AB[bb]))").tree.root.children
    assert (shown(first.position), shown(second.position)) == (["X.", ".."], ["..", ".X"])


def test_black_may_start_a_handicap_game():
    assert read(write(read(b"(;HA[2]AB[dd][pp]PL[B])"))).tree.root.position.turn == 1


def test_a_move_on_top_of_a_stone_ends_its_line():
    record = read(b"(;SZ[3];B[aa];W[aa];B[bb])")
    assert diagram(record.tree.current.position.cells, 3) == ["X..", "...", "..."]
    assert record.warnings == ["Reading stopped at move 2: it is on an occupied point (A3)."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    text = "(;SZ[9]\r\nPB[Jörn Müßig]PW[Renée Vaudré]\r\n;B[ee]\r\n;W[cc])\r\n"
    assert summary(read(text.encode(encoding))) == summary(read(text.encode()))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no game"),
        (b"(;SZ[5:9])", "rectangular"),
        (b"(;SZ[99])", "size"),
        (b"(;GM[3])", "not a game of Go"),
        (b"(;LPV[2])", "newer version"),
        (b"(;LPP[both W 5 0 9 3])", "powers"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(content, cause):
    with pytest.raises(UnreadableRecord, match=cause):
        read(content)


@given(st.integers(0, 10**6))
def test_a_mangled_file_is_read_or_refused_but_never_crashes(seed):
    random, content = Random(seed), bytearray(write(random_record(seed % 5)))
    for _ in range(random.randint(1, 6)):
        content[random.randrange(len(content))] = random.choice(b"[]();:abzBW019 \\\xff")
    with suppress(UnreadableRecord):
        record = read(bytes(content))
        assert summary(read(write(record)))["board"] == summary(record)["board"]


def test_sound_outside_files_give_their_expected_boards(shared):
    checked = 0
    for folder in (shared / "go/sgf-typed", shared / "go/sgf-real"):
        for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
            if "board" not in expected:
                continue
            with suppress(UnreadableRecord):
                assert summary(read((folder / name).read_bytes()))["board"] == expected["board"]
                checked += 1
    assert checked >= 50
