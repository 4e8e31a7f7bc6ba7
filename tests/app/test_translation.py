"""In a made-up language with no Latin letters, any that reach the screen have missed gettext."""

import gettext
import re
import string
from functools import cache

import pygame
import pytest
from support.analysis import analysed
from support.tables import DUEL, GoSitter, KhetSitter

from engine.app.courses import COURSES
from engine.app.games import GO, KHET
from engine.app.journey.quests import table_of
from engine.app.puzzle_pages import Browsing
from engine.core import translation
from engine.core.po_files import forms
from engine.go.rank_range import Evidence
from engine.go.ranks import RANKS
from engine.match.characters import NEIGHBOURS
from engine.match.history import Entry
from engine.render import writing
from engine.ui.sheet import Sheet
from tools.translations.texts import gather

LETTERS = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
NAMES = {"Laserpaws", "OmegaGo", "Biscuit", "Player", *(each.name for each in NEIGHBOURS)}
# Points, squares, moves, board sizes, SGF's results, and files.
NOTATION = re.compile(r"\b([A-Ta-j]\d\d?[+-]?)+|\d+ ?x ?\d+|\b[BW]\+\S*|\S*(/|\.sgf|\.khet)\S*")


def made_up(message):
    parts = re.split(r"(\{.*?\}|%\w)", message.replace("%b", "%m"))
    return "".join(part if n % 2 else part.translate(LETTERS) for n, part in enumerate(parts))


@cache
def gathered():
    return {(text.context, forms(text.words)[0]) for text in gather()}


class MadeUp(gettext.NullTranslations):
    """It knows only the texts that a translator would be given, and keys such as "F1"."""

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        is_known = (context, message) in gathered() or re.fullmatch(r"[A-Z]\d*", message)
        return made_up(message) if is_known else message

    def ngettext(self, one, many, count):
        assert (None, one) in gathered()
        return made_up(one if count == 1 else many)


@pytest.fixture
def screen(monkeypatch):
    """Every text that is laid out. None may hold English once the test ends."""
    texts, write, fitted = set(), writing.write, Sheet.fitted

    def note(text, *style, **more):
        texts.add(text)
        return write(text, *style, **more)

    def whole(sheet, words, *room, **more):
        fitted(sheet, words, *room, **more)
        return words

    monkeypatch.setattr(writing, "write", note)
    monkeypatch.setattr(Sheet, "fitted", whole)
    monkeypatch.setattr("engine.match.analysis_plan.DEEPER", ())  # So that the thinking ends.
    monkeypatch.setattr(translation, "catalogue", lambda code: MadeUp())
    monkeypatch.setattr("engine.input.bindings.language", lambda: "made up")  # Keys are cached.
    return texts


def english(texts):
    assert len(texts) > 20
    return {text for text in texts if set(re.findall("[A-Za-z]+", NOTATION.sub("", text))) - NAMES}


@pytest.fixture
def go(screen, app):
    return GoSitter(app)


def look(sitter):
    """Let the thinking end, and see what comes of it."""
    sitter.wait_until(lambda: not sitter.app.worker.is_busy)
    sitter.finish_show()
    sitter.loop.step([], 0)


def peek(sitter, *keys, mod=0):
    for key in keys:
        sitter.keys(key, mod=mod)
        assert sitter.loop.front
        sitter.keys(pygame.K_ESCAPE)


def go_through_a_game(sitter):
    peek(sitter, pygame.K_h, pygame.K_n, pygame.K_r, pygame.K_g, pygame.K_ESCAPE)
    for key in (pygame.K_i, pygame.K_s, pygame.K_u, pygame.K_y):
        sitter.keys(key)
        look(sitter)
    sitter.resign()
    look(sitter)
    peek(sitter, pygame.K_l, mod=pygame.KMOD_CTRL)
    for key in (pygame.K_v, pygame.K_LEFT, pygame.K_j, pygame.K_HOME):
        sitter.keys(key)
        look(sitter)
    peek(sitter, pygame.K_h, pygame.K_k, pygame.K_i)
    sitter.keys(pygame.K_w)
    sitter.loop.step([], 2)


