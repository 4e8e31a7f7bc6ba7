"""Whole games of both kinds through Match, with no display."""

from contextlib import closing
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
from support.go import at

from engine.app.games import GO, KHET
from engine.core.worker import Worker
from engine.go.actions import Count, Play
from engine.go.board import PASS
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.match.events import Acted, Finished, OutOfTime, WentBack
from engine.match.match import Match
from engine.match.players import Bot, EnginePlayer, Player, Reply
from engine.match.terms import CLOCK
from engine.match.tree import TimeOut

TURNS = {
    GO: [[Play(at(name, 9))] for name in ("E5", "C3", "G7", "C7")],
    KHET: [[Move.parse(word), FIRE] for word in ("j4j3", "a5a6", "j3j4", "a6a5")],
}
both_games = pytest.mark.parametrize("game", [GO, KHET], ids=["go", "khet"])


class Scripted(Player):
    def __init__(self, *turns):
        self.actions, self.clocks = [action for turn in turns for action in turn], []

    def ask(self, tree, clock):
        self.clocks.append(clock)

    def poll(self):
        return Reply(self.actions.pop(0))


def new_match(game, players=None, **choices):
    match = Match(game.new_record(game.form.defaults() | {"size": 9} | choices), players)
    match.listeners.append((events := []).append)
    return match, events


def take_turns(match, turns, seconds=0):
    for turn in turns:
        match.spend(seconds)
        for action in turn:
            match.play(action)


def seconds_left(match):
    return [clock.seconds for clock in match.clocks.values()]


@both_games
def test_a_bot_answers_a_persons_turn_and_then_waits(game):
    first, second, *_ = TURNS[game]
    match, events = new_match(game, {2: Scripted(second)})
    assert match.advance() is None
    take_turns(match, [first])
    while match.advance():
        pass
    assert [event.node.action for event in events] == first + second
    assert match.is_persons_turn


@both_games
def test_a_bot_waits_while_the_player_looks_back(game):
    match, events = new_match(game, {2: Scripted(TURNS[game][1])})
    take_turns(match, TURNS[game][:1])
    after_first = match.tree.current
    take_turns(match, TURNS[game][1:2])
    match.go_to(after_first)
    assert (events[-1], match.advance()) == (WentBack(), None)
    match.play_on()
    assert match.advance()


@both_games
def test_two_real_bots_play_on_a_clock_to_the_end(game):
    with closing(Worker()) as worker:
        bot = partial(Bot, worker, f"{game.bot}:decide", random=Random(1))
        match, events = new_match(game, {1: bot(3), 2: bot(1)}, autoplay=3, level=1, clock="5m")
        while not match.position.is_over:
            assert not worker.failed
            if not match.advance():
                worker.wait(1)
    assert [type(event) for event in events[-2:]] == [Acted, Finished]
    again = game.read(game.write(match.record))
    assert (again.is_watched, again.tree.actions()) == (True, match.tree.actions())


@both_games
def test_a_person_loses_at_zero_and_the_save_says_so(game):
    match, events = new_match(game, clock="10s")
    match.spend(9.9)
    assert not events
    match.spend(0.1)
    assert (match.position.winner, events[-1]) == (2, OutOfTime(1))
    assert game.read(game.write(match.record)).tree.last().action == TimeOut(1)


def test_time_can_run_out_between_a_khet_move_and_its_shot():
    match, _ = new_match(KHET, clock="10s")
    match.play(Move.parse("j4j3"))
    match.spend(10)
    assert match.tree.actions() == [TimeOut(1)]


def test_taking_back_half_a_turn_gives_no_time_back():
    match, _ = new_match(KHET, clock="10s+5s")
    match.spend(4)
    match.play(Move.parse("j4j3"))
    match.take_back()
    assert seconds_left(match) == [6, 10]


@both_games
def test_a_bot_is_told_its_clock_and_never_loses_by_it(game):
    match, _ = new_match(game, {2: (bot := Scripted(TURNS[game][1]))}, clock="10s")
    take_turns(match, TURNS[game][:1])
    match.spend(99)
    match.advance()
    assert (bot.clocks[0].seconds, match.position.is_over) == (0, False)


