import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.khet import protocol
from engine.khet.position import Position
from tests.khet.boards import ROOT, after, sparse, sparse_rows

START = {"rules": "khet2", "position": Position.start("khet2").rows(), "to_move": "silver"}


def ask(what, **fields):
    return protocol.answer(json.dumps(START | {"ask": what} | fields))


def test_moves_and_perft_agree():
    assert len(ask("moves")["moves"]) == ask("perft", depth=1)["count"] == 77


def test_play_tells_where_the_beam_went_and_what_it_destroyed():
    assert ask("play", position=sparse_rows("khet2", j3="sPse"), move="j3-") == {
        "laser": ["j2", "j3"],
        "destroyed": {"square": "j3", "piece": "sPne"},
        "after": sparse_rows("khet2"),
        "beams": [["j2", "j3"]],
        "hits": [{"square": "j3", "piece": "sPne"}],
    }


def test_best_searches_to_the_depth_asked():
    reply = ask("best", depth=3)
    assert reply.keys() == {"move", "score", "depth", "nodes", "seconds"}
    assert reply["depth"] == 3
    assert reply["move"] in ask("moves")["moves"]


def test_best_answers_however_little_time_it_has():
    assert ask("best", seconds=1e-9)["move"] in ask("moves")["moves"]


def test_a_weak_level_stays_weak_when_given_more_time():
    assert ask("best", level=1, seconds=5)["depth"] == 1


def test_a_level_may_be_whole_or_a_quarter_step():
    def nodes(level):
        return max(ask("best", level=level, seed=seed)["nodes"] for seed in range(5))

    assert nodes(3) == nodes(3.0) < nodes(3.25) < nodes(3.75) < nodes(4)


def test_best_uses_the_history_to_find_a_draw_when_behind():
    start = sparse("khet2", e5="rPne", f5="rPne", g5="rPne")
    shuffle = ["h2h1", "c7c6", "h1h2", "c6c7"]
    history = [after(start, " ".join(shuffle[:plies])).rows() for plies in range(4)]
    alone = ask("best", position=start.rows(), depth=2)
    informed = ask("best", position=start.rows(), depth=2, history=history)
    assert informed["move"] == "h2h1"
    assert informed["score"] > alone["score"]


@pytest.mark.parametrize(
    ("what", "fields", "why"),
    [
        ("dance", {}, "moves, play, perft, best"),
        ("moves", {"rules": 2}, "`rules` must be a string"),
        ("moves", {"position": "classic"}, "list of 8 strings"),
        ("moves", {"position": ["."]}, "8 rows, not 1"),
        ("play", {}, "needs `move`"),
        ("play", {"move": "e1+"}, "does not turn"),
        ("perft", {"depth": 6}, "from 0 to 5"),
        ("perft", {"depth": True}, "whole number"),
        ("best", {}, "needs `seconds`"),
        ("best", {"seconds": 601}, "at most 600"),
        ("best", {"seconds": float("nan")}, "above 0"),
        ("best", {"depth": 0}, "from 1 to 40"),
        ("best", {"depth": 1, "level": 11}, "from 1 to 10"),
        ("best", {"level": 2.1}, "steps of 0.25"),
        ("best", {"level": True}, "from 1 to 10"),
        ("best", {"level": float("nan")}, "from 1 to 10"),
        ("best", {"depth": 1, "history": [["."]]}, "history[0]"),
        ("best", {"depth": 1, "position": sparse_rows("khet2", c7=".")}, "The game is over"),
    ],
)
def test_a_bad_request_is_told_what_is_wrong(what, fields, why):
    assert why in ask(what, **fields)["error"]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["moves", "play", "perft", "best"]),
    st.sampled_from(
        [*START, "ask", "move", "depth", "seconds", "nodes", "level", "history", "seed"]
    ),
    st.recursive(
        st.none() | st.booleans() | st.integers(-2, 2) | st.text(), st.lists, max_leaves=9
    ),
)
def test_no_field_can_make_the_engine_raise(what, name, value):
    assert ask(what, **{"move": "h2g2", "depth": 1, name: value})


def test_every_line_gets_one_reply_and_the_engine_goes_on():
    good = json.dumps(START | {"ask": "perft", "depth": 1}).encode()
    bad = [b"", b"[]", b"\xff\xfe", b"[" * 100_000, b"x" * (2 * protocol.MAX_LINE + 5)]
    stream = io.BytesIO(b"\n".join([b"\xef\xbb\xbf" + good + b"\r", *bad, good]))
    replies = []
    protocol.serve(protocol.read_lines(stream), lambda reply: replies.append(json.loads(reply)))
    assert [list(reply) for reply in replies] == [["count"], *[["error"]] * len(bad), ["count"]]
    assert "at most" in replies[-2]["error"]


def test_the_engine_runs_as_a_program_until_its_input_ends():
    request = json.dumps(START | {"ask": "moves"})
    command = [sys.executable, "-m", "engine.khet.protocol"]
    output = subprocess.check_output(command, input=request, text=True, cwd=ROOT)
    assert json.loads(output) == ask("moves")


def test_every_reference_case_agrees():
    for case in json.loads((ROOT / "tests/data/khet_cases.json").read_bytes()):
        moves = set(ask("moves", **case)["moves"])
        assert len(moves) == case["legal_moves"]
        assert moves.issuperset(case.get("stack_transfers", []))
        assert moves.isdisjoint(case.get("forbidden_swaps", []))
        hits = [case["destroyed"]] if case["destroyed"] else []
        told = {name: case[name] for name in ("laser", "destroyed", "after")}
        assert ask("play", **case) == told | {"beams": [case["laser"]], "hits": hits}


def test_every_reference_count_agrees():
    for case in json.loads((ROOT / "tests/data/khet_counts.json").read_bytes()):
        if setup := case.pop("setup", None):
            case["position"] = Position.start(case["rules"], setup).rows()
        for depth, count in enumerate(case["counts"], 1):
            assert ask("perft", depth=depth, **case) == {"count": count}


def test_every_split_shot_of_the_reference_agrees():
    for case in json.loads((ROOT / "tests/data/khet_eye_cases.json").read_bytes()):
        reply = ask("play", **case)
        assert sorted(square for beam in reply["beams"] for square in beam) == case["lit"]
        assert sorted(hit["square"] for hit in reply["hits"]) == case["hits"]
        assert reply["after"] == case["after"]