def test_the_title_the_planet_and_their_dialogs(screen, go):
    go.app.show_title()
    go.push(made_up("Settings"))
    go.keys(pygame.K_ESCAPE)
    go.push(made_up("Walk"))
    peek(go, pygame.K_h)
    go.keys(pygame.K_f, pygame.K_ESCAPE)
    go.push(made_up("New planet…"))
    assert english(screen) <= {"GNU Go"}


def test_a_game_of_go(screen, go):
    go.start(two_players=False, clock="1m+3x10s", powers="both")
    go.play("E5")
    go.let_cat_play()
    go.play("E5")
    go_through_a_game(go)
    go.start(rules="japanese")
    go.play("E5 C3")
    for key in (pygame.K_p, pygame.K_p, pygame.K_a):
        go.keys(key)
        look(go)
    assert not english(screen)


def test_a_game_of_khet(screen, go):
    khet = KhetSitter(go.app)
    khet.start("cat: red\nclock: 5m\nmoves: j4j3 g3h3")
    khet.keys(pygame.K_q)
    go_through_a_game(khet)
    khet.start(DUEL)
    for square in ("j3", "j5"):
        khet.keys(pygame.K_BACKSPACE)
        khet.drag(khet.pixel("j4"), khet.pixel(square))
        look(khet)
    khet.keys(pygame.K_SPACE)
    look(khet)
    assert khet.position.is_over
    assert not english(screen)


@pytest.mark.parametrize("game", [GO, KHET], ids=["go", "khet"])
def test_setting_up_and_editing(screen, go, game, monkeypatch):
    monkeypatch.setattr(go.app.worker, "submit", lambda job: None)
    go.app.start(game, {})
    go.keys(pygame.K_n, mod=pygame.KMOD_CTRL)
    peek(go, pygame.K_h, pygame.K_r, pygame.K_g, pygame.K_ESCAPE)
    go.keys(pygame.K_p, pygame.K_2, pygame.K_UP, pygame.K_RETURN, pygame.K_p)
    peek(go, pygame.K_h, pygame.K_i)
    go.push(made_up("Save as a problem…"))
    go.keys(pygame.K_ESCAPE, pygame.K_8, pygame.K_x, pygame.K_UP)
    peek(go, pygame.K_RETURN)
    go.keys(pygame.K_e, mod=pygame.KMOD_CTRL)
    go.keys(pygame.K_DOWN, pygame.K_RETURN)
    assert not english(screen)


def test_learning_from_a_games_mistakes(screen, go, monkeypatch):
    monkeypatch.setattr(go.app.worker, "submit", lambda job: None)
    go.open(GO.write(analysed()).decode().replace("Ann", "Biscuit").replace("Bo", "Player"))
    go.keys(pygame.K_v, pygame.K_j)
    peek(go, pygame.K_i)
    go.play("A9")
    go.keys(pygame.K_u, pygame.K_i)
    for move in ("A9", "E3"):
        go.play(move)
        look(go)
    assert not english(screen)


@pytest.mark.parametrize("game", [GO, KHET], ids=["go", "khet"])
def test_every_lesson_and_each_kind_of_puzzle(screen, go, game, monkeypatch):
    monkeypatch.setattr(go.app.worker, "submit", lambda job: None)  # It would answer in English.
    course, learning = COURSES[game], go.app.learning
    go.app.pick(game)
    go.loop.step([], 0)
    go.keys(pygame.K_ESCAPE, pygame.K_ESCAPE)
    learning.open_menu(go.app.show_title)
    go.push(made_up(game.title))
    for lesson in course.lessons:
        learning.teach(course, lesson)
        screen.add(go.loop.scene.modes.current.exits.farewell)  # It is said once the lesson ends.
        go.keys(pygame.K_i, pygame.K_RETURN, pygame.K_i)
    for each in course.by_kind:
        learning.pose(course, each.puzzles[0], Browsing(within=each))
        go.keys(pygame.K_i, pygame.K_i)
    learning.open_menu()
    go.push(made_up("All kinds"))
    go.push(made_up("Browse by grade"))
    go.push(made_up("Next puzzle"))
    peek(go, pygame.K_h, pygame.K_ESCAPE)
    learning.open_menu()
    for label in ("Daily puzzle", "Earlier", "Today's puzzle"):
        go.push(made_up(label))
    assert not english(screen)


