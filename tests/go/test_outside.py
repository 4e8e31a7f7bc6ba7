import json
import shlex
import sys
import threading
from dataclasses import replace
from pathlib import Path
from random import Random

import psutil
import pygame
import pytest
from support.go import at, blast_due, diagram, shown
from support.tables import GoSitter

import game
from engine.app import commands
from engine.app.courses import COURSES
from engine.app.games import GO
from engine.core.programs import find_program
from engine.core.settings import PREFERENCES
from engine.core.worker import never_stop
from engine.go.actions import Play, Resume
from engine.go.board import BLACK, PASS, WHITE, point_name, points_of
from engine.go.outside import client, player
from engine.go.position import Position
from engine.go.powers import Blast, Powers
from engine.go.setup import Setup
from engine.match.clock import TimeControl
from engine.match.players import Reply
from engine.match.tree import Resign

START = Position.start(Setup(size=9))
GNU_GO = find_program("gnugo")


class Fake:
    def __init__(self, folder):
        self.script = folder / "an engine.json"

    def command(self, **replies):
        self.script.write_text(json.dumps({"name": ["= Fake\n\n"]} | replies))
        program = Path(__file__).parents[1] / "support" / "fake_engine.py"
        return shlex.join([sys.executable, str(program), str(self.script)])

    @property
    def heard(self):
        return self.script.with_suffix(".log").read_text().splitlines()


@pytest.fixture
def fake(tmp_path):
    yield Fake(tmp_path)
    while player._sessions:
        player._sessions.popitem()[1].close()


def ask(command, moves="", stop=None):
    actions = [Play(at(name, 9)) for name in moves.split()]
    return player.ask_engine(command, START, actions, stop=never_stop() if stop is None else stop)


def test_an_engine_is_told_each_move_once_and_a_pass_by_name(fake):
    command = fake.command(genmove=["= D4\n\n", "= resign\n\n"])
    assert ask(command, "E5") == Reply(Play(at("D4", 9)), name="Fake")
    assert ask(command, "E5 D4 pass").action == Resign(WHITE)
    assert fake.heard[-4:] == ["play b E5", "genmove w", "play b pass", "genmove w"]


def test_chatter_and_the_rest_of_an_earlier_reply_are_ignored(fake):
    thinking = "thinking...\r\n======\r\ninfo move C3 pv C3 pass D4\r\n= e5\r\n\r\n"
    command = fake.command(name=["= Fake\n\n)\n\n"], genmove=[thinking])
    assert ask(command).action == Play(at("E5", 9))


def test_an_undo_starts_the_engine_afresh(fake):
    command = fake.command(genmove=["= D4\n\n", "= C3\n\n"])
    ask(command, "E5")
    ask(command, "E4")
    assert fake.heard[-4:] == ["clear_board", "komi 7.5", "play b E4", "genmove w"]


def test_a_refused_move_is_reported_and_the_position_sent_again(fake):
    command = fake.command(genmove=["= D4\n\n"], **{"play w B4": ["? illegal move\n\n"]})
    reply = ask(command, "E5 B4")
    assert reply.action == Play(at("D4", 9))
    assert 'refuses "play w B4": illegal move' in reply.message
    assert fake.heard[-5:] == ["clear_board", "komi 7.5", "play w B4", "play b E5", "genmove b"]


def test_the_answer_to_a_cancelled_question_is_not_taken_for_the_next(fake):
    command, stop = fake.command(genmove=["= A1\n\n", "slowly = D4\n\n", "= C3\n\n"]), never_stop()
    ask(command)
    threading.Timer(0.2, stop.fill, [1]).start()
    assert ask(command, "E5", stop).action is None
    assert ask(command, "E4").action == Play(at("C3", 9))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("crash", 'Fake has stopped, saying "out of memory".'),
        ("hang", "Fake has not answered for 2 seconds."),
        ("= E5\n\n", "Fake played E5, which is illegal. There is already a stone on that point."),
        ("= T19\n\n", 'Fake answered "T19", which is no move on this board.'),
        ("? no idea\n\n", 'Fake refuses "genmove w": no idea.'),
    ],
)
def test_each_failure_is_named(fake, monkeypatch, reply, message):
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 2 if reply == "hang" else 60)
    assert ask(fake.command(genmove=[reply]), "E5") == Reply(message=message)


@pytest.mark.parametrize("command", ["no-such-engine; touch x", '"unclosed', " "])
@pytest.mark.usefixtures("fake")
def test_a_command_that_does_not_start_says_so(command):
    assert "does not start" in ask(command).message


