import pygame
import pytest
from support.go import at, blast_due, diagram, shown
from support.tables import DUEL, GoSitter, KhetSitter

from engine.app.games import GO
from engine.core.settings import PREFERENCES
from engine.core.worker import never_stop
from engine.go.actions import Play
from engine.go.board import BLACK, WHITE
from engine.go.reasons import reason_for
from engine.khet.ai import assessing
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.match.analysis import Assessment, Effort

# Whoever plays E5 captures, and saves their own stones by it.
RACE = """
    . . . . . . . . .
    . . . . . O . . .
    . . . . . . . O .
    O O O O O O . . .
    X X X X . O . . .
    O O O O O X X . .
    X X X X X . . . .
    . . . . . . X . .
    . . . . . . . . .
"""


@pytest.fixture
def sitter(app):
    return GoSitter(app)


def test_a_hint_names_its_move_and_its_reason_and_costs_the_trophy(sitter):
    sitter.start(diagram(RACE), two_players=False)
    sitter.keys(pygame.K_i)
    sitter.wait_until(lambda: "Hint:" in sitter.prompt())
    assert "Hint: E5. It captures 5 stones at E4." in sitter.prompt()
    assert sitter.table.match.record.is_assisted


def test_a_hint_can_be_a_blast(sitter):
    sitter.start(blast_due(RACE, BLACK, laser=False))
    sitter.keys(pygame.K_i)
    sitter.wait_until(lambda: "Hint:" in sitter.prompt())
    assert "Hint: pop" in sitter.prompt() or "no blast" in sitter.prompt()
    assert any(button.label == "Decline (D)" for button in sitter.scene.panels()[-1].buttons)


def test_the_estimate_says_who_leads_until_the_next_move(sitter):
    sitter.start(two_players=False, komi=-40.0)
    sitter.keys(pygame.K_s)
    sitter.wait_until(lambda: "You lead by" in sitter.prompt())
    sitter.play("E5")
    assert sitter.mode.shading() is None


def test_stones_in_atari_are_marked_unless_that_is_switched_off(sitter):
    sitter.start()
    sitter.play("A1 A2")
    assert "Atari: one stone" in sitter.prompt()
    assert [marker.place for marker in sitter.mode.markup()] == ["A1"]
    sitter.loop.toggle("atari")
    assert not sitter.mode.markup()


def test_the_coach_holds_the_cat_shows_what_would_follow_and_takes_it_back(sitter):
    sitter.app.settings.change(PREFERENCES, {"coach": True})
    sitter.start(start := diagram(RACE), two_players=False)
    sitter.play("J9")
    sitter.wait_until(lambda: "Psst" in sitter.prompt())
    assert "Better: E5. It captures 5 stones at E4." in sitter.prompt()
    sitter.push("Show (W)")
    sitter.finish_show()
    assert shown(sitter.position)[4] == "....OO..."
    sitter.keys(pygame.K_ESCAPE)
    assert len(sitter.table.match.tree.actions()) == 1
    sitter.push("Undo (U)")
    assert sitter.position is start
    sitter.play("E5")
    sitter.let_cat_play()
    assert len(sitter.table.match.tree.actions()) == 2


@pytest.mark.parametrize(("answer", "is_assisted"), [("Play on (A)", False), ("Show (W)", True)])
def test_the_coach_costs_the_trophy_only_if_its_help_is_taken(sitter, answer, is_assisted):
    sitter.app.settings.change(PREFERENCES, {"coach": True})
    sitter.start(diagram(RACE), two_players=False)
    record = sitter.table.match.record
    sitter.play("J9")
    sitter.wait_until(lambda: "Psst" in sitter.prompt())
    sitter.push(answer)
    assert record.is_assisted == is_assisted


def test_the_coach_speaks_even_when_the_blunder_ended_the_game(app):
    app.settings.change(PREFERENCES, {"coach": True})
    sitter = KhetSitter(app)
    sitter.start("cat: red\n" + DUEL)
    for action in (Move.parse("j4j3"), FIRE):
        sitter.mode.take(action)
    sitter.finish_show()
    sitter.wait_until(lambda: "gives up the game" in sitter.prompt())
    sitter.keys(pygame.K_u)
    assert sitter.position.is_playing


def resign_after_ten_moves(sitter):
    for column in "ABCDE":
        for row in "37":
            sitter.table.match.play(Play(at(column + row, sitter.position.setup.size)))
    sitter.finish_show()
    sitter.resign()


def test_a_game_given_up_at_once_says_nothing_of_the_level(sitter):
    sitter.start(two_players=False, level=5)
    sitter.resign()
    assert "rating" not in sitter.prompt()
    assert sitter.app.ratings[GO].entries == []


def test_after_a_loss_an_easier_level_is_offered_and_remembered(sitter):
    sitter.start(two_players=False, level=5, powers="none")
    resign_after_ten_moves(sitter)
    assert "Your rating is 17 kyu." in sitter.prompt()
    sitter.keys(pygame.K_a)  # A second tap on the count's Accept.
    assert sitter.position.is_over
    sitter.keys(pygame.K_f)
    assert (
        sitter.table.match.record.seats[WHITE].level,
        sitter.app.settings[GO.form]["level"],
    ) == (4, 4)


@pytest.mark.parametrize(
    ("picture", "move", "reason"),
    [
        (
            ". . . . .|. . O . .|. O X O .|. . . . .|. . . . .",
            "C2",
            "the stone at C3 out of atari",
        ),
        (". X . . .|X O . . .|. . O X .|. . X . .|. . . . .", "C4", "at B4 and C3 in atari"),
        (
            ". . . . .|. . . . .|. X . X .|. . . . .|. . . . .",
            "C3",
            "joins the stones at B3 and D3",
        ),
        (". . . . .|. . . . .|. O . O .|. . . . .|. . . . .", "C3", "from joining"),
    ],
)
def test_a_reason_is_what_the_move_does(picture, move, reason):
    assessment = Assessment(Effort.STUDY, 0, (Play(at(move, 5)),))
    assert reason in reason_for(diagram(picture.replace("|", "\n")), assessment).text


def test_a_game_counts_toward_the_level_only_once(sitter):
    sitter.start(two_players=False, powers="none")
    resign_after_ten_moves(sitter)
    sitter.keys(pygame.K_v, pygame.K_v, pygame.K_u)
    sitter.resign()
    assert [(each.level, each.points) for each in sitter.app.ratings[GO].entries] == [(2, 0)]


def test_the_coach_sees_a_lost_game_before_the_search_is_compiled(app, monkeypatch):
    monkeypatch.setattr(assessing, "is_precompiled", lambda module: False)
    monkeypatch.setattr(assessing.player, "shared_searcher", pytest.fail)
    (sitter := KhetSitter(app)).start("cat: red\n" + DUEL)
    actions = [Move.parse("j4j3"), FIRE]
    before, after = assessing.advise(
        sitter.position, actions, [0, 2], 48, stop=never_stop(), is_precompiling=True
    )
    assert after.lead == -assessing.WON < before.lead
