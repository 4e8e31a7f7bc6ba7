"""Which records are problems, and what their variations make of a try."""

import pytest
from support.go import at
from support.tables import DUEL

from engine.app.games import GO, KHET
from engine.go.actions import Play
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.match.grading import grade_of
from engine.match.problems import Problem, problem_starts

#  3  X X X X X
#  2  O O O O X
#  1  . . . O X
#     A B C D E
CORNER = "AW[ar:dr][ds]AB[aq:eq][er][es]"


def problems_in(text, game=GO):
    starts = problem_starts(game.read(text.encode()), game.conventions)
    return [Problem(start, game.conventions) for start in starts]


def corner(lines, root=""):
    (problem,) = problems_in(f"(;SZ[19]{CORNER}{root}{lines})")
    return problem


def verdicts(problem, moves):
    actions, found = [], []
    for name in moves.split():
        actions.append(Play(at(name, 19)))
        found.append(problem.judge(actions))
        actions += found[-1].actions
    return found


def outcomes(problem, moves):
    return [verdict.outcome for verdict in verdicts(problem, moves)]


@pytest.mark.parametrize(
    ("grade", "comments"),
    [
        (
            True,
            ["RIGHT", "Dead.RIGHT", "Correct", "Also correct, but slow.", "正解图", "정답", "+"],
        ),
        (True, ["This is also correct.", "White dies. Correct!", "Right!", "Correct It's a ko."]),
        (False, ["Wrong: White lives.", "Incorrect", "Failure.", "失败图", "不正解", "NOTTHIS"]),
        (None, ["Almost correct.", "Not correct.", "Correct play is at A.", "This isn't wrong."]),
        (None, ["The right side is dead.", "White can't play here, right?", "COPYRIGHT 2001"]),
        (None, ["Correct? No: White lives.", "Wrong move?", "Not RIGHT", "The TOP RIGHT corner"]),
    ],
)
def test_comments_are_read_by_the_usual_conventions(grade, comments):
    assert {comment: grade_of(comment) for comment in comments} == dict.fromkeys(comments, grade)


@pytest.mark.parametrize(
    "lines",
    [
        "(;B[as];W[bs])(;B[bs]C[RIGHT])",
        "(;B[as];W[bs])(;B[bs]TE[1])",
        "(;B[as];W[bs])(;B[bs];W[as])(;B[bs]C[RIGHT])",
        "(;B[as];W[bs]TE[1])(;B[bs];C[Correct])",
        "(;B[as];W[bs])(;N[正解];B[bs])",
        "(;B[as]BM[1];W[bs])(;B[bs])",
        "(;B[as];W[bs]C[Wrong.])(;B[bs])",
        "(;B[as];W[bs]C[Correct reply. Black dies.])(;B[bs]C[RIGHT])",
        "RE[B+R](;B[as];W[bs])(;B[bs]C[RIGHT])",
        "RE[W+R](;B[bs]C[RIGHT])(;B[as];W[bs])",
    ],
)
def test_each_way_of_marking_tells_right_from_wrong(lines):
    assert outcomes(corner(lines), "B1") == ["solved"]
    (wrong,) = verdicts(corner(lines), "A1")
    assert (wrong.outcome, wrong.actions) == ("refuted", (Play(at("B1", 19)),))


@pytest.mark.parametrize(
    "lines",
    [
        ";B[bs];W[as];B[cs]",
        "(;B[bs]C[Correct];W[as];B[cs])(;B[as])",
        ";B[bs](;W[cs];B[as])(;W[as];B[cs]C[Correct])",
        "(;B[bs];W[as]C[Wrong defence by White, so Black kills.];B[cs]C[RIGHT])(;B[as])",
        "(;B[bs];W[as]C[Wrong.];B[cs]C[RIGHT])(;B[as])",
        "(;B[bs];W[as]C[Wrong defence.];B[cs])(;B[as]C[Wrong.])",
    ],
)
def test_the_opponent_replies_until_the_right_line_ends(lines):
    assert outcomes(corner(lines), "B1 C1") == ["on track", "solved"]
    assert outcomes(corner(lines), "B1 K10") == ["on track", "refuted"]