@pytest.mark.skipif(not GNU_GO, reason="GNU Go is not installed")
@pytest.mark.usefixtures("fake")
def test_gnu_go_keeps_the_same_board_through_blasts():
    command, random = f"{GNU_GO} --mode gtp --level 1 --seed 1", Random(1)
    start = Position.start(
        replace(START.setup, handicap=2, powers=Powers.standard("both", WHITE, 9))
    )
    position, actions, blasts = start, [], 0
    while len(actions) < 46 and position.is_playing:
        if position.is_mid_turn:
            action, blasts = random.choice(position.blasts), blasts + 1
        else:
            action = player.ask_engine(command, start, actions, stop=never_stop()).action
        if isinstance(action, Resign):
            break
        position, actions = position.after(action), [*actions, action]
        for color, word in ((BLACK, "black"), (WHITE, "white")) * isinstance(action, Play):
            theirs = player._sessions[command, "chinese", True]._client.ask(
                f"list_stones {word}", never_stop()
            )
            assert theirs.split() == [point_name(p, 9) for p in points_of(position.cells, color)]
    assert blasts >= 4


def test_an_engine_that_reports_progress_is_waited_for(fake, monkeypatch):
    command = fake.command(genmove=["= A1\n\n", "tuning = D4\n\n"])
    ask(command)
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 1)
    assert ask(command, "E5").action == Play(at("D4", 9))


def knowing(fake, *commands, **replies):
    known = {f"known_command {command}": ["= true\n\n"] for command in commands}
    return fake.command(genmove=["= pass\n\n"] * 2, **known, **replies)


def told(fake, command, start, actions=()):
    assert player.ask_engine(command, start, actions, stop=never_stop()).action == Play(PASS)
    return fake.heard


def test_katago_is_told_the_rules_and_gets_the_handicap_allowance_once(fake):
    start = Position.start(Setup(9, 0.5, 2))
    heard = told(fake, knowing(fake, "kata-set-rules", "kgs-rules"), start)
    rules = json.loads(heard[2].removeprefix("kata-set-rules "))
    assert (rules["scoring"], rules["ko"], rules["whiteHandicapBonus"]) == (
        "AREA",
        "POSITIONAL",
        "0",
    )
    assert heard[-3:] == ["komi 2.5", "set_position b G7 b C3", "genmove w"]


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_kgs_rules_are_told_where_katagos_are_refused(fake, rules):
    command = knowing(fake, "kata-set-rules", "kgs-rules", **{"kata-set-rules": ["? no\n\n"]})
    heard = told(fake, command, Position.start(Setup(9, 0.5, 2, rules)))
    assert f"kgs-rules {rules}" in heard
    assert heard[-3:] == ["komi 0.5", "set_free_handicap G7 C3", "genmove w"]


@pytest.mark.parametrize(
    ("known", "rules", "komi"),
    [
        ("kata-set-rules", "japanese", 8.5),
        ("kgs-rules", "japanese", 8.5),
        ("kgs-rules", "chinese", 7.5),
        ("nothing", "japanese", 9.5),  # By area, Black's extra stone would count.
    ],
)
def test_the_prisoners_of_a_blast_go_into_the_komi(fake, known, rules, komi):
    start = blast_due("X . . . X\n. . . . .\n. . X . .\n. . . . .\nO . . . .")
    start = replace(start, setup=replace(start.setup, rules=rules))
    assert f"komi {komi}" in told(fake, knowing(fake, known), start, [Blast(at("C3", 5))])


def test_a_game_under_other_rules_tells_them_again(fake):
    command = knowing(fake, "kgs-rules")
    told(fake, command, START)
    assert "kgs-rules japanese" in told(fake, command, Position.start(Setup(9, rules="japanese")))


def test_the_passes_before_play_resumed_do_not_end_the_engines_game(fake):
    actions = [Play(at("E5", 9)), Play(PASS), Play(PASS), Resume()]
    assert told(fake, knowing(fake), START, actions)[-2:] == ["play b E5", "genmove w"]


@pytest.mark.skipif(not GNU_GO, reason="GNU Go is not installed")
@pytest.mark.parametrize("rules", ["chinese", "japanese"])
@pytest.mark.usefixtures("fake")
def test_gnu_go_counts_as_the_table_does(rules):
    command = f"{GNU_GO} --mode gtp --level 1"
    start = diagram(". X . X O . O\nX X X X O O O\n" * 3 + ". X . X O . O", handicap=3, rules=rules)
    start = replace(start, prisoners={BLACK: 5, WHITE: 1})
    assert player.ask_engine(command, start, [], stop=never_stop()).action == Play(PASS)
    theirs = player._sessions[command, rules, True]._client.ask("final_score", never_stop())
    assert (
        float(theirs[1:]) * (1 if theirs[0] == "B" else -1) == start.score(frozenset()).black_lead
    )


