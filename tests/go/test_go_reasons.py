"""Each sentence is read back, and its claim is tried on the board's diagram."""

import re
from random import Random

import numpy as np
from support.go import at, blast_due, diagram, shown

from engine.go.actions import Play
from engine.go.board import AREA, BLACK, EMPTY, PASS, WHITE, grid, points_of, row_and_column
from engine.go.position import Position
from engine.go.reasons import consequence_of, reason_for
from engine.go.setup import Setup
from engine.match.analysis import Assessment, Effort
from engine.match.errors import IllegalMove


def reason(position, action, ownership=None):
    ownership = np.zeros(AREA) if ownership is None else ownership
    return reason_for(position, Assessment(Effort.LOOK, 0, (action,), ownership)).text


def number_in(sentence):
    word = re.search(r"(\w+) stone", sentence)[1]
    return int(word) if word.isdigit() else 1


def named_in(sentence):
    return [row_and_column(at(name, 9)) for name in re.findall(r"\b[A-J]\d\b", sentence)]


def chains(position, mark):
    """Return each chain of that mark, with its liberties, found without the engine's help."""
    marks = {(r, c): m for r, row in enumerate(shown(position)) for c, m in enumerate(row)}

    def beside(places):
        return {p for r, c in places for p in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}

    groups = []
    for place in (place for place in marks if marks[place] == mark):
        near = [group for group in groups if group & beside([place])]
        groups = [g for g in groups if g not in near] + [frozenset({place}.union(*near))]
    return {group: {p for p in beside(group) if marks.get(p) == "."} for group in groups}


def in_atari(found):
    return {stone for chain, liberties in found.items() if len(liberties) == 1 for stone in chain}


def region_in(sentence):
    """Return the rows and the columns of a 9x9 board that the sentence names."""
    return tuple(
        slice(0, 3) if low in sentence else slice(6, 9) if high in sentence else slice(3, 6)
        for low, high in (("top", "bottom"), ("left", "right"))
    )


def check(position, point, ownership):
    """Fail unless the reason is true, and return its pattern."""
    after, place = position.play(point), row_and_column(point)
    sentence, (us, them) = reason(position, Play(point), ownership), ("XO", "OX")[position.turn - 1]
    ours, theirs, ours_now, theirs_now = (
        chains(p, m) for p in (position, after) for m in (us, them)
    )
    chain = next(chain for chain in ours_now if place in chain)
    joined = [old for old in ours if old < chain]
    cornered = [c for c in theirs_now if len(theirs_now[c]) == 1 and len(theirs[c]) > 1]
    region = region_in(sentence)
    is_there = all(part.start <= line < part.stop for part, line in zip(region, place, strict=True))
    lead = grid(ownership, 9)[region].mean() * (1 if us == "X" else -1)
    named, captured = named_in(sentence), set().union(*(theirs.keys() - theirs_now.keys()))
    rescued = in_atari(ours) - in_atari(ours_now)

    def are_two_of(found):
        return len({each for each in found for stone in named if stone in each}) == 2

    def is_one_of(stones):
        return named[0] in stones and number_in(sentence) == len(stones)

    def names_side(color):
        return ("Black", "White")[color - 1] in sentence

    def is_in_doubt(found):
        (stones,) = filter(is_one_of, found)
        return abs(np.mean([grid(ownership, 9)[stone] for stone in stones])) < 0.4

    short = {stone for old in joined if len(ours[old]) == 2 for stone in old}
    claims = {
        "captures": lambda: is_one_of(captured),
        "out of atari": lambda: is_one_of(rescued),
        "in atari at once": lambda: are_two_of(cornered),
        "in atari": lambda: len(cornered) == 1 and is_one_of(cornered[0]),
        "joins": lambda: are_two_of(joined),
        "from joining": lambda: (
            are_two_of(c for c in theirs if place in theirs[c]) and len(ours_now[chain]) > 1
        ),
        "more liberties": lambda: is_one_of(short) and len(ours_now[chain]) > 2,
        "attacks": lambda: is_in_doubt(theirs),
        "helps": lambda: is_in_doubt(ours),
        "still empty": lambda: is_there and not grid(position.cells, 9)[region].any(),
        "adds to": lambda: is_there and lead > 0.25 and names_side(position.turn),
        "contests": lambda: is_there and lead < -0.25 and names_side(after.turn),
        "neither side": lambda: is_there and abs(lead) < 0.35,
    }
    pattern = next(pattern for pattern in claims if pattern in sentence)
    assert claims[pattern](), (sentence, place, shown(position))
    return pattern


