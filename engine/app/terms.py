"""The terms on which each game was last played."""

from engine.app.games import GAMES, Game
from engine.core.options import Form, Option, Values
from engine.core.settings import PREFERENCES, Settings


def _head_start(game: Game) -> Option:
    def is_terms(value: object) -> bool:
        return isinstance(value, dict) and game.form.without_mistakes(value) == value

    return Option(game.form.name, "", (), {}, check=is_terms)


# A head start from New game suits one opponent on one board, so it is kept apart from the rest.
HEAD_STARTS = Form("head_starts", tuple(map(_head_start, GAMES.values())))


def last_terms(settings: Settings, game: Game) -> Values:
    has_engine = game.engine_job and settings[PREFERENCES]["engine"]
    head_start = {} if has_engine else settings[HEAD_STARTS][game.form.name]
    return game.form.known(settings[game.form] | head_start)


def remember(settings: Settings, game: Game, changes: Values, head_start: Values) -> None:
    """Change the lasting terms, and put `head_start` in the place of the last one."""
    settings.change(game.form, changes)
    settings.change(HEAD_STARTS, {game.form.name: head_start})
