"""Files as servers, editors and people wrote them."""

import json
import subprocess

import pytest
from sgfmill import sgf, sgf_grammar, sgf_moves

from engine.core.programs import find_program
from engine.go.board import BLACK, WHITE, point_name, points_of
from engine.go.record import summary
from engine.go.sgf.charsets import decode
from engine.go.sgf.reading import read
from engine.go.sgf.writing import write
from engine.match.errors import UnreadableRecord

REFUSED = {"rectangular.sgf": "5x9", "not_a_game.sgf": "no game"}
WARNED = {
    "gb2312_labelled_utf8.sgf": "does not fit",
    "enc_japanese_bad_ca.sgf": "does not fit",
    "ko_retaken.sgf": "Move 2 is illegal",
    "pro_illegal_ko.sgf": "Move 213 is illegal",
    "pro_two_moves.sgf": "Move 189 is illegal",
    "occupied_point.sgf": "move 3: it is on an occupied point (G7)",
    "truncated.sgf": "move 2: the file ends",
    "gnugo_unclosed.sgf": "the file ends",
}


@pytest.fixture
def samples(shared):
    return [
        (folder / name, expected)
        for folder in (shared / "go/sgf-typed", shared / "go/sgf-real")
        for name, expected in json.loads((folder / "expected.json").read_bytes()).items()
    ]


@pytest.fixture
def opened(samples):
    return [
        (path, facts, read(path.read_bytes()))
        for path, facts in samples
        if path.name not in REFUSED
    ]


def test_what_is_no_square_game_is_refused_by_name(shared):
    for name, cause in REFUSED.items():
        with pytest.raises(UnreadableRecord, match=cause):
            read((shared / "go/sgf-typed" / name).read_bytes())


def test_each_gives_its_expected_result(opened):
    for path, expected, record in opened:
        prisoners = record.tree.last().position.prisoners
        facts = summary(record) | {
            "root_comment": record.tree.root.comment,
            "captures": {"by_black": prisoners[BLACK], "by_white": prisoners[WHITE]},
        }
        names = {"komi", "handicap", "moves", "board", "captures", "games"}
        names |= set() if path.name in WARNED else {"black", "white", "root_comment"}
        for name in names & expected.keys():
            assert facts[name] == expected[name], path.name
        assert [WARNED.get(path.name, "?") in text for text in record.warnings] == [True] * (
            path.name in WARNED
        ), path.name


def contents(content):
    """Each node's properties, game by game, as sgfmill sees them."""
    unseen, nodes = sgf_grammar.parse_sgf_collection(content), []
    while unseen:
        branch = unseen.pop()
        nodes += [
            {name: sorted(map(sgf_grammar.text_value, texts)) for name, texts in node.items()}
            for node in branch.sequence
        ]
        unseen += branch.children
    return nodes


def test_saving_keeps_every_node_and_property_of_the_reviews_and_collections(opened):
    chosen = [each for each in opened if each[0].name.startswith(("review", "coll", "jos", "ff4"))]
    assert len(chosen) == 7
    for path, _, record in chosen:
        before, after = contents(decode(path.read_bytes())[0].encode()), contents(write(record))
        for old, new in zip(before, after, strict=True):
            for name in old.keys() - {"FF", "CA", "KM"}:
                assert new[name] == old[name], (path.name, name)


def test_sgfmill_reads_each_saved_game_to_the_same_board(opened):
    for path, _, record in opened:
        game = sgf.Sgf_game.from_bytes(write(record))
        assert (game.get_charset(), game.root.get("FF")) == ("UTF-8", 4)
        if not any({"AB", "AW", "AE"} & {*n.properties()} for n in game.get_main_sequence()[1:]):
            board, moves = sgf_moves.get_setup_and_moves(game)
            for color, point in moves:
                if point:
                    board.play(*point, color)
            rows = [[{"b": "X", "w": "O", None: "."}[at] for at in row] for row in board.board]
            assert ["".join(row) for row in rows[::-1]] == summary(record)["board"], path.name


@pytest.mark.skipif(not find_program("gnugo"), reason="GNU Go is not installed")
def test_gnu_go_reads_each_saved_game_to_the_same_board(opened, tmp_path):
    agreed = [record for _, facts, record in opened if facts.get("gnugo") == "agrees"]
    commands = ""
    for number, record in enumerate(agreed):
        (tmp_path / f"{number}.sgf").write_bytes(write(record))
        commands += f"loadsgf {number}.sgf\nlist_stones black\nlist_stones white\n"
    replies = subprocess.run(
        [find_program("gnugo"), "--mode", "gtp"],
        input=commands,
        cwd=tmp_path,
        text=True,
        capture_output=True,
    ).stdout.split("\n\n")
    for number, record in enumerate(agreed):
        last = record.tree.last().position
        for color in (BLACK, WHITE):
            stones = {point_name(point, last.setup.size) for point in points_of(last.cells, color)}
            assert set(replies[3 * number + color].split()[1:]) == stones
