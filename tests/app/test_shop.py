import json

import numpy as np
import pygame
import pytest
from support.tables import DUEL, GoSitter, KhetSitter

from engine.actors.dog.hats import HATS
from engine.actors.dog.outfit import EVERYDAY, Outfit
from engine.actors.dog.scarves import SCARVES
from engine.app.games import GO, KHET
from engine.app.journey.journey import MOST_STARS
from engine.app.shop import pictures
from engine.app.shop.belongings import BONES, STARS, WARES, Belongings
from engine.core.disk import Disk
from engine.go.board import BLACK, WHITE
from engine.go.table import stones
from engine.khet.table.carving import BODY
from engine.khet.table.preview import Ring
from engine.match.characters import HOST, NEIGHBOURS
from engine.match.ladder import Ladder
from engine.planet import world
from engine.planet.view.trophies import LadderCard
from engine.render.painting import plane, rgb
from engine.table import fireworks
from engine.table.looks import PLAIN, STOCK, look_of
from engine.ui.snapshot import Snapshot

BY_NAME = {str(ware): ware for ware in WARES}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "shop.json"


def belongings(path, bones=0, stars=0, notify=pytest.fail):
    return Belongings(path, Disk(notify), lambda: {BONES: bones, STARS: stars})


def test_four_planets_and_a_good_journey_buy_everything(path):
    mine = belongings(path, 4 * world.BONES, MOST_STARS - 3)
    for ware in WARES:
        mine.use(ware)
    assert all(map(mine.owns, WARES))
    assert (mine.to_spend(BONES), mine.to_spend(STARS)) == (0, 0)


def test_every_garment_is_for_sale_and_each_shelf_fits_the_page():
    assert (set(STOCK["hat"]), set(STOCK["scarf"])) == (set(HATS), set(SCARVES))
    assert max(map(len, STOCK.values())) <= 6


def test_a_thing_is_paid_for_once_and_only_if_it_can_be(path):
    mine = belongings(path, bones=5, stars=2)
    for name in ("hat/straw_hat", "hat/party_hat", "hat/straw_hat", "hat/crown", "board/jade"):
        mine.use(BY_NAME[name])
    mine.take_off("scarf")
    again = belongings(path, bones=5, stars=2)
    assert (again.to_spend(BONES), again.to_spend(STARS)) == (2, 2)
    assert (again.outfit, again.look) == (Outfit("straw_hat", None), PLAIN)
    assert json.loads(path.read_text())["version"] == 1


def test_two_windows_keep_each_others_purchases_and_nobody_is_in_debt(path):
    first, second = belongings(path, bones=4), belongings(path, bones=4)
    first.use(BY_NAME["board/jade"])
    second.use(BY_NAME["hat/wizard_hat"])
    both = belongings(path, bones=4)
    assert (both.outfit.hat, both.look, both.to_spend(BONES)) == ("wizard_hat", look_of("jade"), 0)


def test_an_unknown_item_loses_nothing_and_stays_in_the_file(path):
    bought = ["hat/fez", 7, {"kite": 1}, "beam/emerald"]
    worn = {"hat": "fez", "scarf": "cape", "board": "nothing", "beam": "emerald", "kite": "red"}
    path.write_text(json.dumps({"version": 1, "shop": {"bought": bought, **worn}}))
    mine = belongings(path, bones=5)
    assert (mine.outfit, mine.look, mine.to_spend(BONES)) == (EVERYDAY, look_of(beam="emerald"), 3)
    mine.use(BY_NAME["stones/pebbles"])
    saved = json.loads(path.read_text())["shop"]
    assert saved == {"bought": [*bought, "stones/pebbles"], "stones": "pebbles", **worn}


def test_a_damaged_file_is_kept_and_only_its_wrong_value_is_reset(path):
    path.write_text(json.dumps({"shop": {"bought": ["hat/crown"], "hat": "crown", "beam": 3}}))
    told = []
    assert belongings(path, notify=told.append).outfit.hat == "crown"
    assert len(told) == len(list(path.parent.glob("shop-damaged-*.json"))) == 1


def contrast(one, other):
    """The ratio of two colours' luminance, as guidelines for legible text define it."""
    dark, pale = sorted(np.power(each, 2.2) @ (0.2126, 0.7152, 0.0722) for each in (one, other))
    return (pale + 0.05) / (dark + 0.05)


def go_contrasts(look):
    face = np.hypot(*plane(128)) < 0.95
    lights = (stones.material(color, look).light.pixels for color in (BLACK, WHITE))
    black, white = (each[face, :3].mean(0) * 2 / 255 for each in lights)
    top = (rgb(look.go.pale) + rgb(look.go.dark)) / 2
    pairs = (black, white), (black, top), (white, top), (rgb(look.go.ink), top)
    return np.array([contrast(*pair) for pair in pairs])


@pytest.mark.parametrize("board", STOCK["board"])
def test_every_board_is_as_readable_as_the_classic_with_any_stones(board):
    for each in STOCK["stones"]:
        assert min(go_contrasts(look_of(board, each)) / go_contrasts(PLAIN)) > 0.85, each
    tile, classic = rgb(look_of(board).khet.tile), rgb(PLAIN.khet.tile)
    for ink in map(rgb, [*BODY.values(), *(ring.value for ring in Ring)]):
        assert contrast(ink, tile) > 0.9 * contrast(ink, classic)


