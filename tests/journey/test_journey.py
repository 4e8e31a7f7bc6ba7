"""The journey with no window."""

import math
from collections import deque
from functools import partial
from random import Random

import pytest
from support.go import at

from engine.app.courses import COURSES, ReportCard
from engine.app.games import GO, KHET
from engine.app.journey import quests
from engine.app.journey.court import Step, beyond
from engine.app.journey.court_physics import CourtPhysics
from engine.app.journey.court_puzzles import ENTRANCE, PuzzleMaker, solve
from engine.app.journey.journey import MET, REWARDED, Journey, Stage, round_quest
from engine.app.journey.tasks import directions
from engine.app.ratings import HISTORY
from engine.core.disk import Disk
from engine.core.settings import Settings
from engine.go.actions import Count, Play
from engine.go.ai.capture import choose_move
from engine.go.board import PASS
from engine.match.characters import HOST, NEIGHBOURS, ChallengeKind
from engine.match.history import Entry, History
from engine.match.match import Match
from engine.match.tree import Resign
from engine.planet.walking import Walker
from engine.planet.world import generate

CLOVER = NEIGHBOURS[0]


class Traveller:
    """A player of some true level, who does whatever the journal says is next."""

    def __init__(self, folder, seed, level=1.0):
        self.seed, self.level, self.random = seed, level, Random(seed)
        disk = Disk(pytest.fail)
        self.reopened = partial(Journey, folder / "journey.json", disk)
        self.journey, results = self.reopened(), Settings(folder / "ratings.json", [HISTORY], disk)
        self.histories = {g: History(results, HISTORY, g.form, g.scale) for g in (GO, KHET)}
        self.card = ReportCard(folder / "learning.json", disk, lambda g: self.histories[g].rating)
        self.games = 0

    def match(self, game, record):
        match = Match(game.read(game.write(record)))  # As if it were resumed another day.
        match.listeners.append(partial(self.journey.hear, match.record))
        return match

    def play(self, game, record):
        """Settle a game by the odds between the two levels."""
        level, self.games = record.seats[record.far].level, self.games + 1
        gap = game.scale.worth(level) - game.scale.worth(self.level)
        is_won = self.random.random() < 1 / (1 + 10 ** (0.6 * gap))
        self.match(game, record).concede(Resign(record.far if is_won else record.near))
        self.histories[game].add(Entry(level, float(is_won), terms=game.terms(record)))

    def play_capture_go(self, record):
        """Follow the hints."""
        match = self.match(GO, record)
        while match.position.is_playing:
            level = record.seats[match.position.turn].level or 10
            match.play(Play(choose_move(match.position, level, self.random)))

    def push_mirrors(self, difficulty):
        """Carry out the solver's steps on foot."""
        site = self.world.start
        dog = Walker(self.world.terrain, self.world.obstacles, site.place, *[site.heading] * 2)
        physics = CourtPhysics(self.world, dog, PuzzleMaker(self.seed, difficulty).finish())
        physics.put_dog(ENTRANCE)
        for step in solve(physics.court):
            mirror = physics.court.mirrors[step.mirror].square
            ways = range(4) if step.way is None else [step.way]
            for square in route(physics, {beyond(mirror, way, -1) for way in ways}):
                assert trot(physics, square) is None
            made = trot(physics, mirror) or Step(physics.within_reach)
            assert made == step or (step.way is None and made.mirror == step.mirror)
            physics.court = physics.court.after(step)
        return physics.court.is_solved

    def take_on(self, host):
        number, kind = self.journey.next_round(host), host.challenge.kind
        game = GO if kind is ChallengeKind.CAPTURE else self.random.choice((GO, KHET))
        if kind is ChallengeKind.MIRRORS:
            assert self.push_mirrors(host.challenge.rounds[number - 1])
        elif kind is ChallengeKind.RIDDLES:
            riddle = quests.riddle(host, number, self.card.results(COURSES[GO]))
            assert (riddle.kind, self.card.has_done(riddle)) == ("Life and death", False)
            self.card.tick(riddle)
        else:
            record = quests.challenge_game(host, number, game, self.histories[game], {})
            return (
                self.play_capture_go(record)
                if kind is ChallengeKind.CAPTURE
                else self.play(game, record)
            )
        return self.journey.note(host, round_quest(number))

    def go_to_the_end(self):
        self.world = generate(self.seed)
        if self.seed % 2:  # The others trot off without hearing the opening.
            self.journey.note(HOST, MET)
        while host := self.journey.next_animal:
            assert self.games < 60
            match self.journey.stage(host):
                case Stage.MEETING:
                    self.journey.note(host, MET)
                case Stage.CHALLENGE:
                    self.take_on(host)
                case Stage.MATCH:
                    game = self.random.choice((GO, KHET))
                    self.play(game, quests.star_game(host, game, self.histories[game], 1, {}))
                case Stage.REWARD:
                    self.journey.note(host, REWARDED)


