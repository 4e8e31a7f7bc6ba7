import pytest

from engine.khet.perft import count_sequences, perft
from engine.khet.pieces import Rules
from engine.khet.position import Position
from tests.khet.boards import after, diagram, random_position, sparse

# Other programs give the same counts for khet1 and khet2: see docs/khet-rules.md.
COUNTS = {
    ("basic", "classic"): [72, 5175, 369230],
    ("basic", "imhotep"): [68, 4638, 313201],
    ("basic", "dynasty"): [65, 4183, 268392],
    ("khet1", "classic"): [79, 6228, 489517],
    ("khet1", "imhotep"): [75, 5635, 420807],
    ("khet1", "dynasty"): [70, 4849, 334458],
    ("khet2", "classic"): [77, 5920, 451859, 34065081],
    ("khet2", "imhotep"): [73, 5343, 387073, 27828428],
    ("khet2", "dynasty"): [70, 4854, 334850, 23091809],
}


@pytest.mark.parametrize(("rules", "setup"), COUNTS)
def test_the_setups_have_the_known_counts(rules, setup):
    position, counts = Position.start(rules, setup), COUNTS[rules, setup]
    assert [perft(position, depth + 1) for depth in range(len(counts))] == counts


def test_a_middle_game_with_a_forbidden_swap_has_the_known_counts():
    position = diagram(
        """
        rXs  .    rPsw .    rAe  .    rK   .  .    .
        .    .    .    rPsw .    .    .    .  rPsw .
        rSnw .    .    .    .    .    .    .  .    sSne
        .    .    .    sPne .    .    rPsw .  .    .
        .    .    sSnw .    sAs  sPnw rSnw .  .    .
        .    .    .    .    .    .    sAw  sK .    .
        .    sPnw .    .    .    .    .    .  .    .
        .    .    .    .    sPne .    .    .  .    sXw
        """,
        "khet2",
    )
    assert [perft(position, depth) for depth in range(4)] == [1, 64, 3437, 220727]


def test_a_finished_game_has_no_sequences():
    assert perft(after(sparse(i7="sPsw"), "i7j7"), 1) == 0


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("seed", range(4))
def test_compiled_rules_count_as_plain_python_does(rules, seed, monkeypatch):
    position = random_position(rules, seed, plies=200)
    fast = perft(position, 2)

    def plain(cells, *rest):
        count = count_sequences(cells, *rest)
        assert (cells == position.cells()).all()
        return count

    monkeypatch.setattr("engine.khet.perft._count", plain)
    assert perft(position, 2) == fast
