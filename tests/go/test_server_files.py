import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from support.go import shown

from engine.go.record import summary
from engine.go.sgf.reading import read
from engine.go.sgf.writing import write
from engine.match.errors import UnreadableRecord

REPORTED = Path(__file__).parents[3] / "shared" / "go" / "reported"
GIB = r"""\HS
\[GAMEWHITENAME=작은별 (2급)\]
\[GAMEBLACKNAME=푸른[하늘](1급)\]
\[GAMETAG=S0,R0,D0,G65,W1,Z35,T30-3-600,C2021:04:09:10:05,I:a\]
\HE
\GS
INI 0 1 0 &4
STO 0 2 1 1 0
SKI 0 3
STO 0 4 1 2 1
\GE
"""
NGF = """対局
19
白雲    4段*
あおぞら    3段*
www.cyberoro.com
0
0
6
20210409 [10:05]
5
白3目半勝ち!
3
PMABBCBBC
PMACWAAAA
PMADBDCCD
"""
UGF = """[Header]
Lang=SJIS
Date=2021/04/09,10:05:00
Size=19
Hdcp=0,6.50
Winner=W,3.50
CoordinateType=IGS
PlayerB=髙尾,2k,,
PlayerW=ソラ,1d,,
[Data]
BS,B1,1,0
YA,W1,2,0
CR,B1,3,0
"""
SAMPLES = [
    pytest.param(GIB, "cp949", ("푸른[하늘]", "작은별"), id="gib"),
    pytest.param(NGF, "cp932", ("あおぞら", "白雲"), id="ngf"),
    pytest.param(UGF, "cp932", ("髙尾", "ソラ"), id="ugf"),
]


@pytest.mark.skipif(not REPORTED.is_dir(), reason="../shared/go/reported is absent")
def test_the_reported_files_show_what_they_should_and_do_so_again_as_sgf():
    cases = json.loads((REPORTED / "expected.json").read_bytes())
    expected = {name: case["show"] for name, case in cases.items() if "show" in case}
    assert expected
    for name, facts in expected.items():
        record = read((REPORTED / name).read_bytes())
        for each in (record, read(write(record))):
            assert summary(each) == summary(each) | facts | {"warnings": []}, name


@pytest.mark.parametrize(("text", "encoding", "names"), SAMPLES)
def test_a_game_is_the_same_however_its_text_was_saved(text, encoding, names):
    for content in (
        text.encode(encoding),
        text.replace("\n", "\r\n").encode(encoding),
        text.replace("\n", " \r").encode(encoding),
        f"\n\n{text}\n\n".encode(encoding),
        text.encode(),
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
    ):
        for record in (read(content), read(write(read(content)))):
            facts = summary(record)
            assert (facts["black"], facts["white"], facts["warnings"]) == (*names, [])
            assert (facts["moves"], facts["komi"], facts["result"]) == (3, 6.5, "W+3.5")
            assert [row[:4] for row in facts["board"][:2]] == [".X..", "..X."]
            assert record.about["Date"] == "2021-04-09"
            assert record.tree.root.position.setup.rules == "japanese"


@pytest.mark.parametrize(
    ("prose", "result"),
    [
        ("White loses on time", "B+T"),
        ("Black Win 6.5 >> White(50):Black(63)", "B+6.5"),
        ("232手完、黒2目半勝ち", "B+2.5"),
        ("白半目勝ち", "W+0.5"),
        ("黑中盘胜", "B+R"),
        ("黑超时, 白胜", "W+T"),
        ("흑 시간패", "W+T"),
        ("백 불계승", "W+R"),
        ("Progressing!", "Progressing!"),
    ],
)
def test_an_ngf_result_is_prose_that_may_name_the_loser(prose, result):
    assert summary(read(NGF.replace("白3目半勝ち!", prose).encode()))["result"] == result


def test_the_older_ngf_layout_opens_and_says_what_it_leaves_in_doubt():
    header = "GICup\nGIBo 9P\nGIAl 1P\nGI\nGI\nGI2006-9-5\nGI9\nGI0\nGI0\nGI6\nGI1\n"
    facts = summary(read(f"{header}PMABBCBBC\nGI1\nIDB[1] 黑中盘胜[EndTxt]".encode()))
    assert (facts["size"], facts["komi"], facts["moves"], facts["result"]) == (9, 6.5, 1, "B+R")
    assert (facts["white"], "who had White" in facts["warnings"][0]) == ("Bo", True)


def test_ugf_rows_count_from_the_top_unless_it_says_igs():
    record = read(b"[Header]\nSize=3\nHdcp=2,0\n[Data]\nAA,B1,0,0\nBA,B1,0,0\nCC,W1,1,0")
    assert shown(record.tree.last().position) == ["XX.", "...", "..O"]


def test_a_review_keeps_its_comments_on_the_game_and_tells_of_the_others():
    review = "[ReviewComment]\n.Comment,2\nBo [2k]: calm\nAl: yes\n.Comment,9\nOr here"
    record = read((UGF + review).encode("cp932"))
    assert record.tree.root.children[0].comment == "Bo [2k]: calm\nAl: yes"
    assert "are not read" in record.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GIB.replace("1 2 1", "1 2"), "move 3: the text there is not a move"),
        (GIB.replace("1 2 1", "1 2 77"), "move 3: [2,77] is not a point of the board"),
        (GIB.removesuffix("\\GE\n"), "move 4: the file ends there"),
        (NGF[:-4], "move 3: the text there is not a move"),
        (NGF[:-20], "move 2: the file ends there"),
        (UGF.replace("CR,B1", "C"), "move 3: the text there is not a move"),
    ],
    ids=range(6),
)
def test_damage_ends_the_game_with_a_warning(text, cause):
    assert read(text.encode("utf-8-sig")).warnings == [f"Reading stopped at {cause}."]


def test_an_sgf_comment_may_quote_another_format():
    assert not read(b"(;SZ[9]C[\n\\HS\nPMABBCBBC\n];B[aa])").is_converted


@pytest.mark.parametrize("text", [GIB, NGF, UGF], ids=["gib", "ngf", "ugf"])
def test_a_mangled_file_is_read_or_refused_but_never_crashes(text):
    random, opened = Random(0), 0
    for _ in range(150):
        mangled = text
        for _ in range(3):
            cut = random.randrange(len(mangled))
            rest = mangled[cut + random.randrange(4) :]
            mangled = mangled[:cut] + random.choice("\n\n ,-09Z²]\\") + rest
        record = None
        with suppress(UnreadableRecord):
            record = read(mangled.encode("utf-8-sig"))
        if record:
            opened += 1
            assert summary(read(write(record)))["board"] == summary(record)["board"]
    assert opened > 30
