from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.games import KHET
from engine.khet.record import FORM, new_record, summary
from engine.khet.state import FIRE
from engine.khet.text.reading import MAX_MOVES, MAX_WORDS, read
from engine.khet.text.writing import write
from engine.match.errors import UnreadableRecord
from engine.match.tree import Resign

RECORD = """Laserpaws Khet 2
rules: khet1
cat: red
level: 4
position:
  .    .    .    .    rK   .    .    .    .    .
  .    .    .    .    .    .    .    .    .    .
  .    .    .    .    .    .    .    .    .    .
  .    .    .    .    .    .    .    .    .    .
  .    .    .    .    .    .    .    .    .    .
  .    .    .    .    .    .    .    .    sPsw .
  .    .    .    .    .    .    .    .    .    .
  .    .    .    sO2  sK   .    .    .    .    .
to move: silver
moves:
  d1^c2 ( i3+ e8d8 ) e8e7 i3j3...
"""


def random_record(seed):
    random = Random(seed)
    record = new_record(
        {option.name: random.choice(option.choices or ["Bo"]) for option in FORM.options}
    )
    tree = record.tree
    for _ in range(random.randrange(40)):
        state = tree.current.position
        tree.current.comment = random.choice(["", "", "Good: {a} #1\n\n  好 \\ (2.)"])
        if state.is_over or random.random() < 0.25:
            tree.current = tree.current.parent or tree.current
        elif state.is_mid_turn:
            tree.play(FIRE)
        else:
            tree.play(random.choice([Resign(state.turn), *state.position.legal_moves[:9]]))
    return record


def test_a_record_can_start_anywhere_and_holds_variations_and_an_unfired_move():
    record = read(RECORD.encode())
    assert write(record) == RECORD.encode()
    assert [str(child.action) for child in record.tree.root.children] == ["d1^c2", "i3+"]
    assert (record.tree.current.position.is_mid_turn, summary(record)["moves"]) == (True, 3)


def test_the_example_in_the_manual_opens():
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text()
    example = manual[manual.index("Laserpaws Khet 2") :].split("```")[0]
    assert summary(read(example.encode()))["moves"] == 3


@given(st.integers(0, 10**6))
def test_a_saved_game_comes_back_whole(seed):
    record = random_record(seed)
    again = read(write(record))
    assert write(again) == write(record)
    assert [n.comment for n in again.tree.current.line()] == [
        n.comment for n in record.tree.current.line()
    ]
    assert again.tree.current.position.position == record.tree.current.position.position


@pytest.mark.parametrize(
    "edited",
    [
        RECORD.replace("\n", "\r\n").encode("utf-8-sig"),
        RECORD.replace("\n", "\r").encode(),
        RECORD.encode("utf-16"),
        RECORD.upper().encode(),
        ("\n\n" + RECORD.replace("\n", "  \n\n\t").replace(":", " : ")).encode(),
        RECORD.replace("level: 4", "level:\u00a04 # café: 3").encode(),
        RECORD.replace("level: 4", "level: 4 # café").encode("cp1252"),
        RECORD.replace("d1^c2 ( i3+ e8d8 ) e8e7", "1.d1^c2(i3+, e8d8)\n1... e8e7\n2.")
        .strip()
        .encode(),
    ],
)
def test_a_file_edited_by_hand_gives_the_same_game(edited):
    assert write(read(edited)) == RECORD.encode()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Khet 2", "Chess", "line 1: .*begins with"),
        ("Khet 2", "Khet 3", "line 1: .*newer version"),
        ("khet1", "khet3", "line 2: .*basic, khet1 or khet2"),
        ("cat:", "dog:", "line 3: 'dog' is none of"),
        ("level: 4", "level: 11", "line 4: .*1 to 10"),
        ("level: 4", "rules: basic", "line 4: .*repeats"),
        ("sPsw", "sPx", "line 11: .*not a piece"),
        ("e8e7", "e8e6", "line 16: e8e6 is illegal"),
        ("e8e7", "{a\nb} e8e6", "line 17: e8e6 is illegal"),
        ("e8e7", "{e8e7", "line 16: .*comment is never closed"),
        ("level: 4", "level: 4 {a}", "line 4: .*belongs under"),
        (" ) e8e7 i3j3...", "", "line 16: .*never closed"),
    ],
)
def test_a_wrong_file_names_its_line(old, new, cause):
    with pytest.raises(UnreadableRecord, match=cause):
        read(RECORD.replace(old, new).encode())


@pytest.mark.parametrize(
    ("unit", "times", "things"),
    [(b" a1a2", MAX_MOVES, "moves"), (b",a1a2", MAX_MOVES, "moves"), (b")", MAX_WORDS, "words")],
)
def test_a_file_past_a_limit_is_refused(unit, times, things):
    with pytest.raises(UnreadableRecord, match=f"limit of [0-9,]+ {things}"):
        read(RECORD.encode() + unit * times)


def test_a_record_at_the_limit_is_saved_and_one_move_more_is_not(monkeypatch):
    monkeypatch.setattr("engine.khet.text.reading.MAX_MOVES", 3)
    record = read(b"Laserpaws Khet 1\nmoves: h2g2...{a}fire(h2+)c7c6")
    assert read(KHET.write(record)).tree.actions() == record.tree.actions()
    record.tree.play(record.tree.current.position.position.legal_moves[0])
    with pytest.raises(OSError, match="limit of 3 moves"):
        KHET.write(record)


def test_a_place_in_a_variation_is_saved_as_where_it_branches_off():
    record = read(RECORD.encode())
    record.tree.current = record.tree.root.children[1]
    again = read(write(record))
    assert again.tree.current is again.tree.root


def test_a_mangled_file_is_read_or_refused_but_never_crashes():
    random, opened = Random(0), 0
    sample = RECORD.replace("e8e7", "{Why?} e8e7... {Now} fire {Oh}").encode()
    for _ in range(400):
        content = bytearray(sample)
        for _ in range(random.randint(1, 2)):
            place = random.choice([random.randrange(len(content)), -random.randrange(70)])
            content[place] = random.choice(b"(){}\\:.+-^#ae18 \n\0\xff")
        try:
            record = read(bytes(content))
        except UnreadableRecord:
            continue
        opened += 1
        assert write(read(write(record))) == write(record)
    assert opened > 20
