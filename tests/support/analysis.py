"""Games with made-up analysis, so that a test needs no search and knows every figure."""

import numpy as np
from support.go import at

from engine.app.games import GO
from engine.go.actions import Play
from engine.go.ai.analysis_notation import network_identity
from engine.go.board import AREA
from engine.go.table.commentary import GoCommentary
from engine.match.analysis import Assessment, Candidate, Effort

OURS = network_identity(None)
GAME = "(;SZ[9]KM[7]PB[Ann]PW[Bo];B[ee];W[aa];B[ii];W[cc];B[gg])"  # E5 A9 J1 C7 G3
# Black's lead and the best line at each position. A9 loses 9 points, and J1 loses 6.
OPINIONS = (0, "E5 E3"), (0, "E3 G4 C4"), (9, "C3 C7"), (3, "C7 G3"), (3, "G3 G7"), (3, "G7 F7")


def plays(names):
    return tuple(Play(at(name, 9)) for name in names.split())


def opinion(lead, line, effort=Effort.STUDY, network=OURS, others=()):
    ownership = np.zeros(AREA, np.float32)
    return Assessment(
        effort, lead, plays(line), ownership, 0.5 + lead / 40, others, effort, network
    )


def analysed(sgf=GAME, **details):
    """Return the record with nothing left to find, short of reading more deeply."""
    record = GO.read(sgf.encode())
    analysis = GoCommentary(record).analysis()
    for node, (lead, line) in zip(analysis.line, OPINIONS, strict=True):
        others = (Candidate(plays("C5 G4"), 1.5, 0.55, 40),) if node.number == 1 else ()
        analysis.findings.add_assessment(node, opinion(lead, line, others=others, **details))
    analysis.findings.add_ranks(analysis.line[-1], {})
    return record