@pytest.mark.parametrize(
    ("won", "goal"),
    [((), "beginner 1"), ((1, 5), "9 kyu"), ((1, 2, 10), "21 kyu"), (range(1, 11), "is yours")],
)
def test_the_next_trophy_is_the_one_above_the_best(won, goal):
    assert goal in Ladder("Go", GO.scale, tuple(won)).goal


@pytest.fixture
def shopper(app):
    app.journey.note(HOST, "met")
    app.journey.note(NEIGHBOURS[0], "stars 2")
    for number in range(11):
        app.progress.add_bone(number)
    app.go_for_a_walk()
    return GoSitter(app)


def test_what_is_bought_shows_on_the_planet_and_at_both_tables(shopper):
    app = shopper.app
    waiting = app.walk.outing.venues[2].scene
    assert waiting().board.layout.look == PLAIN
    shopper.keys(pygame.K_TAB)
    for label in ("Shop", "Buy", "Boards", "Buy", "Stones", "Buy", "Beams", "Buy"):
        shopper.push(label)
    look = look_of("driftwood", "pebbles", "amber")
    assert app.walk.dog_view.outfit == Outfit("party_hat")
    assert waiting().board.layout.look == look
    assert (app.belongings.to_spend(BONES), app.progress.bones, app.journey.stars) == (4, 11, 2)

    shopper.start()
    shopper.play("E5 C3")
    materials = {item.material for item in shopper.scene.frame().still}
    assert {stones.material(color, look) for color in (BLACK, WHITE)} <= materials
    assert not {stones.material(color) for color in (BLACK, WHITE)} & materials
    assert shopper.table.animals.companion.outfit == Outfit("party_hat")

    khet = KhetSitter(app)
    khet.start(f"{DUEL}moves: j4j5")
    khet.finish_show()
    beam = fireworks.beams([(np.zeros(3), np.ones(3))], 1, look.beam).material
    assert beam in {item.material for item in khet.scene.frame().moving}
    assert khet.board.layout.look == look


def test_the_keyboard_reaches_the_wares_and_cannot_overspend(shopper):
    app = shopper.app
    shopper.keys(pygame.K_ESCAPE)
    shopper.push("Shop")
    shopper.keys(pygame.K_DOWN, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RETURN, pygame.K_RIGHT)
    shopper.keys(pygame.K_RETURN)  # The crown, at three stars.
    assert (app.belongings.outfit.hat, app.belongings.to_spend(STARS)) == ("keepers_cap", 1)
    shopper.keys(pygame.K_LEFT, pygame.K_RETURN, pygame.K_ESCAPE)
    assert (app.walk.dog_view.outfit, app.loop.front) == (EVERYDAY, None)


def test_the_trophies_page_has_ten_places_for_each_game(shopper):
    shopper.app.progress.add_trophy("khet", 3)
    shopper.keys(pygame.K_TAB)
    shopper.push("Trophies")
    go, khet = shopper.loop.front.panel().contents
    assert (go.ladder.won, khet.ladder) == ((), Ladder(KHET.title, KHET.scale, (3,)))
    brightest = [picture(2)[..., :3].max() for picture in (*go.pictures, *khet.pictures)]
    assert [bool(each) for each in brightest] == [place == 12 for place in range(20)]


def test_a_ladder_is_shown_at_the_cats_tables_only(shopper):
    walk, shown = shopper.app.walk, []
    for site in shopper.app.scenery.world.tables[:3]:
        walk.walker.place = site.off(0, -4).place
        shown.append([each.ladder.title for each in walk.panels() if isinstance(each, LadderCard)])
    assert shown == [["Go"], ["Khet"], []]


def test_a_picture_leaves_the_window_as_it_was(shopper):
    shopper.loop.picture()  # The first lacks what is slow to load.
    before = pygame.image.tobytes(shopper.loop.picture(), "RGB")
    hat = Snapshot(shopper.loop.renderer, pictures.of_ware, BY_NAME["hat/crown"])(2)
    assert (hat[150, 0, 3], hat[200, 244, 3]) == (0, 255)
    assert pygame.image.tobytes(shopper.loop.picture(), "RGB") == before


def test_someone_who_has_only_played_the_neighbours_is_still_welcomed(shopper):
    app = shopper.app
    app.journey.note(NEIGHBOURS[0], "met")
    app.quest_games.play_round(NEIGHBOURS[0], GO)
    shopper.play("E5")
    app.pick(GO)
    shopper.push("Teach me")
    assert app.learning.card.was_welcomed(GO)


def test_the_mouse_may_move_before_the_shop_has_been_laid_out(app):
    app.go_for_a_walk()
    app.planet.open_shop()
    app.loop.step([pygame.Event(pygame.MOUSEMOTION, pos=(9, 9), rel=(1, 1), buttons=(0, 0, 0))], 0)
    assert "Close" in [button.label for button, _box in app.loop.interface.buttons()]