def test_every_kind_of_reason_is_true_in_random_games():
    random, noise, kinds = Random(1), np.random.default_rng(1), set()
    for _ in range(5):
        position = Position.start(Setup(size=9))
        for _ in range(90):
            point = random.choice(points_of(position.cells, EMPTY))
            try:
                kinds.add(check(position, point, noise.uniform(-1, 1, AREA) ** 3 * 3))
            except IllegalMove:
                continue
            position = position.play(point)
    assert len(kinds) == 13, sorted(kinds)


def test_every_chain_that_is_put_in_atari_is_marked():
    position = diagram(". . . . .\n. X O X .\n. O . O .\n. X . X .\n. . . . .")
    markup = reason_for(position, Assessment(Effort.LOOK, 0, (Play(at("C3", 5)),))).markup
    assert {marker.place for marker in markup} == {"C4", "B3", "D3"}


def test_the_stones_that_live_or_die_by_a_move_are_named():
    position = diagram(". . . . .\n. . . . .\nO O O O .\nX X X O .\n. . . . .")
    lives, dies = np.zeros((2, AREA))
    stones = [at(name, 5) for name in ("A2", "B2", "C2")]
    lives[stones], dies[stones] = 0.8, -0.8
    good = Assessment(Effort.STUDY, 0, (Play(at("B1", 5)),), lives, ownership_after_pass=dies)
    assert reason_for(position, good).text.startswith("It seems to save the 3 stones at A2")
    text, markup = consequence_of(position, PASS, good, Assessment(Effort.LOOK, 0, (), dies))
    assert (text, len(markup)) == ("Black's 3 stones at A2 then seem to die.", 3)
    assert not consequence_of(position, PASS, good, good)


def test_stones_far_from_the_better_move_are_not_given_as_its_reason():
    position = diagram(". . . . .\n. . . . .\n. . . . .\n. . . . .\nO O . . .")
    dies, lives = np.zeros((2, AREA))
    stones = [at(name, 5) for name in ("A1", "B1")]
    dies[stones], lives[stones] = 0.8, -0.8
    after = Assessment(Effort.LOOK, 0, (), lives)
    near, far = (Assessment(Effort.LOOK, 0, (Play(at(n, 5)),), dies) for n in ("C1", "E5"))
    assert consequence_of(position, at("B2", 5), near, after).text.startswith("White's 2 stones")
    assert not consequence_of(position, at("B2", 5), far, after)


def test_a_pass_claims_no_closed_borders():
    assert reason(diagram("X . O\n. . .\n. . ."), Play(PASS)) == "No move seems to gain anything."


def test_a_blast_counts_the_stones_that_it_captures():
    random, capturing = Random(1), 0
    while capturing < 5:
        picture = "\n".join("".join(random.choices(".XO", k=5)) for _ in range(5))
        position = blast_due(picture, random.choice([BLACK, WHITE]), laser=False)
        for blast in position.blasts[:4]:
            them = "OX"[position.turn - 1]
            before, after = (
                "".join(shown(p)).count(them) for p in (position, position.blast(blast))
            )
            sentence = reason(position, blast)
            assert before - after - 1 == (number_in(sentence) if "captures" in sentence else 0)
            capturing += "captures" in sentence