def test_a_wrong_line_can_be_played_on_to_its_end():
    problem = corner("(;B[bs]C[RIGHT])(;B[as];W[bs];B[jj];W[kk]C[Alive.])")
    first, last = verdicts(problem, "A1 K10")
    assert (first.is_open, first.best_try) == (True, (Play(at("K10", 19)),))
    assert (last.is_open, last.sentence) == (False, "That is not the answer. Alive.")


def test_another_order_of_the_same_moves_is_as_good():
    lines = "(;B[aa];W[bb];B[cc];W[dd];B[ee]C[RIGHT])(;B[cc];W[bb];B[ff]C[RIGHT])"
    assert outcomes(corner(lines), "C17 A19 E15") == ["on track", "on track", "solved"]


def test_a_file_that_does_not_say_what_is_right_says_so_and_judges_nothing():
    problem = corner("(;B[as];W[bs])(;B[bs])")
    assert "does not say" in problem.goal
    assert {outcomes(problem, move)[0] for move in ("A1", "B1", "K10")} == {"on track"}
    assert "has no answer" in corner("", "C[Black to kill]").goal


def test_the_opponents_move_may_set_the_problem():
    problem = corner(";W[jj]C[Punish it.];B[bs]", "PL[B]")
    assert (problem.goal, outcomes(problem, "B1")) == ("You are Black. Punish it.", ["solved"])


def test_setups_kept_as_variations_are_a_problem_each():
    first, second = problems_in(f"(;SZ[19](;{CORNER};B[bs])(;{CORNER}C[Live.];W[bs]))")
    assert (first.goal, second.goal) == (
        "You are Black. Find the best move.",
        "You are White. Live.",
    )
    assert first.id != second.id


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[19];B[pd]C[Correct];W[dd])",
        "(;SZ[19]HA[2]AB[pd][dp];W[dd]TE[1])",
        "(;SZ[19]AB[pd][dp]AW[dd][pp]RE[W+1];W[cn]TE[1])",
        "(;SZ[19]AB[pd][dp]AW[dd][pp]PB[Lu Fan]PW[Sun Ce];W[cn])",
        f"(;SZ[19]{CORNER};B[];W[])",
        f"(;SZ[19]{CORNER})",
    ],
)
def test_a_game_or_a_bare_position_is_no_problem(text):
    assert not problems_in(text)


def test_the_view_is_of_the_stones_and_the_answer_unless_the_file_names_one():
    assert corner(";B[bs]").view == ("A4", "F1")
    assert corner(";B[bs];W[jr];B[kr]").view == ("A4", "M1")
    assert corner(";B[bs]", "VW[an:gs]").view == ("A6", "G1")
    assert corner(";B[bs]", "VW[?]").view == ("A4", "F1")
    assert corner(";B[pd]").view is None


def test_a_khet_record_with_a_position_and_a_marked_line_is_a_problem():
    moves = "moves: {Win in two.} e1d1 ( j4i4 e5e6 {Wrong.} ) e5d5 j4j5"
    (problem,) = problems_in(f"Laserpaws Khet 2\n{DUEL}{moves}", KHET)
    assert problem.goal == "You are Silver. Win in two."
    turn = [Move.parse("e1d1"), FIRE]
    reply = problem.judge(turn)
    assert (reply.outcome, reply.actions) == ("on track", (Move.parse("e5d5"), FIRE))
    assert problem.judge([*turn, *reply.actions, Move.parse("j4j5"), FIRE]).outcome == "solved"
    assert problem.judge([Move.parse("j4i4"), FIRE]).sentence == "Wrong."
    assert problem.judge([Move.parse("j4j5"), FIRE]).outcome == "solved"  # Unlisted, but it wins.
    assert not problems_in(f"Laserpaws Khet 2\n{DUEL}moves: e1d1", KHET)
