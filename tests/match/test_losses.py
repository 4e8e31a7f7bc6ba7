from support.go import at

from engine.app.games import GO
from engine.go.actions import Play
from engine.go.powers import DECLINE
from engine.match.analysis import Assessment, Effort
from engine.match.losses import losses_by_phase, mean_losses


def blacks_losses(powers, worst=30):
    """Return Black's losses in twelve moves, each of which costs its player 2 points."""
    tree = GO.new_record(GO.form.defaults() | {"size": 9, "powers": powers}).tree
    for name in (column + row for column in "ABCDEF" for row in "46"):
        tree.play(Play(at(name, 9)))
        if tree.current.position.is_mid_turn:
            tree.play(DECLINE)
    line = tree.current.line()

    def assess(depths):
        return [Assessment(Effort.GLANCE, -2 * (line[depth].number % 2)) for depth in depths]

    return losses_by_phase(line, 1, assess, (2, 6), worst)


def test_each_move_counts_in_its_phase_and_for_no_more_than_the_worst():
    assert blacks_losses("none") == [[1, 2], [2, 4], [3, 6]]
    assert blacks_losses("none", worst=1) == [[1, 1], [2, 2], [3, 3]]


def test_a_turn_with_a_blast_is_left_out():
    assert blacks_losses("both") == [[1, 2], [2, 4], [2, 4]]


def test_means_are_by_move_and_skip_what_is_damaged():
    games = [[[1, 4], [2, 2], [0, 0]], [[3, 0], [0, 0], [0, 0]], None, [[1]], [[1, "nan"]] * 3]
    assert mean_losses(games) == [1, 1, None]
