from random import Random

import pygame
import pytest

from engine.app.games import GAMES
from engine.match.saves import saved_games

KEYS = [getattr(pygame, f"K_{name}") for name in [*"abcdefghilnopqrtuxy", "SPACE", "TAB", "ESCAPE"]]
KEYS += [pygame.K_RETURN, pygame.K_UP, pygame.K_LEFT, pygame.K_DOWN, pygame.K_RIGHT] * 3
KEYS += [pygame.K_BACKSPACE, pygame.K_COMMA, pygame.K_PERIOD, pygame.K_MINUS, pygame.K_EQUALS]


def gesture(random):
    """A key stroke, a click or a drag, as events."""
    if random.random() < 0.4:
        key = {
            "key": random.choice(KEYS),
            "scancode": random.choice([0, 0, 0, pygame.KSCAN_W]),
            "mod": 0,
        }
        return [pygame.Event(pygame.KEYDOWN, key), pygame.Event(pygame.KEYUP, key)]
    start = (round(random.gauss(400, 130)), round(random.gauss(380, 90)))
    shift = random.choice([(0, 0), (0, 0), (random.randint(-60, 60), random.randint(-50, 50))])
    end, button = (start[0] + shift[0], start[1] + shift[1]), random.choice([1, 1, 1, 2, 3])
    return [
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button),
        pygame.Event(pygame.MOUSEMOTION, pos=end, rel=shift, buttons=(1, 0, 0)),
        pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_random_input_crashes_nothing_and_every_save_reads_back(app, tmp_path, monkeypatch, seed):
    random, stage, games = Random(seed), app.stage, list(GAMES.values())
    monkeypatch.setattr(stage.renderer, "draw", lambda frame, is_exposed: False)
    monkeypatch.setattr(app._files, "_folder", tmp_path)
    for _ in range(8):
        game = random.choice(games)
        app.start(
            game, {option.name: random.choice(option.choices) for option in game.form.options}
        )
        for _ in range(60):
            events = gesture(random)
            if random.random() < 0.1:  # A key in the middle of a drag.
                events[1:1] = gesture(random)
            for event in events:
                stage.step([event], random.choice([0, 0.02, 0.3, 3]))
            stage.modal = None
    saves = [
        (game, path) for game in games for path in saved_games(tmp_path / "games", [game.suffix])
    ]
    assert saves
    for game, path in saves:
        assert game.write(game.read(path.read_bytes())) == path.read_bytes()