def test_problem_files(screen, go, tmp_path):
    trees = ["(;B[cc];W[dd];B[ee]TE[1])(;B[dd];W[cc];B[ee])", "(;B[cc])(;B[dd])", ""]
    path = tmp_path / "1.sgf"
    path.write_text(
        "".join(f"(;SZ[9]AB[aa]AW[b{c}]{t})" for c, t in zip("abc", trees, strict=True))
    )
    go.app.open(path)
    for move in ("A1", "D6", "C7", "E5", "C7", "A1"):
        go.keys(pygame.K_i)
        go.play(move)
        go.loop.step([], 0)
        go.keys(pygame.K_RETURN)
    go.push(made_up("Next problem"))
    go.push(made_up("All problems"))
    assert not english(screen)


@pytest.mark.parametrize("game", [GO, KHET], ids=["go", "khet"])
def test_the_rating_and_the_scale_of_opponents(screen, go, game):
    go.app.start(game, {})
    go.app.open_rating(game)
    go.push(made_up("Set your strength…"))
    go.keys(pygame.K_RETURN)
    evidence = list(Evidence.of([[-abs(rank) for rank in RANKS]] * 30))
    for level in game.scale.steps[::4]:
        study = {"losses": [[9, 9], [9, 20], [0, 0]], "evidence": evidence}
        go.app.ratings[game].add(Entry(level, level % 2, study=study))
    go.loop.step([], 0)
    go.keys(pygame.K_ESCAPE, pygame.K_n, pygame.K_HOME, *[pygame.K_PAGEUP] * 9)
    go.keys(pygame.K_DOWN, pygame.K_RIGHT)
    assert not english(screen)


DAMAGED = {
    "1.sgf": "?",
    "2.sgf": "(;SZ[9:13])",
    "3.sgf": "(;SZ[9];B[aa];B[bb];W[cc];W[dd](;B[ee])(;B[aa]))",
    "4.sgf": "(;SZ[9];B[aa];W[bb",
    "5.sgf": "(;SZ[99])(;SZ[9];B[aa])",
    "6.khet": "Laserpaws Khet 99",
    "7.khet": "Laserpaws Khet 2\nmoves: a1a2",
    "8.khet": "Laserpaws Khet 2\nmoves: j4j3 ( j4j5",
}


def test_what_is_wrong_with_a_file(screen, go, tmp_path):
    go.start()
    for name, text in DAMAGED.items():
        (path := tmp_path / name).write_text(text)
        go.send(pygame.DROPFILE, file=str(path))
        go.loop.step([], 0)
        while go.loop.front or go.loop.notices.unread:
            go.keys(pygame.K_ESCAPE)
    assert not english(screen)


def test_the_shop_and_the_trophies(screen, go):
    go.app.progress.add_bone(1)
    go.app.go_for_a_walk()
    go.app.planet.open_shop()
    for label in ("Buy", "Take off", "Scarves", "Boards", "Stones", "Beams", "Trophies"):
        go.push(made_up(label))
    assert not english(screen)


def test_the_journey(screen, go):
    app = go.app
    app.go_for_a_walk()
    go.keys(*[pygame.K_RETURN] * 3, pygame.K_TAB, pygame.K_ESCAPE)
    for neighbour in NEIGHBOURS:
        app.quest_games.visit(table_of(neighbour))
        go.keys(pygame.K_e, pygame.K_e, pygame.K_ESCAPE, pygame.K_TAB, pygame.K_ESCAPE)
    app.quest_games.visit(table_of(NEIGHBOURS[2]))
    go.keys(pygame.K_e, pygame.K_i)
    app.quest_games.play_round(NEIGHBOURS[0], GO)
    go.resign()
    go.finish_show()
    go.loop.step([], 0)
    app.journey.note(NEIGHBOURS[0], "stars 1")
    for _visit in ("for the lens", "for more stars"):
        app.quest_games.visit(table_of(NEIGHBOURS[0]))
        go.keys(pygame.K_e, pygame.K_ESCAPE)
    assert not english(screen)
