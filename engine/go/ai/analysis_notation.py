"""How the analysis of Go is spelled in a record."""

from collections.abc import Mapping, Sequence
from functools import cache

from engine.go.actions import Play
from engine.go.ai import network_files
from engine.go.ai.network_files import NetworkFile
from engine.go.board import AREA, BLACK, WHITE, point_named
from engine.go.position import Position
from engine.go.rank_range import Evidence, rank_range
from engine.match.analysis import BUILT_IN, CHECKSUM_SIGN
from engine.match.findings import Ranks, plain_name


@cache
def network_identity(file: NetworkFile | None) -> str:
    """Return the name and checksum under which a network's analysis is kept."""
    if file is None:
        return BUILT_IN + CHECKSUM_SIGN + network_files.checksum_of(network_files.BUILT_IN)
    name = plain_name(network_files.stem_of(file.source))
    return (f"{name}_" if name == BUILT_IN else name) + CHECKSUM_SIGN + file.checksum


def ranks_from(evidence: Mapping[int, Evidence]) -> Ranks:
    return {color: span for color, game in evidence.items() if (span := rank_range([game]))}


class GoNotation:
    ownership_size = AREA

    def identity(self, position: Position) -> bytes:
        setup, prisoners = position.setup, position.prisoners
        terms = f"{setup.komi:g} {setup.rules} {setup.handicap_allowance}"
        state = f"{position.turn} {position.ko} {position.passes} {position.stage}"
        tally = f"{prisoners[BLACK] - prisoners[WHITE]} {position.result}"
        if position.stage == "count" and position.marked is not None:
            tally += f" {sorted(position.marked)}"
        return position.cells.tobytes() + f"{terms} {state} {tally}".encode()

    def spell(self, position: Position, line: Sequence[Play]) -> list[str]:
        return [position.name_of(play.point) for play in line]

    def parse(self, position: Position, words: Sequence[str]) -> tuple[Play, ...]:
        return tuple(Play(point_named(word, position.setup.size)) for word in words)
