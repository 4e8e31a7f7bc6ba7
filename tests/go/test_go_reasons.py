"""Each sentence is read back, and its claim is tried on the board's diagram."""

import re
from random import Random

import numpy as np
from support.go import at, blast_due, diagram, shown

from engine.go.actions import Play
from engine.go.board import AREA, BLACK, EMPTY, PASS, WHITE, grid, points_of, row_and_column
from engine.go.position import Position
from engine.go.reasons import reason_for
from engine.go.setup import Setup
from engine.match.analysis import Assessment, Effort
from engine.match.errors import IllegalMove

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def reason(position, action, ownership=None):
    ownership = np.zeros(AREA) if ownership is None else ownership
    return reason_for(position, Assessment(Effort.LOOK, 0, (action,), ownership))


def number_in(sentence):
    word = re.search(r"(\w+) (stone|chain)", sentence)[1]
    return int(word) if word.isdigit() else NUMBERS.index(word)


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
    claims = {
        "captures": lambda: number_in(sentence) == sum(map(len, theirs.keys() - theirs_now.keys())),
        "out of atari": lambda: number_in(sentence) == len(in_atari(ours) - in_atari(ours_now)),
        "chains in atari": lambda: number_in(sentence) == len(cornered),
        "in atari": lambda: [number_in(sentence)] == [len(each) for each in cornered],
        "joins": lambda: len(joined) > 1,
        "from joining": lambda: (
            sum(place in each for each in theirs.values()) > 1 and len(ours_now[chain]) > 1
        ),
        "more liberties": lambda: any(len(ours[c]) < min(3, len(ours_now[chain])) for c in joined),
        "still empty": lambda: is_there and not grid(position.cells, 9)[region].any(),
        "you seem to be ahead": lambda: is_there and lead > 0.25,
        "opponent seems to be ahead": lambda: is_there and lead < -0.25,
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
    assert len(kinds) == 11, sorted(kinds)


def test_three_chains_in_atari_are_not_called_two():
    position = diagram(". . . . .\n. X O X .\n. O . O .\n. X . X .\n. . . . .")
    assert reason(position, Play(at("C3", 5))) == "It puts 3 chains in atari at once."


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
