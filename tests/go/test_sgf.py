from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf
from support.go import at, random_action, shown

from engine.go.actions import Count, Mark, Play, Resume
from engine.go.board import BLACK, EMPTY, PASS, WHITE, diagram, points_of
from engine.go.powers import DECLINE, Blast
from engine.go.record import new_record, summary
from engine.go.replay import FIRST_LANDMARK
from engine.go.setup import FORM
from engine.go.sgf.limits import MAX_NODES
from engine.go.sgf.reading import read
from engine.go.sgf.values import LETTERS, write_point
from engine.go.sgf.writing import write
from engine.match.errors import IllegalMove, UnreadableRecord
from engine.match.markup import Marker
from engine.match.tree import Resign


def record_of(moves="", **choices):
    record = new_record(FORM.defaults() | {"size": 9} | choices)
    for name in moves.split():
        record.tree.play(Play(at(name, 9)))
    return record


def random_record(seed):
    random = Random(seed)
    record = record_of(
        **{o.name: random.choice(o.choices or ["Bo"]) for o in FORM.options if o.name != "size"}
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
    assert (record.bots, record.tree.root.position.setup.powers.mode) == ([], "none")


def test_a_resignation_in_the_result_ends_the_game():
    assert read(b"(;SZ[9]RE[B+Resign];B[ee])").tree.current.position.result == "B+R"


def test_a_slip_in_the_header_spoils_only_itself():
    record = read(b"(;SZ[9]CA[ANSI]KM[6.5pts]HA[none];B[ee])(;SZ[9])")
    assert (summary(record)["komi"], summary(record)["moves"]) == (6.5, 1)
    assert [warning[:8] for warning in record.warnings] == ["HA[none]"]


def test_setup_stones_stay_in_their_own_variation():
    first, second = read(b"(;SZ[2](;AB[aa])(;AB[bb]))").tree.root.children
    assert (shown(first.position), shown(second.position)) == (["X.", ".."], ["..", ".X"])


def test_who_plays_after_a_setup_is_saved():
    record = read(b"(;SZ[3];B[aa];AW[bb];B[cc])")
    record.tree.current = record.tree.last().parent
    record.tree.current.children.clear()
    assert read(write(record)).tree.current.position.turn == 1


def test_black_may_start_a_handicap_game():
    assert read(write(read(b"(;HA[2]AB[dd][pp]PL[B])"))).tree.root.position.turn == 1


def test_a_handicap_that_the_stars_cannot_hold_gets_a_warning():
    assert read(b"(;SZ[10]HA[5];W[aa])").warnings == ["A handicap of 5 has no fixed points here."]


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
        (b"(;GM[1]SZ[1", "damaged before its first move"),
        (b"(;GM[3])", "not a game of Go"),
        (b"(;LPV[3])", "newer version"),
        (b"(;LPP[both W 5 0 9 3])", "powers"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(content, cause):
    with pytest.raises(UnreadableRecord, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("root", "komi"),
    [
        ("AP[foxwq]KM[375]", 7.5),
        ("AP[foxwq]KM[325]", 6.5),
        ("AP[foxwq]KM[350]", 7),
        ("AP[foxwq]KM[650]", 6.5),
        ("AP[foxwq]KM[50]", 0.5),
        ("KM[50]", 50),
        ("KM[750]", 7.5),
        ("KM[3.75]", 7.5),
        ("KM[6,5]", 6.5),
        ("KO[黒6目半]", 6.5),
        ("GM[1];KM[-2]", -2),
    ],
)
def test_komi_is_understood_however_it_is_written_and_saved_plainly(root, komi):
    record = read(f"(;CA[UTF-8]{root};B[aa])".encode())
    assert (summary(record)["komi"], record.warnings) == (komi, [])
    assert sgf.Sgf_game.from_bytes(write(record)).get_komi() == komi


@pytest.mark.parametrize(
    ("label", "encoding", "name"),
    [
        ("gb2312", "gbk", "朱镕基"),
        ("Shift_JIS", "cp932", "髙尾ソゾ"),
        ("ISO-8859-1", "cp1252", "Œil"),
    ],
)
def test_an_old_character_set_means_its_successor(label, encoding, name):
    record = read(f"(;CA[{label}]PB[{name}];B[aa])".encode(encoding))
    assert (summary(record)["black"], record.warnings) == (name, [])


@pytest.mark.parametrize("label", [b"UTF-8", b"GBK", b"Shift_JIS"])
def test_half_a_character_spoils_only_itself(label):
    record = read(b"(;CA[%b]SZ[9];B[aa]C[cut \x91];W[bb])" % label)
    assert (summary(record)["moves"], record.tree.root.children[0].comment) == (2, "cut \ufffd")
    assert (record.is_partial, "does not fit" in record.warnings[0]) == (True, True)


def test_each_game_of_a_collection_has_its_own_character_set():
    content = "(;CA[GBK]PB[林])".encode("gbk") + "(;CA[EUC-KR]PB[한])".encode("cp949")
    saved = write(read(content))
    assert [summary(read(saved, place))["black"] for place in (0, 1)] == ["林", "한"]
    assert summary(read(write(read(saved, 1))))["black"] == "한"


def test_a_game_that_does_not_open_is_kept_and_the_next_is_shown():
    record = read(b"(;SZ[5:9];B[ai])(;SZ[9];B[aa])")
    assert record.warnings == ["Game 1 does not open: its board is rectangular (5x9)."]
    assert b"SZ[5:9]\n;B[ai]" in write(record)


def test_comments_and_marks_are_read_in_new_and_old_spelling():
    content = rb"(;SZ[3];B[aa]C[a\]b\\c]TR[aa:ba]LB[cc:x\:y]AR[aa:cc]CR[zz];W[bb]L[ab][ac]M[ca])"
    for record in (read(content), read(write(read(content)))):
        first, second = record.tree.root.main_line()
        assert (first.comment, first.extras) == ("a]b\\c", {"CR": [b"zz"]})
        assert first.markup == (
            Marker("triangle", "A3"),
            Marker("triangle", "B3"),
            Marker("label", "C1", "x:y"),
            Marker("arrow", "A3", to="C1"),
        )
        labels = (Marker("label", "A2", "A"), Marker("label", "A1", "B"))
        assert second.markup == (Marker("cross", "C3"), *labels)


@pytest.mark.parametrize(
    ("content", "flaws"),
    [
        (b"(;SZ[3]AW[ab][ba];B[aa])", ["Suicide"]),
        (b"(;SZ[3]RU[NZ]AB[aa]AW[ab][bb][ca];B[ba])", [""]),
        (b"(;SZ[4]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];C[Ko!];W[bb])", ["", "", "Ko"]),
        (b"(;SZ[5]RU[Chinese]AB[ba][ab]AW[da][bb][cb];B[ca];W[aa];B[ba])", ["", "", "Superko"]),
        (b"(;SZ[5]RU[AGA]AB[ba][ab]AW[da][bb][cb];B[ca];W[aa];B[ba])", ["", "", ""]),
        (b"(;B[aa];B[bb];W[cc];W[dd])", ["", "", "", "White moves twice in a row."]),
    ],
)
def test_a_move_is_flagged_if_it_breaks_the_records_own_rules(content, flaws):
    record = read(content)
    assert [node.flaw.split(":")[0] for node in record.tree.root.main_line()] == flaws
    assert len(record.warnings) == sum(map(bool, flaws))


@pytest.mark.parametrize(
    ("content", "moves", "warning"),
    [
        (b"(;SZ[9];B[cc];W[g", 1, "move 2: the file ends"),
        (b"(;SZ[9];B[cc];W[gg]?!;B[dd])", 2, "move 3: the text there is not SGF"),
        (b"(;SZ[9];B[cc](;W[zz])(;W[dd]))", 1, "move 2: [zz] is not a point"),
        (b"(;SZ[9];B[cc](;W[dd])(;W[cc]))", 2, "move 2 of a variation"),
        (b"(;SZ[9];B[cc]C[a :]) b];W[dd])", 1, "outside the game's brackets"),
        (b"(;SZ[9](;B[cc]))(;B[dd]))", 1, "outside the game's brackets"),
    ],
)
def test_a_damaged_file_opens_as_far_as_it_is_sound(content, moves, warning):
    record = read(content)
    assert (summary(record)["moves"], record.is_partial) == (moves, True)
    assert warning in record.warnings[0]


def test_playing_on_in_a_resigned_game_does_not_resign_the_new_line():
    record = read(b"(;SZ[9]RE[B+Resign];B[ee];W[cc])")
    record.tree.current = record.tree.root
    record.tree.play(Play(at("A1", 9)))
    assert read(write(record)).tree.current.position.stage == "move"
    assert b"RE[B+Resign]" in write(record)


def test_a_problem_opens_at_its_start_and_a_game_at_its_end():
    assert read(b"(;AB[aa]AW[bb](;B[cc])(;B[dd]))").tree.current.number == 0
    assert read(b"(;HA[2]AB[aa][bb](;W[cc])(;W[dd]))").tree.current.number == 1


def test_a_tree_of_joseki_opens_at_its_root():
    assert read(b"(;SZ[19];B[qd](;W[od];B[oc])(;W[oc]))").tree.current.number == 0
    assert read(b"(;RE[B+3.5];B[qd](;W[od];B[oc])(;W[oc]))").tree.current.number == 3


def test_a_save_from_before_comments_were_kept_still_opens():
    record = read(
        b"(;FF[4]CA[UTF-8]GM[1]KM[7.5]LPO[W 3]LPV[1]PB[Player]PW[OmegaGo]RE[W+R]RU[Chinese]SZ[9];"
        b"B[ee]LPH[];W[cc];LPR[B])"
    )
    assert (*record.bots, record.seats[2].level, record.is_partial) == (WHITE, 3, False)
    assert (record.tree.current.number, record.tree.last().position.result) == (1, "W+R")


@pytest.mark.parametrize("rules", ["Chinese", "Japanese"])
def test_the_quick_judgement_of_a_deep_line_agrees_with_the_rules(rules):
    random, position = Random(1), read(b"(;SZ[3]RU[%b])" % rules.encode()).tree.root.position
    text, legal, boards = b"", [], []
    for _ in range(FIRST_LANDMARK + 300):
        point = random.choice([PASS, *points_of(position.cells, EMPTY)])
        text += b"(;%b[%b]" % (LETTERS[position.turn].encode(), write_point(point))
        try:
            position = position.play(point)
        except IllegalMove:
            position = position.place(point, position.turn)
            legal.append(False)
        else:
            legal.append(True)
        boards.append((shown(position), position.prisoners, position.ko, position.stage))
    record = read(b"(;SZ[3]RU[%b]%b%b)" % (rules.encode(), text, b")" * len(legal)))
    line = list(read(write(record)).tree.root.main_line())
    assert [isinstance(node.action, Play) for node in line] == legal
    positions = [node.position for node in line]
    assert [(shown(p), p.prisoners, p.ko, p.stage) for p in positions] == boards


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(UnreadableRecord, match="limit of 500,000 nodes"):
        read(b"(" + b";" * (MAX_NODES + 1) + b")")


FOREIGN = (
    "Dear Bo (;) (;GM[1]CA[GBK]SZ[9]HA[2]KM[6.5]RE[W+R]PB[林]XX[a][b]AB[aa:bb];W[cc]C[好\\]]TR[cc]"
    "(;B[dd]LB[dd:A]AR[aa:ee];AE[aa]PL[B];B[])(;C[x];B[tt]L[ee]))(;SZ[5];B[aa])"
).encode("gbk")
SPLINTERS = [
    *(bytes([byte]) for byte in b"[]();:azBW09 \\\xff\0"),
    b"",
    b"LPD[aa]",
    b"LPB[aa]",
    b"CA[hex]",
]


def test_a_mangled_file_is_read_or_refused_but_never_crashes():
    random, samples = Random(0), [FOREIGN, FOREIGN, *(write(random_record(n)) for n in range(3))]
    opened = 0
    for _ in range(600):
        content = random.choice(samples)
        for _ in range(random.randint(1, 5)):
            cut = random.randrange(len(content))
            content = (
                content[:cut] + random.choice(SPLINTERS) + content[cut + random.randrange(3) :]
            )
        try:
            record = read(content)
        except UnreadableRecord:
            continue
        opened += 1
        assert summary(read(write(record)))["board"] == summary(record)["board"]
    assert opened > 300


def test_a_handicap_with_an_empty_list_of_stones_goes_on_the_star_points():
    assert (read(b"(;SZ[9]HA[2]AB[])").tree.root.position.cells == BLACK).sum() == 2


def test_stones_set_up_between_two_passes_keep_the_game_going():
    assert read(b"(;SZ[9];B[];AB[aa];W[])").tree.last().position.is_playing


def test_a_colon_inside_a_composed_value_keeps_its_escape():
    kept = (rb"LB[aa:1\:2][bb:\\\:\]]", rb"AP[a\:b:1]", rb"FG[1:c\:d]")
    saved = write(read(b"(;CA[UTF-8]SZ[3]%b)" % b"".join(kept)))
    assert [value for value in kept if value not in saved] == []


@pytest.mark.parametrize(("level", "rank"), [(6.5, "7k"), (9, "4d"), (10, None), (1, None)])
def test_a_bot_that_plays_at_a_rank_has_it_in_the_file(level, rank):
    root = sgf.Sgf_game.from_bytes(write(record_of("E5", level=level))).get_root()
    assert (root.get("WR") if root.has_property("WR") else None) == rank
    assert not root.has_property("BR")
