"""The ways into every scene, since random input alone would seldom find the deeper ones."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random

from engine.app.app import App
from engine.app.courses import COURSES
from engine.app.games import GAMES
from engine.app.journey.journey import MET, STARS, Journey, Stage, round_quest, star_quest
from engine.app.journey.quests import table_of
from engine.match.characters import HOST, NEIGHBOURS, Character, Neighbour
from engine.planet.world import BONES
from engine.ui.key_settings import KeySettings


def entrances(app: App, random: Random, study: Path) -> list[Callable[[], None]]:
    choice = random.choice
    course = choice(list(COURSES.values()))
    day = date(2026, 1, 1) + timedelta(random.randrange(365))
    games = [
        partial(app.start, game, {o.name: choice(o.choices or [""]) for o in game.form.options})
        for game in GAMES.values()
    ]
    return [
        *games,
        app.show_title,
        app.go_for_a_walk,
        partial(app.open, study),
        partial(app.learning.teach, course, choice(course.lessons)),
        partial(app.learning.pose, course, choice(course.puzzles)),
        partial(_talk, app, random),
        partial(_shop, app, random),
        app.open_settings,
        *games,
        partial(app.learning.open_menu, app.show_title),
        partial(app.learning.open_calendar, app.show_title),
        partial(app.learning.pose_daily, course, day),
        partial(_challenge, app, random),
        partial(app.open_rating, course.game),
        lambda: KeySettings(app.loop).open(),
        partial(_talk, app, random),
    ]


def _shop(app: App, random: Random) -> None:
    for number in random.sample(range(BONES), 3):
        app.progress.add_bone(number)
    app.go_for_a_walk()
    app.planet.open_shop()


def _talk(app: App, random: Random) -> None:
    animal = random.choice([*NEIGHBOURS, HOST])
    if random.random() < 0.7:
        _grant_deed(app.journey, animal, random)
    app.quest_games.visit(table_of(animal))


def _grant_deed(journey: Journey, animal: Character, random: Random) -> None:
    """Bring the journey one step on, which a monkey would never earn."""
    if (stage := journey.stage(animal)) is Stage.MEETING:
        journey.note(animal, MET)
    elif stage is Stage.MATCH:
        journey.note(animal, star_quest(random.choice(STARS)))
    elif isinstance(animal, Neighbour) and (number := journey.next_round(animal)):
        journey.note(animal, round_quest(number))


def _challenge(app: App, random: Random) -> None:
    neighbour, game = random.choice(NEIGHBOURS), random.choice(list(GAMES.values()))
    if app.journey.next_round(neighbour):
        app.quest_games.play_round(neighbour, game)
    else:
        app.quest_games.play_for_stars(neighbour, game, {}, random.choice(STARS))