def test_an_engine_is_given_its_share_of_the_clock(fake):
    clock = TimeControl.parse("1m+3x30s").clock()
    player.ask_engine(fake.command(genmove=["= E5\n\n"]), START, [], clock, stop=never_stop())
    assert fake.heard[-3:] == ["time_settings 0 25 1", "time_left b 25 1", "genmove b"]


def seated(app, command):
    app.settings.change(PREFERENCES, {"engine": command})
    sitter = GoSitter(app)
    sitter.start(two_players=False)
    return sitter


def test_after_a_crash_the_game_is_kept_and_the_cat_takes_over(app, fake):
    sitter = seated(app, fake.command(genmove=["= D4\n\n", "crash"]))
    sitter.play("E5")
    sitter.let_cat_play()
    assert sitter.board.sides.name(WHITE) == "Fake"
    sitter.play("C7")
    sitter.wait_until(lambda: 'memory". The game is kept.' in sitter.prompt())
    sitter.keys(pygame.K_o)
    sitter.let_cat_play()
    assert "".join(shown(sitter.position)).count("O") == 2
    assert sitter.board.sides.name(WHITE) == "OmegaGo"


def test_an_engine_that_takes_the_cats_name_is_still_an_engine(app, fake):
    sitter = seated(app, fake.command(name=["= OmegaGo\n\n"], genmove=["= resign\n\n"]))
    sitter.play("E5")
    sitter.let_cat_play()
    assert sitter.position.winner == BLACK
    assert not app.progress.has_trophy("go", 2)
    assert GO.read(GO.write(sitter.table.match.record)).seats[WHITE].is_engine


def test_two_passes_lead_to_the_count_and_no_third_move(app, fake):
    sitter = seated(app, fake.command(genmove=["= PASS\n\n"]))
    sitter.keys(pygame.K_p)
    sitter.wait_until(lambda: sitter.board.selection.dead is not None)
    assert sitter.table.match.tree.actions() == [Play(PASS)] * 2
    assert fake.heard.count("genmove w") == 1


def test_a_hung_engine_does_not_outlive_the_window(app, fake):
    sitter = seated(app, fake.command(genmove=["hang"]))
    sitter.play("E5")
    sitter.wait_until(
        lambda: fake.script.with_suffix(".log").exists() and "genmove w" in fake.heard
    )
    sitter.scene.update(11)
    assert "still thinking" in sitter.prompt()
    engine = psutil.Process(int(fake.script.with_suffix(".pid").read_text()))
    app.worker.close()
    assert psutil.wait_procs([engine], 1)[0] or engine.status() == psutil.STATUS_ZOMBIE


def test_a_command_typed_in_settings_is_kept_out_of_records(app):
    sitter = seated(app, "")
    app.open_settings()
    sitter.push("Games")
    sitter.keys(*[pygame.K_UP] * 3, pygame.K_RETURN)
    sitter.push("Your own…")
    sitter.send(pygame.TEXTINPUT, text="katago gtp -config my.cfg")
    sitter.keys(pygame.K_RETURN)
    assert app.settings[PREFERENCES]["engine"] == "katago gtp -config my.cfg"
    sitter.start(two_players=False)
    assert b"config" not in GO.write(sitter.table.match.record)


def test_lessons_and_the_gentle_game_are_the_cats(app):
    sitter, course = seated(app, "katago"), COURSES[GO]
    app.learning.teach(course, course.lessons[0])
    assert sitter.board.sides.name(WHITE) == "OmegaGo"
    app.learning.play_gently(course)
    assert sitter.board.scoreboard().cards[0].note == "beginner 1"


@pytest.mark.parametrize(("flags", "name"), [([], "OmegaGo"), (["--engine", "fake"], "Fake")])
def test_the_cats_own_game_stays_so_after_a_restart_unless_an_engine_is_named(
    app, fake, tmp_path, monkeypatch, flags, name
):
    command = fake.command(genmove=["= D4\n\n"])
    sitter = seated(app, command)
    app.start(GO, {}, allows_engine=False)
    sitter.play("E5")
    app.matches.clear()
    (path,) = tmp_path.rglob("*.sgf")
    words = [command if word == "fake" else word for word in flags]
    monkeypatch.setattr(sys, "argv", ["game.py", "go", str(path), *words])
    commands._first_scene(app, game.parse_arguments())
    sitter.let_cat_play()
    assert sitter.board.sides.name(WHITE) == name
