import pytest

from engine.app.games import GO, KHET
from engine.go.handicap import RATES
from engine.go.rank_range import Evidence
from engine.go.ranks import PLAYED_RANKS, RANKS, level_of
from engine.go.recent_rank import recent_rank
from engine.go.scale import SCALE
from engine.match.history import Entry
from engine.match.levels import LEVELS


def test_every_rank_and_level_is_on_offer_under_a_name_of_its_own():
    assert {*map(level_of, PLAYED_RANKS), *LEVELS, 1.25, 1.5, 1.75} == set(SCALE.steps)
    for scale in (SCALE, KHET.scale):
        for name in (scale.caption, scale.title):
            assert len(set(map(name, scale.steps))) == len(scale.steps)


def test_captions():
    captions = [SCALE.caption(level) for level in (1, 2, 5.25, 8.25, 10)]
    assert captions == ["beginner 1", "25 kyu", "12 kyu", "1 dan", "full strength"]
    assert KHET.scale.caption(4.25) == "level 4¼"


@pytest.mark.parametrize(
    ("ranks", "color", "stones"), [(1, "black", 0), (4, "black", 4), (-3, "white", 3)]
)
def test_the_large_board_has_a_stone_a_rank_and_no_komi(ranks, color, stones):
    terms = SCALE.even_terms(GO.form.defaults(), ranks / 4)
    assert terms == {"color": color, "handicap": stones, "komi": 0.5}


@pytest.mark.parametrize("size", RATES)
@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_a_head_start_is_worth_the_gap_that_it_was_set_for(size, rules):
    for ranks in range(-36, 37):
        terms = GO.form.changed(GO.form.defaults(), {"size": size, "rules": rules})
        terms |= SCALE.even_terms(terms, ranks / 4)
        assert GO.form.without_mistakes(terms) == terms
        assert SCALE.odds(GO.terms(GO.new_record(terms))) == SCALE.odds(terms)
        if abs(ranks) <= RATES[size].most_stones * RATES[size].ranks_per_stone:
            assert SCALE.odds(terms).head_start * 4 == pytest.approx(ranks, abs=0.6)


def finding(rank, powers="none"):
    evidence = Evidence.of([[-abs(each - rank) / 10 for each in RANKS]] * 30)
    return Entry(5, 1, terms={"powers": powers}), list(evidence)


def test_games_with_blasts_speak_only_while_plain_ones_are_few():
    blasted = [finding(-20, "both")] * 3
    few, enough = (recent_rank(blasted + [finding(-5)] * count) for count in (2, 3))
    assert (few.games, few.has_blasts, enough.games, enough.has_blasts) == (5, True, 3, False)
    assert few.ranks.middle < enough.ranks.middle


@pytest.mark.parametrize("stored", [None, [], "ab", [1, 2, 3, 4, 5, 6, 7]])
def test_evidence_of_another_shape_is_skipped(stored):
    entry, _evidence = sound = finding(-5)
    assert recent_rank([(entry, stored), sound]).games == 1
