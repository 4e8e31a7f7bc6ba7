"""Visits the main screens at 800x600, with no time passing and nobody thinking."""

from collections.abc import Callable, Iterator
from unittest import mock

import pygame

from engine.app.app import App
from engine.app.courses import COURSES, Course
from engine.app.games import GO, KHET, Game
from engine.app.journey.quests import table_of
from engine.app.puzzle_pages import Browsing
from engine.core.translation import _
from engine.match.characters import NEIGHBOURS
from engine.ui import legend
from engine.ui.key_settings import KeySettings
from tools.translations.overflow import Watcher

SIZE = (800, 600)


def press(app: App, *keys: int, mod: int = 0) -> None:
    for key in keys:
        kinds = pygame.KEYDOWN, pygame.KEYUP
        app.loop.step([pygame.Event(kind, key=key, scancode=0, mod=mod) for kind in kinds], 0)


def _peek(app: App, key: int, name: str, mod: int = 0) -> Iterator[str]:
    press(app, key, mod=mod)
    yield name
    for page in range(1, len(legend.pages(getattr(app.loop.front, "keys", ())))):
        press(app, pygame.K_PAGEDOWN)
        yield f"{name}, page {page + 1}"
    press(app, pygame.K_ESCAPE)


def _on_the_planet(app: App) -> Iterator[str]:
    app.show_title()
    yield "title"
    app.open_settings()
    yield "settings"
    for tab in ("sound", "games", "access"):
        press(app, pygame.K_PAGEDOWN)
        yield f"{tab} settings"
    KeySettings(app.loop).open()
    yield "keys"
    press(app, pygame.K_RETURN)
    yield "keys of a walk"
    app.go_for_a_walk()
    yield "story"
    press(app, *[pygame.K_RETURN] * 3)
    yield from _peek(app, pygame.K_h, "walk help")
    yield from _peek(app, pygame.K_TAB, "journal")
    for shelf in ("hat", "trophies"):
        app.planet.open_shop(shelf)
        yield f"shop {shelf}"
    app.quest_games.visit(table_of(NEIGHBOURS[0]))
    yield "neighbour"
    app.learning.open_calendar(app.show_title)
    yield "daily puzzle"


def push(app: App, label: str) -> None:
    app.loop.step([], 0)
    next(each for each, _area in app.loop.interface.buttons() if each.label == label).action()


def _in_learn(app: App, course: Course) -> Iterator[str]:
    turns = {_("First lessons…"), _("Further lessons…")}
    push(app, next(b.label for b, _area in app.loop.interface.buttons() if b.label in turns))
    yield "other lessons"
    push(app, max((each.title for each in course.by_kind), key=len))
    yield "set of puzzles"


def _at_the_table(app: App, game: Game) -> Iterator[str]:
    course = COURSES[game]
    app.learning.teach(course, max(course.lessons, key=lambda each: len(_(each.steps[0].say))))
    yield "lesson"
    app.learning.open_menu()
    yield "learn"
    yield from _in_learn(app, course)
    app.learning.pose(course, course.puzzles[-1], Browsing())
    yield "puzzle"
    app.start(game, {})
    yield "game"
    yield from _peek(app, pygame.K_h, "help")
    yield from _peek(app, pygame.K_n, "new game")
    yield from _peek(app, pygame.K_ESCAPE, "menu")
    app.open_rating(game)
    yield "rating"
    played = b"(;SZ[9];B[ee];W[cc])" if game is GO else b"Laserpaws Khet 1\nmoves: j4j3 g3h3"
    app.sit(game, game.read(played))
    press(app, pygame.K_r, pygame.K_RETURN)
    assert app.loop.scene
    app.loop.scene.update(60)
    yield "ending"
    press(app, pygame.K_v)
    yield "review"
    yield from _peek(app, pygame.K_h, "review help")
    press(app, pygame.K_e)
    yield "editor"
    press(app, pygame.K_n, mod=pygame.KMOD_CTRL)
    yield "setting up"
    yield from _peek(app, pygame.K_l, "your games", mod=pygame.KMOD_CTRL)


def _screens(app: App) -> Iterator[str]:
    yield from _on_the_planet(app)
    for game in (GO, KHET):
        yield from (f"{game.title} {name}" for name in _at_the_table(app, game))


def overflows(app: App, on_screen: Callable[[str], None] = lambda name: None) -> list[str]:
    """Return what does not fit, each with the first screen that shows it. The profile is new."""
    watcher, found = Watcher(), dict[str, str]()
    idle = mock.patch.multiple(app.worker, submit=mock.DEFAULT, warm_up=mock.DEFAULT)
    with watcher.watching(), idle, mock.patch.object(app.loop, "_present"):
        for name in _screens(app):
            app.loop.step([], 0)
            for fault in watcher.overflows(app.loop.interface):
                found.setdefault(fault, name)
            on_screen(name)
    return [f"{name}: {fault}" for fault, name in found.items()]
