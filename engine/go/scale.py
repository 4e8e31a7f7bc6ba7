"""Go's scale of opponents: beginner steps, then ranks, then full strength."""

from engine.core.options import Values
from engine.core.translation import N_, _
from engine.go.handicap import RATES, black_advantage, stones_and_komi
from engine.go.position import FAIR_KOMI
from engine.go.ranks import PLAYED_RANKS, level_of, rank_of
from engine.go.setup import EVEN_KOMI
from engine.match.levels import LEVELS, STEPS, STEPS_PER_LEVEL
from engine.match.scale import Odds, Scale

WEAKEST_RANKED, STRONGEST_RANKED = level_of(PLAYED_RANKS[0]), level_of(PLAYED_RANKS[-1])
BEGINNER_STEP = 8  # Ranks. A first-day player is a long way below 25 kyu.
TOP_STEP = 2.5  # Levels, from the strongest rank to full strength.
FIRST_RELEASE = 1, 1.25, 1.5, 1.75, 3, 4.75, 6.5, 8, 9, 10  # Its levels' equals, on 9x9.


def rank_caption(rank: int) -> str:
    if rank > 0:
        return _("{number} dan").format(number=rank)
    return _("{number} kyu").format(number=1 - rank)


def _stretched(level: float, below: float, above: float) -> float:
    """Return the level with its distance beyond the ranks multiplied by one of these factors."""
    ranked = min(max(level, WEAKEST_RANKED), STRONGEST_RANKED)
    return ranked + (level - ranked) * (below if level < ranked else above)


class GoScale(Scale):
    label = N_("Rank")
    steps = tuple(step for step in STEPS if rank_of(step) <= PLAYED_RANKS[-1] or step in LEVELS)

    def worth(self, level: float) -> float:
        return _stretched(level, BEGINNER_STEP, TOP_STEP)

    def level_at(self, worth: float) -> float:
        return _stretched(worth, 1 / BEGINNER_STEP, 1 / TOP_STEP)

    def from_first_release(self, level: float) -> float:
        return FIRST_RELEASE[int(level) - 1]

    def caption(self, level: float) -> str:
        rank = round(rank_of(level))
        if rank < PLAYED_RANKS[0]:
            return _("beginner {number}").format(number=STEPS.index(level) + 1)
        if level == LEVELS[-1]:
            return _("full strength")
        return rank_caption(rank) if rank in PLAYED_RANKS else super().caption(level)

    def title(self, level: float) -> str:
        rank = round(rank_of(level))
        if rank < PLAYED_RANKS[0]:
            return _("Beginner {number}").format(number=STEPS.index(level) + 1)
        if rank not in PLAYED_RANKS:
            return _("Full strength") if level == LEVELS[-1] else super().title(level)
        title = _("{rank} (level {level:g})") if level in LEVELS else "{rank}"
        return title.format(rank=rank_caption(rank), level=level)

    def tick(self, level: float) -> str:
        if (rank := round(rank_of(level))) in PLAYED_RANKS:
            short = _("{number}d") if rank > 0 else _("{number}k")
            return short.format(number=max(rank, 1 - rank))
        return _("new") if rank < PLAYED_RANKS[0] else _("max")

    def typed(self, number: int) -> float | None:
        """Return the step of that many kyu, if there is one."""
        return level_of(1 - number) if number and 1 - number in PLAYED_RANKS else None

    def odds(self, terms: Values) -> Odds | None:
        if terms["powers"] == "cat":  # What a laser against nothing is worth is not measured.
            return None
        size, even_komi = terms["size"], EVEN_KOMI[terms["rules"]]
        ranks = black_advantage(size, terms["handicap"], terms["komi"], even_komi)
        own = ranks if terms["color"] == "black" else -ranks
        return Odds(RATES[size].elo_per_rank * STEPS_PER_LEVEL, own / STEPS_PER_LEVEL)

    def even_terms(self, terms: Values, gap: float) -> Values:
        ranks, even_komi = round(gap * STEPS_PER_LEVEL), EVEN_KOMI[terms["rules"]]
        if not ranks:
            is_fair = not terms["handicap"] and FAIR_KOMI[0] <= terms["komi"] <= FAIR_KOMI[1]
            return {} if is_fair else {"handicap": 0, "komi": even_komi}
        stones, komi = stones_and_komi(terms["size"], abs(ranks), even_komi)
        return {"color": "black" if ranks > 0 else "white", "handicap": stones, "komi": komi}


SCALE = GoScale()