@both_games
def test_undo_and_redo_restore_the_clocks(game):
    match, _ = new_match(game, clock="1m+2s", two_players=True)
    take_turns(match, TURNS[game][:3], seconds=10)
    assert seconds_left(match) == [44, 52]
    match.go_to(match.undo_target())
    match.spend(30)  # Looking back costs nothing.
    assert seconds_left(match) == [52, 52]
    match.go_to(match.redo_target())
    assert seconds_left(match) == [44, 52]


@both_games
@pytest.mark.parametrize("clock", ["1m", "1m+2s", "15s+3x8s"])
def test_clocks_and_names_come_back_from_a_save(game, clock):
    match, _ = new_match(game, clock=clock, two_players=True, name="Zoë", friend="黑 [b]")
    take_turns(match, TURNS[game], seconds=12.5)
    again = Match(game.read(game.write(match.record)))
    assert again.clocks == match.clocks
    assert [seat.name for _, seat in sorted(again.record.seats.items())] == ["Zoë", "黑 [b]"]


def test_sgf_has_the_usual_time_properties():
    match, _ = new_match(GO, clock="10m+3x30s")
    take_turns(match, TURNS[GO][:2], seconds=5)
    written = GO.write(match.record)
    assert all(
        p in written for p in (b"TM[600]", b"OT[3x30 byo-yomi]", b"BL[595.00]", b"WL[595.00]")
    )


def test_undoing_a_stone_whose_blast_is_due_does_not_stop_the_clock():
    match, _ = new_match(GO, clock="1m", two_players=True)
    for name in ("A3", "A5", "C3", "C5", "E3", "E5", "G3", "G5", "C2"):
        match.play(Play(at(name, 9)))
    assert match.position.is_mid_turn
    match.go_to(match.undo_target())
    match.spend(10)
    assert seconds_left(match) == [50, 60]


def test_the_bot_counts_for_an_outside_engine_that_is_being_watched():
    worker = SimpleNamespace(submit=(jobs := []).append, collect=lambda: None)
    engine = EnginePlayer(worker, ("decide", "ask_engine"), 1, Random(1), lambda: "gnugo")
    match, _ = new_match(GO, {2: engine}, autoplay=1)
    match.record.sign(2, "GNU Go")
    take_turns(match, [*TURNS[GO][:1], [Play(PASS)], [Play(PASS)]])
    match.advance()
    assert [job.name for job in jobs] == ["decide"]
    jobs[0].answer = Reply(Count(frozenset()))
    match.advance()
    assert (match.position.is_over, match.record.seats[2].name) == (True, "GNU Go")


@both_games
def test_the_clock_runs_again_after_an_undo_but_not_while_looking_back(game):
    match, _ = new_match(game, clock="1m", two_players=True)
    take_turns(match, TURNS[game], seconds=10)
    match.resume_at(match.undo_target())
    match.spend(3)
    assert match.clocks[2].seconds == 47
    match.go_to(match.tree.root)
    match.spend(3)
    assert match.clocks[1].seconds == 60


@both_games
def test_a_review_shows_the_clocks_as_they_stood_and_leaves_the_games_alone(game):
    match, _ = new_match(game, clock="1m", two_players=True)
    take_turns(match, TURNS[game], seconds=10)
    match.spend(5)
    match.begin_review()
    match.look_at(match.undo_target())
    assert [match.shown_clocks[side].seconds for side in (1, 2)] == [40, 50]
    match.end_review()
    assert [match.shown_clocks[side].seconds for side in (1, 2)] == [35, 40]


@pytest.mark.parametrize(
    ("spec", "caption"), [("20s", "20 s"), ("5m+3s", "5 min + 3 s"), ("90s+3x5s", "90 s + 3 x 5 s")]
)
def test_new_game_names_any_clock_in_whole_units(spec, caption):
    assert CLOCK.caption(spec) == caption


def test_taking_a_move_back_in_a_review_leaves_the_game_looking_back():
    match, _ = new_match(KHET, {2: Scripted(TURNS[KHET][1])})
    take_turns(match, TURNS[KHET][:2])
    match.go_to(match.tree.current.parent.parent)
    match.begin_review()
    match.try_out(Move.parse("a5+"))
    match.take_back()
    match.end_review()
    assert not match.is_bots_turn
