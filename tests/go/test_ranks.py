import lzma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.go import at, play
from support.network import network

from engine.core.worker import never_stop
from engine.go.actions import Play
from engine.go.ai.endgame import dead_stones_of, living, walled_in
from engine.go.ai.intuition import chances
from engine.go.ai.moves import legal_moves
from engine.go.ai.network_files import NetworkFile
from engine.go.ai.player import choose_move, decide
from engine.go.ai.rank_estimate import weigh_moves
from engine.go.ai.strength import strength_at
from engine.go.ai.styles import GRADE, STYLES, leaning
from engine.go.board import BLACK, EMPTY, PASS, WHITE, places_of
from engine.go.position import Position
from engine.go.rank_range import Evidence, rank_range
from engine.go.ranks import PLAYED_RANKS, RANKS, level_of, parse_rank, spell_rank
from engine.go.setup import Setup
from engine.match.levels import STEPS
from tools.imitation.amateurs import read_sides
from tools.imitation.measure import in_band, moments

SOME_RANKS = pytest.mark.parametrize("rank", ["25k", "13k", "2d"])


def choices(position, rank, count, seed=0):
    strength = strength_at(level_of(parse_rank(rank)), position.setup.size)
    random = np.random.default_rng(seed)
    return [choose_move(network, position, strength, random, never_stop())[0] for _ in range(count)]


def game(black, white, seed):
    """Return the actions of a 9x9 game between two levels, and where it ends."""
    position, actions = Position.start(Setup(9)), []
    while position.is_playing:
        strength = strength_at(black if position.turn == BLACK else white, 9)
        random = np.random.default_rng([seed, len(actions)])
        actions.append(Play(choose_move(network, position, strength, random, never_stop())[0]))
        position = position.after(actions[-1])
    return actions, position


@given(st.sampled_from(RANKS))
def test_a_rank_reads_back_as_it_is_spelled(rank):
    assert parse_rank(spell_rank(rank).upper()) == rank


def test_one_kyu_is_next_to_one_dan_and_each_rank_is_a_step():
    assert [parse_rank(text) for text in ("25k", "1 kyu", "1d")] == [-24, 0, 1]
    assert {level_of(rank) for rank in PLAYED_RANKS} < set(STEPS)


@pytest.mark.parametrize("text", ["0k", "12", "k", "3p", "-1d", "1.5k"])
def test_what_is_no_rank_is_refused(text):
    with pytest.raises(ValueError, match="not a rank"):
        parse_rank(text)


@pytest.mark.parametrize("size", [2, 9, 13, 19, 25])
def test_a_higher_step_never_reads_less_and_the_kyu_ranks_from_five_down_not_at_all(size):
    visits = [strength_at(level, size).visits for level in STEPS]
    assert visits == sorted(visits)
    assert strength_at(level_of(parse_rank("5k")), size).visits == 1
    assert decide(Position.start(Setup(size)), [], 4.25, 0, stop=never_stop()).action


@SOME_RANKS
@pytest.mark.parametrize(("size", "first"), [(13, "K10"), (19, "Q16")])
def test_it_answers_a_corner_by_taking_another(rank, size, first):
    replies = choices(play(Position.start(Setup(size)), first), rank, 8)
    for row, column in places_of(np.array(replies)):
        assert {min(row, size - 1 - row), min(column, size - 1 - column)} <= {2, 3, 4}
        assert row > size / 2 or column < size / 2
    assert len(set(replies)) > 1


@SOME_RANKS
def test_it_answers_an_atari_on_a_wide_board(rank):
    opening = "Q16 D16 Q4 C4 D4 C3 D3 D2 C5 D5 C6 E3"  # White's last move threatens two stones.
    assert choices(play(Position.start(Setup(19)), opening), rank, 10).count(at("E4", 19)) >= 6


def test_the_weakest_rank_finishes_its_games_and_loses_them_to_five_kyu():
    margins = []
    for seed in range(4):
        end = game(2, 7, seed)[1]
        alive = living(end, network.ownership_either_way(end))
        assert np.count_nonzero((alive == EMPTY) & (walled_in(alive) == 0)) <= 4
        margins.append(end.score(dead_stones_of(network, end)).black_lead)
    assert np.mean(margins) < -10