def route(physics, goals):
    routes, reach = deque([[physics.square]]), physics.court.reach(physics.square)
    while (found := routes.popleft())[-1] not in goals:
        onward = {beyond(found[-1], way) for way in range(4)} & reach
        routes += [[*found, square] for square in onward]
        reach -= onward
    return found


def trot(physics, square):
    """Head for a square, and return the push that this comes to, if any."""
    for _ in range(14):
        x, y = physics.spot_of(physics.dog.place)
        if math.dist((x, y), square) < 0.15:
            break
        physics.dog.ahead = physics.ahead
        physics.dog.update(0.08, square[0] - x, square[1] - y)
        if push := physics.update(0.08):
            return push
    return None


@pytest.mark.parametrize("seed", range(10))
def test_a_player_of_any_level_reaches_the_end_on_any_planet(seed, tmp_path):
    traveller = Traveller(tmp_path, 7919 * seed, level=1 + seed % 5)
    traveller.go_to_the_end()
    journey = traveller.reopened()
    assert (journey.is_lighthouse_lit, journey.lenses, journey.stars) == (True, NEIGHBOURS, 5)


@pytest.mark.parametrize("game", [GO, KHET], ids=["go", "khet"])
def test_one_star_is_the_players_own_level_and_each_further_one_is_harder(game, tmp_path):
    history = Traveller(tmp_path, 0).histories[game]
    for level in game.scale.steps[:-4]:
        history.add(Entry(level))
        one, two, three = quests.levels_for_stars(history)
        assert level == one < two < three


def test_stars_need_the_challenge_first_and_more_than_one_needs_no_help(tmp_path):
    traveller = Traveller(tmp_path, 0)

    def stars_after_winning(stars, *, is_assisted=False):
        record = quests.star_game(CLOVER, KHET, traveller.histories[KHET], stars, {})
        record.is_assisted = is_assisted
        traveller.match(KHET, record).concede(Resign(record.far))
        return traveller.journey.stars

    assert stars_after_winning(3) == 0
    for deed in (MET, *map(round_quest, (1, 2, 3))):
        traveller.journey.note(CLOVER, deed)
    assert stars_after_winning(3, is_assisted=True) == 1
    assert [stars_after_winning(stars) for stars in (3, 2)] == [3, 3]


@pytest.mark.parametrize(
    ("proposed", "marked", "stars"), [("", "C3 G7", 0), ("G7 C3", "G7 C3", 2), ("C3", "C3 G7", 2)]
)
def test_marking_stones_spoils_only_a_win_that_hangs_on_it(proposed, marked, stars, tmp_path):
    traveller = Traveller(tmp_path, 0)
    for deed in (MET, *map(round_quest, (1, 2, 3))):
        traveller.journey.note(CLOVER, deed)
    terms = {"size": 9, "rules": "japanese", "komi": 0.5}
    match = traveller.match(GO, quests.star_game(CLOVER, GO, traveller.histories[GO], 2, terms))
    for point in (at("E5", 9), at("C3", 9), at("E4", 9), at("G7", 9), PASS, PASS):
        match.play(Play(point))
    bots, own = (frozenset(at(name, 9) for name in each.split()) for each in (proposed, marked))
    match.play(Count(own, proposed=bots))
    assert (match.position.winner, traveller.journey.stars) == (match.record.challenger, stars)


def test_a_lens_comes_with_directions_only_while_they_are_true(tmp_path):
    journey, (sage, *others) = Traveller(tmp_path, 1).journey, NEIGHBOURS[1:]
    assert "visit Sage" in directions(journey, CLOVER)[0]
    journey.note(sage, MET)
    assert not directions(journey, CLOVER)
    for each in (sage, *others):
        journey.note(each, REWARDED)
    assert "OmegaGo" in directions(journey, CLOVER)[0]
