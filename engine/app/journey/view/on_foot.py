"""The journey during a walk: who says what, where the labels point, and where a talk leads."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import cycle

from engine.app.games import GAMES, GO, KHET, Game
from engine.app.journey.court_puzzles import PuzzleMaker
from engine.app.journey.journey import MET, REWARDED, STARS, Stage
from engine.app.journey.quests import HOME_TABLE, host_of, levels_for_stars, table_of
from engine.app.journey.tasks import directions
from engine.app.journey.view import ending, shots
from engine.app.journey.view.journal import Journal
from engine.app.journey.view.mirror_game import ENTERS_AT, MirrorGame
from engine.app.journey.view.mirrors import Mirrors
from engine.app.journey.view.next_card import next_card
from engine.app.journey.view.quest_games import QuestGames
from engine.app.journey.view.talk import Gift, Line, Opening, Talk
from engine.app.own_strength import ADVICE, rough_levels
from engine.app.side_page import open_beside_dog
from engine.core.memo import Memo
from engine.core.options import Values
from engine.core.settings import PREFERENCES
from engine.core.translation import _, language, ngettext
from engine.go.setup import SIZES
from engine.match.characters import HOST, NEIGHBOURS, ChallengeKind, Character, Neighbour
from engine.planet import sphere
from engine.planet.view.activity import Director, SittingDown
from engine.planet.view.outing import TABLE_REACH, Outing
from engine.planet.view.sky import next_night
from engine.planet.view.waypoints import Waypoint
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button, Panel

DUSK_SPEED = 110
COURT_RANGE, MAKING_RANGE = 14.0, 45.0  # The second is well beyond the horizon.
TALKING_RANGE = 8.0  # A new dog starts within it.
LABEL_HEIGHT = 2.25
GESTURES = ("greet", "ponder", "wink", "happy")


class JourneyOnFoot:
    """The planet's `Story`."""

    def __init__(
        self,
        loop: MainLoop,
        quest_games: QuestGames,
        outing: Outing,
        director: Director,
        pages: Sequence[Button],
        beam_color: Callable[[], str],
    ) -> None:
        self._beam_color = beam_color
        self._pages = pages  # To which the journal leads.
        self._loop, self._quest_games, self._journey = loop, quest_games, quest_games.journey
        self._outing, self._director, self._scenery = outing, director, outing.scenery
        self._world, self._nightfall, self._talks = outing.scenery.world, 0.0, 0
        self._cards, self._waypoints = Memo[Panel](), Memo[list[Waypoint]]()
        self._new_to: set[Game] = set()
        self._keeper = next(
            each for each in NEIGHBOURS if each.challenge.kind is ChallengeKind.MIRRORS
        )
        self._makers = [PuzzleMaker(self._world.seed, n) for n in self._keeper.challenge.rounds]

    @cached_property
    def mirrors(self) -> Mirrors:
        return Mirrors(self._outing, self._journey, self._keeper, self._makers, self._beam_color)

    @cached_property
    def _ring(self) -> list[Item]:
        return ending.ring(self._scenery)

    def arrive(self) -> None:
        self._scenery.is_lighthouse_lit = self._journey.is_lighthouse_lit
        if self._journey.stage(HOST) is Stage.MEETING:
            self._open()

    def update(self, seconds: float) -> float:
        scenery, activity = self._scenery, self._director.activity
        is_dusk = scenery.seconds < self._nightfall
        if is_dusk:
            scenery.seconds = min(scenery.seconds + DUSK_SPEED * seconds, self._nightfall)
        if isinstance(activity, Talk) and not self._director.is_gliding:
            # Made while the player reads, the next table will not hold up the walk there.
            self._outing.hosts.prepare(table_of(self._journey.next_animal or HOST))
        rest = 0.0 if is_dusk else math.inf
        to_court = sphere.distance(self._outing.walker.place, self._world.marks["court"].place)
        if to_court < MAKING_RANGE and (maker := self._next_maker()):
            maker.try_once()
            rest = 0.0
        if to_court > COURT_RANGE:
            return rest
        push, is_moving = self.mirrors.update(seconds)
        if push and isinstance(activity, MirrorGame):
            activity.take(push)
        is_due = self._journey.stage(self._keeper) is Stage.CHALLENGE
        if is_due and not activity and self.mirrors.physics.is_within(ENTERS_AT):
            self._play_mirrors()
        return 0.0 if is_moving else rest

    def _next_maker(self) -> PuzzleMaker | None:
        """Return the maker of the first puzzle that will be shown and is not ready."""
        due = self._journey.next_round(self._keeper) or len(self._makers)
        last = None if self._journey.has(self._keeper, MET) else due
        return next((each for each in self._makers[due - 1 : last] if not each.court), None)

    def items(self, camera: Camera) -> list[Item]:
        court = self._world.marks["court"].place * sphere.RADIUS
        is_seen = (
            court @ camera.placement[:3, 3] > 0.5 * court @ court
            and camera.may_see(court[None], 10)[0]
        )
        is_shining = self._scenery.is_lighthouse_lit and self._scenery.lighting.darkness > 0.5
        has_ring = is_shining and not isinstance(self._director.activity, ending.Lighting)
        return (self.mirrors.items(camera) if is_seen else []) + (self._ring if has_ring else [])

    @cached_property
    def _label_points(self) -> list[tuple[float, ...]]:
        """The point above each table's host."""
        surface = self._world.terrain.surface
        tops = (t.off(0, 1.6).place * (surface(t.place) + LABEL_HEIGHT) for t in self._world.tables)
        return [tuple(top.tolist()) for top in tops]

    def waypoints(self) -> list[Waypoint]:
        wanted = self._journey.next_animal
        return self._waypoints("waypoints", (wanted, language()), self._label_tables, wanted)

    def _label_tables(self, wanted: Character | None) -> list[Waypoint]:
        waypoints = []
        for table, top in enumerate(self._label_points):
            host = host_of(table)
            is_next = host is wanted and table == table_of(host)
            name = host.name if is_next else _(self._outing.venues[table].title) or host.name
            waypoints.append(Waypoint(name, top, host in (HOST, wanted), is_next))
        return sorted(waypoints, key=lambda each: not each.is_next)

    def open_journal(self) -> None:
        journal = Journal(self._journey, self._pages)
        open_beside_dog(journal, self._loop, self._outing, self._director)

    def panels(self) -> list[Panel]:
        activity = self._director.activity
        is_listening = isinstance(activity, Opening) and activity.viewpoint
        key = self._journey.deeds, language()
        return [] if is_listening else [self._cards("next", key, next_card, self._journey)]

    def has_news(self, table: int) -> bool:
        return host_of(table) is not HOST or self._journey.stage(HOST) in (
            Stage.MATCH,
            Stage.REWARD,
        )

    # Talking.

    def _lines(self, table: int, texts: Sequence[str]) -> list[Line]:
        view = shots.of_host(self._outing, table)
        return [Line(table, text, view, act) for text, act in zip(texts, cycle(GESTURES))]

    def _talk(self, lines: Sequence[Line], then: Callable[[], None] | None = None) -> Talk:
        talk = Talk(self._outing, self._director, self._loop.speaker, lines, then)
        talk.begin()
        return talk

    def _open(self) -> None:
        """Tell why the dog is here. One that is far from the cat is called to, where it stands."""
        first, second, *rest = self._lines(HOME_TABLE, HOST.story["meeting"])
        rest.insert(0, replace(second, cue=partial(self._journey.note, HOST, MET)))
        dog, table = self._outing.walker, self._world.tables[HOME_TABLE]
        if sphere.distance(dog.place, table.place) < TALKING_RANGE:
            wide, near = shots.of_lighthouse(self._outing), shots.of_opening(self._outing)
            lines = [replace(first, viewpoint=wide)]
            lines += [replace(line, viewpoint=near) for line in rest]
            perch = shots.beside_host(self._outing, HOME_TABLE)
        else:
            call = replace(first, text=HOST.story["call"])
            lines, perch = [replace(line, viewpoint=None) for line in (call, *rest)], None
        talk = Opening(self._outing, self._director, self._loop.speaker, lines)
        talk.perch = perch
        talk.begin()

    def _stand_by(self, table: int) -> None:
        """Bring the dog to a table at which it has been playing, from wherever it was left."""
        dog, site = self._outing.walker, self._world.tables[table]
        if sphere.distance(dog.place, site.place) >= TABLE_REACH:
            spot = site.off(180, TABLE_REACH - 1)
            dog.place, dog.heading, dog.ahead = spot.place, spot.heading, spot.heading

    def talk(self, table: int) -> None:
        host, journey = host_of(table), self._journey
        stage, story = journey.stage(host), host.story
        table = HOME_TABLE if host is HOST and stage is Stage.REWARD else table
        self._stand_by(table)
        self._talks += 1
        texts = {
            Stage.MEETING: story["meeting"],
            Stage.CHALLENGE: [story["again"][self._talks % len(story["again"])]],
            Stage.MATCH: story["offer"],
            Stage.REWARD: [*story["reward"], *directions(journey, host)],
            Stage.AFTER: [story["after"][self._talks % len(story["after"])]],
        }[stage]
        lines = self._lines(table, texts)
        if stage is Stage.MEETING:
            lines[-1] = replace(lines[-1], cue=partial(journey.note, host, MET))
        if host is HOST and stage in (Stage.MATCH, Stage.REWARD):
            self._nightfall = next_night(self._scenery.seconds)
        talk = self._reward(host, lines) if stage is Stage.REWARD else self._talk(lines)
        talk.perch = shots.beside_host(self._outing, table)
        if stage in (Stage.MATCH, Stage.AFTER):
            self._offer(talk, table, self._games(talk, table))
        elif isinstance(host, Neighbour) and stage is not Stage.REWARD:
            self._offer(talk, table, self._challenges(talk, host))
            if stage is Stage.MEETING:
                self._loop.speaker.play(f"motif_{host.voice}")

    def _sitting(self, table: int, sit: Callable[[], None]) -> Callable[[], None]:
        return lambda: self._director.begin(SittingDown(self._outing, table, sit))

    def _offer(self, talk: Talk, table: int, answers: list[Button]) -> None:
        if resume := self._quest_games.unfinished(host_of(table)):
            answers.insert(0, Button(_("Carry on"), self._sitting(table, resume)))
        talk.ask(answers)

    def _ask_experience(self, talk: Talk, game: Game, then: Callable[[], None]) -> None:
        """Find out how well an unrated player knows a game, and go on to `then`."""
        if self._quest_games.ratings[game].rating or game in self._new_to:
            then()
            return

        def start_gently() -> None:
            self._new_to.add(game)
            then()

        def claim(level: float) -> None:
            self._quest_games.ratings.claim(game, level)
            then()

        def ask_strength() -> None:
            levels = rough_levels(game).items()
            talk.ask([Button(name, partial(claim, n)) for name, n in levels], _(ADVICE[game]))

        answers = [
            Button(_("No, go gently"), start_gently),
            Button(_("No, teach me"), partial(self._quest_games.teach, game)),
            Button(_("Yes, I have"), ask_strength),
        ]
        talk.ask(answers, _("Have you played {game} before?").format(game=_(game.title)))

    def _challenges(self, talk: Talk, host: Neighbour) -> list[Button]:
        def sitting(game: Game) -> Callable[[], None]:
            return self._sitting(table_of(host), partial(self._quest_games.play_round, host, game))

        def playing(label: str, game: Game) -> Button:
            return Button(label, partial(self._ask_experience, talk, game, sitting(game)))

        return {
            ChallengeKind.CAPTURE: [Button(_("Play Capture Go"), sitting(GO))],
            ChallengeKind.RIDDLES: [playing(_("Hear a riddle"), GO)],
            ChallengeKind.MIRRORS: [Button(_("To the mirrors"), self._go_to_mirrors)],
            ChallengeKind.CLOCK: [playing(_(game.title), game) for game in GAMES.values()],
        }[host.challenge.kind]

    def _games(self, talk: Talk, table: int) -> list[Button]:
        def offer(game: Game, terms: Values) -> None:
            self._ask_experience(talk, game, partial(self._offer_stars, talk, table, game, terms))

        go = _("Go, {size} x {size}")
        boards = [Button(go.format(size=n), partial(offer, GO, {"size": n})) for n in SIZES]
        return [*boards, Button(_(KHET.title), partial(offer, KHET, {}))]

    def _offer_stars(self, talk: Talk, table: int, game: Game, terms: Values) -> None:
        answers, host = [], host_of(table)
        for stars, level in zip(
            STARS, levels_for_stars(self._quest_games.ratings[game]), strict=True
        ):
            label = ngettext("{count} star: {strength}", "{count} stars: {strength}", stars)
            label = label.format(count=stars, strength=game.scale.caption(level))
            play = partial(self._quest_games.play_for_stars, host, game, terms, stars)
            answers.append(Button(label, self._sitting(table, play)))
        talk.ask(answers, _("How hard shall I play? One star is your own level, and is enough."))

    # The mirrors.

    def _go_to_mirrors(self) -> None:
        self.mirrors.enter()
        self._play_mirrors()

    def _play_mirrors(self) -> None:
        finish = partial(self.talk, table_of(self._keeper))
        self._director.begin(
            MirrorGame(self.mirrors, self._journey, self._director, self._loop.speaker, finish)
        )

    # Rewards. A lens is saved at once, but the lamp only once it has been seen lit.

    def _reward(self, host: Character, lines: list[Line]) -> Talk:
        if isinstance(host, Neighbour):
            self._journey.note(host, REWARDED)
            gift = Gift(self._outing, self._director, self._loop.speaker, lines)
            gift.begin()
            self._loop.speaker.play("lens")
            return gift
        return self._talk(lines, self._light)

    def _light(self) -> None:
        self._scenery.seconds = next_night(self._scenery.seconds)
        is_gentle = self._loop.settings[PREFERENCES]["reduced_flashing"]
        self._director.begin(
            ending.Lighting(
                self._outing,
                self._loop.speaker,
                self._applaud,
                self._beam_color(),
                is_gentle=is_gentle,
            )
        )

    def _applaud(self) -> None:
        self._journey.note(HOST, REWARDED)
        tables = [*map(table_of, NEIGHBOURS), HOME_TABLE]
        lines = [self._lines(table, [host_of(table).story["ending"]])[0] for table in tables]
        talk = self._talk([replace(line, gesture="cheer") for line in lines], self._close)
        talk.soundscape, talk.perch = ending.MUSIC, shots.beside_host(self._outing, HOME_TABLE)

    def _close(self) -> None:
        self._outing.hosts.relax()
        leave = partial(self._director.cut_to, None)  # A glide would go through the ring.
        self._director.cut_to(ending.Farewell(self._outing, self._journey.stars, leave))
