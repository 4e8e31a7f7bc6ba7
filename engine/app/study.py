"""The job that looks over the player's moves in a finished game."""

import pkgutil

from engine.app.games import GAMES
from engine.core.options import Values
from engine.core.worker import Stop
from engine.match.analysis import Assessment, Effort
from engine.match.errors import UnreadableRecord
from engine.match.losses import losses_by_phase


def study(name: str, content: bytes, *, stop: Stop) -> Values:
    """Return the `losses` by phase and, in a game that has ranks, the `evidence` of one."""
    game = GAMES[name]
    try:
        record = game.read(content)
    except UnreadableRecord:
        return {}
    line = record.tree.last().line()
    start, actions = line[0].position, [node.action for node in line[1:]]

    def assess(depths: list[int]) -> list[Assessment]:
        job = pkgutil.resolve_name(game.analysis.assess)
        return job(start, actions, depths, Effort.GLANCE, stop=stop)

    phases = game.analysis.phase_starts(start)
    found: Values = {
        "losses": losses_by_phase(line, record.near, assess, phases, game.analysis.worst_loss)
    }
    if game.rank_job:
        evidence = pkgutil.resolve_name(game.rank_job)(start, actions, stop=stop)
        found["evidence"] = list(evidence[record.near])
    return found
