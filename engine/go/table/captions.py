"""The words on the Go table's panels."""

from engine.core.scene_cache import scene_cache
from engine.core.translation import N_, _, ngettext, number
from engine.go.board import BLACK, WHITE
from engine.go.position import CaptureWin, Position
from engine.go.scoring import NoPoint, Score
from engine.go.setup import RULE_CAPTIONS, Setup
from engine.table.panels import Fact, Scoreboard
from engine.table.sides import Sides

HELP = N_(
    "Wall in more of the board than your opponent. A chain with no empty point beside it is "
    "captured. When nothing is left to gain, both sides pass and count."
)
POWERS_HELP = N_(
    "With powers on, the panel counts down to each blast. {name}'s laser destroys any one stone. "
    "In a pop, a stone other than the one just played leaps onto an enemy within a third of the "
    "board and takes its place. Either pushes the neighbours away. A pass gives up your blast."
)
CAPTURE_HELP = N_(
    "Take turns to put a stone where two lines cross. A stone breathes through the empty points "
    "next to it along the lines, and stones of one colour that touch share their breath. Fill the "
    "last such point to capture them. With only one left they are in atari.\n"
    "The panel says how many stones win. If both sides pass, whoever has walled in more land wins."
)
PARTS = {
    "territory": N_("Territory"),
    "stones": N_("Stones"),
    "prisoners": N_("Prisoners"),
    "komi": N_("Komi"),
    "handicap": N_("Handicap"),
    "agreed": N_("As agreed"),
}


def rules_in_brief(setup: Setup) -> tuple[str, ...]:
    """Return the help's paragraphs, untranslated, for a game on these terms."""
    if setup.capture_goal:
        return (CAPTURE_HELP,)
    return (HELP,) if setup.powers.mode == "none" else (HELP, POWERS_HELP)


def _status(position: Position, sides: Sides) -> str:
    if not position.is_playing:
        return _("Counting") if position.stage == "count" else _("Game over")
    if not position.blasts:
        return sides.say(position.turn, _("Your turn"), _("{name}'s turn"))
    if position.blasts[0].is_pop:
        return sides.say(position.turn, _("Your pop"), _("{name}'s pop"))
    return sides.say(position.turn, _("Your laser"), _("{name}'s laser"))


def _next_blast(position: Position, color: int, turns: int) -> Fact:
    is_laser = position.setup.powers.is_laser_turn(color, position.turns_taken[color] + turns)
    is_pop = position.blasts[0].is_pop if turns == 0 else not is_laser
    later = ngettext("in {count} turn", "in {count} turns", turns).format(count=turns)
    when = {0: _("now"), 1: _("after next move")}.get(turns, later)
    return Fact(_("Pop") if is_pop else _("Laser"), when, "laser" if turns <= 1 else "text")


def _facts(position: Position, color: int, score: Score | None) -> tuple[Fact, ...]:
    if score:
        parts = [Fact(_(PARTS[name]), number(n)) for name, n in score.parts[color].items()]
        return (*parts, Fact(_("Total"), number(score.total(color)), "accent", is_total=True))
    taken, goal = position.prisoners[color], position.setup.capture_goal
    progress = _("{found} of {total}").format(found=taken, total=goal)
    facts = [Fact(_("Prisoners"), progress if goal and taken <= goal else str(taken))]
    if color == BLACK and position.setup.handicap:
        facts.append(Fact(_("Handicap"), str(position.setup.handicap)))
    if not (position.is_playing and position.setup.powers.turns_of(color)):
        return tuple(facts)
    if (turns := position.turns_to_blast(color)) is None:
        return *facts, Fact(_("Blasts"), _("none left"), "dim")
    return *facts, _next_blast(position, color, turns)


@scene_cache(maxsize=2)
def _score(position: Position, dead: frozenset[int] | None) -> Score | None:
    return None if dead is None else position.score(dead)


def scoreboard(
    position: Position, sides: Sides, dead: frozenset[int] | None, so_far: Score | None = None
) -> Scoreboard:
    """Return the scoreboard. `so_far` stands for the score while it is being counted out."""
    score, setup = so_far or _score(position, dead), position.setup
    active = position.turn if position.is_playing else position.winner
    cards = sides.cards(active, lambda color: _facts(position, color, score))
    terms = _("{rules}, komi {komi:g}").format(rules=_(RULE_CAPTIONS[setup.rules]), komi=setup.komi)
    terms = _("Capture Go") if setup.capture_goal else terms
    progress = _("Move {number}").format(number=sum(position.turns_taken.values()))
    return Scoreboard(_status(position, sides), terms, cards, progress)


def uncounted(position: Position, dead: frozenset[int] | None) -> tuple[NoPoint, ...]:
    """Return the reasons for which points on this board do not count, if it is being counted."""
    score = _score(position, dead)
    return tuple(reason for reason in NoPoint if score and reason in score.uncounted.values())


def standing(position: Position, dead: frozenset[int] | None, sides: Sides) -> str:
    """Return who leads with these stones dead or, once the game is over, who has won."""
    if isinstance(ending := position.ending, CaptureWin):
        return sides.say(ending.winner, _("You win by capture."), _("{name} wins by capture."))
    score = _score(position, dead)
    if not (score and score.black_lead):
        return _("The score is even.")
    sentences = _("You lead by {margin:g}."), _("{name} leads by {margin:g}.")
    if position.is_over:
        sentences = _("You win by {margin:g}."), _("{name} wins by {margin:g}.")
    leader = BLACK if score.black_lead > 0 else WHITE
    return sides.say(leader, *sentences, margin=abs(score.black_lead))