@pytest.mark.parametrize("style", STYLES)
def test_a_style_plays_more_of_its_moves_and_as_many_of_each_grade(style):
    position = play(Position.start(Setup(9)), "E5 C4 G4 D6")
    opinion, moves = network.opinion(position), np.array(legal_moves(position))
    merit, suits = opinion.policy[moves], STYLES[style](position, moves)
    plain = chances(network.people, position, opinion, moves, strength_at(4, 9))
    styled = leaning(style, position, moves, plain, merit)
    assert styled[suits].sum() > plain[suits].sum() + 0.05
    best = merit > merit.max() - GRADE
    assert (styled.sum(), styled[best].sum()) == pytest.approx((1, plain[best].sum()), abs=1e-4)


def test_the_moves_of_a_stronger_side_give_a_higher_range_that_narrows_with_more_games():
    start = Position.start(Setup(9))
    games = [weigh_moves(start, game(2, 7, seed)[0], stop=never_stop()) for seed in range(3)]
    weak, strong = (rank_range([each[color] for each in games]) for color in (BLACK, WHITE))
    assert weak.high < strong.low
    assert 0 < weak.high - weak.low < np.ptp(rank_range([games[0][BLACK]]))


def test_a_few_moves_give_no_rank():
    few = weigh_moves(Position.start(Setup(9)), [Play(at("E5", 9)), Play(PASS)], stop=never_stop())
    assert (few[BLACK].moves, few[WHITE]) == (1, Evidence.of([]))
    assert rank_range(list(few.values())) is None


def test_a_rank_thinks_with_our_own_network_whichever_the_player_has_chosen(shared):
    file = NetworkFile.at(shared / "go/training/g170-b6c96-s175395328-d26788732.bin.gz")
    start = play(Position.start(Setup(9)), "E5 C4 G4")
    own, with_file = (
        [decide(start, [], 8.5, seed, stop=never_stop(), network_file=f).lead for seed in range(2)]
        for f in (None, file)
    )
    assert own == with_file


def test_no_game_is_in_two_parts_and_only_ranked_sides_are_read(tmp_path):
    lines = [f"(;SZ[9]KM[{n}.5]RU[Japanese]WR[3k];B[ee];W[cc];B[])\n" for n in range(32)]
    (path := tmp_path / "games.xz").write_bytes(lzma.compress("".join(lines).encode()))
    parts = [read_sides(path, part) for part in ("learning", "tuning", "testing")]
    assert sorted(side.setup.komi for sides in parts for side in sides) == list(np.arange(32) + 0.5)
    side = parts[2][0]
    assert (side.rank, side.color, side.moves) == (-2, WHITE, [at("E5", 9), at("C7", 9), PASS])


def test_it_often_plays_the_move_of_a_person_whose_game_it_has_not_seen(shared):
    sides = in_band(read_sides(shared / "go/training/amateur-games.sgf.xz", "testing"), "15k-11k")
    turns = zip(moments(sides, 0), range(150), strict=False)
    hits = [choices(p, spell_rank(rank), 1, n) == [move] for (p, move, rank), n in turns]
    assert np.mean(hits) > 0.28


def test_training_learns_a_move_and_leaves_the_student_as_it_was(tmp_path):
    torch = pytest.importorskip("torch", reason="needs the training extra")
    from tools.imitation.__main__ import Batch, batches, surprise
    from tools.imitation.amateurs import Side
    from tools.imitation.model import Imitator
    from tools.training.student import Shape, Student
    from tools.training.trainer import Trainer

    torch.manual_seed(0)
    side = Side(-9, BLACK, Setup(9), [at(name, 9) for name in ("E5", "C3", "C4", "D3")])
    batch = Batch(*(field[:8] for field in next(batches([side], np.random.default_rng(0)))))
    trainer = Trainer(
        tmp_path / "checkpoint.pt", imitator := Imitator(student := Student(Shape(2, 16)))
    )
    before, weight = surprise(imitator, batch, torch.float32).item(), student.stem.weight.clone()
    for _ in range(15):
        trainer.schedule(share_left=1)
        trainer.learn(surprise(imitator, batch, torch.float32))
    assert surprise(imitator, batch, torch.float32).item() < before
    assert torch.equal(student.stem.weight, weight)


def test_a_small_search_spends_few_looks_on_its_first_impression():
    top = strength_at(10, 19)
    assert [top.with_visits(visits).views for visits in (1, 10, 100, 1000)] == [8, 1, 4, 8]
