from random import Random

import pytest
from support.analysis import GAME, analysed, opinion, plays

from engine.app.games import GO, KHET
from engine.go.table.commentary import GoCommentary
from engine.khet.analysis_notation import with_shots
from engine.khet.pieces import Move
from engine.khet.table.commentary import KhetCommentary
from engine.match.analysis import Assessment, Effort, Habit
from engine.match.analysis_plan import Assess, FindHabits, deepening, tasks
from engine.match.findings import Findings
from engine.table.verdicts import criticism


def analysis_of(record):
    return GoCommentary(record).analysis()


def losses(analysis):
    return [(turn.move.number, turn.loss) for turn in analysis.lessons()]


def left_to_do(analysis):
    return list(tasks(analysis, analysis.line[:1], analysis.lessons(), has_ranks=True))


def test_analysis_survives_a_save_and_none_of_it_is_done_again():
    analysis = analysis_of(GO.read(written := GO.write(analysed())))
    assert losses(analysis) == [(2, 9), (3, 6)]
    assert analysis.turns[1].before.others[0].line == plays("C5 G4")
    assert not left_to_do(analysis)
    assert GO.write(GO.read(written)) == written


def test_analysis_of_a_move_that_another_program_has_changed_is_not_used():
    analysis = analysis_of(GO.read(GO.write(analysed()).replace(b"W[cc]", b"W[cd]")))
    assert left_to_do(analysis)[0] == Assess((analysis.line[4], analysis.line[5]), Effort.GLANCE)


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (b"9.00", b"nan"),
        (b"9.00", b"1e99"),
        (b"9.00 0.725", b"9.00 7"),
        (b"280 280 9", b"280 0 9"),
        (b"C3 C7", b"E5 C7"),
        (b"C3 C7", b"Z99"),
        (b"C3 C7", b""),
        (b"C3 C7|eJ", b"C3 C7|e"),
        (b"built-in|280 280 9", b"<b>|280 280 9"),
        (b"built-in|280 280 9", b"x" * 5000 + b"|280 280 9"),
    ],
    ids=range(10),
)
def test_a_damaged_line_of_analysis_is_dropped_and_the_others_stay(sound, damaged):
    record = GO.read(GO.write(analysed()).replace(sound, damaged))
    analysis = analysis_of(record)
    missing = [node.number for node in analysis.line if not analysis.findings.assessment(node)]
    assert (missing, record.is_partial) == ([2], False)


def analysed_khet():
    record = KHET.read(b"Laserpaws Khet 1\nmoves: h2g2 {Mine.} c7c6 ( c7b7 )")
    analysis = KhetCommentary(record).analysis()
    for node, lead, best in zip(analysis.stops, (0, 0, 2), ("j4j3", "c7b7", "g2h2"), strict=True):
        found = Assessment(Effort.LOOK, lead, with_shots([Move.parse(best)]))
        analysis.findings.add_assessment(node, found)
    return record


def test_khet_keeps_its_analysis_too():
    record = KHET.read(KHET.write(analysed_khet()))
    assert (losses(KhetCommentary(record).analysis()), record.is_partial) == ([(2, 2)], False)


@pytest.mark.parametrize(
    ("game", "make", "commentary", "start"),
    [(GO, analysed, GoCommentary, b"LPZ["), (KHET, analysed_khet, KhetCommentary, b"#@ ")],
    ids=["go", "khet"],
)
def test_no_damage_to_the_analysis_costs_a_move_or_raises(game, make, commentary, start):
    written, random = game.write(whole := make()), Random(1)
    for _ in range(150):
        content = bytearray(written)
        for _ in range(3):
            at = random.randrange(written.index(start) + len(start), len(written) - 3)
            if b"#@" not in written[at - 1 : at + 3]:  # Or the rest would be no remark.
                content[at] = random.choice(b"09aE|- .]{\\\xff")
        record = game.read(bytes(content))
        assert record.tree.last().number == whole.tree.last().number
        for mistake in (words := commentary(record)).analysis().mistakes():
            criticism(words, mistake)


def test_a_chosen_network_redoes_the_work_of_others_but_ours_redoes_none_of_its():
    record = analysed(effort=Effort.LOOK, network="b18")
    analysis = analysis_of(record)
    assert not left_to_do(analysis)
    assert not deepening(analysis, record.tree.root)
    assert not Findings(record.tree, GoCommentary.notation, "b28").assessment(record.tree.root)


def test_the_mistake_that_stronger_players_avoid_comes_first_with_the_move_that_they_find():
    analysis = analysis_of(record := analysed())
    (_root, first, second, *_rest, last), findings = analysis.line, analysis.findings
    findings.add_ranks(last, {1: (-9, -7, -5), 2: (-9, -9, -9)})
    assert left_to_do(analysis) == [FindHabits(first, -5, 12), FindHabits(second, -3, 12)]
    a9, e3, d3, c3 = plays("A9 E3 D3 C3")
    findings.add_habits(first, (Habit(a9, 0.8, 9), Habit(e3, 0.1, 0)))
    findings.add_habits(second, (Habit(d3, 0.6, 8.5), Habit(c3, 0.2, 9)))
    analysis = analysis_of(GO.read(GO.write(record)))
    assert [(turn.move.number, turn.better) for turn in analysis.lessons()] == [(3, d3), (2, e3)]
    words = criticism(GoCommentary(record), analysis.lessons()[0], -3).text
    assert words.endswith("A player of 4k could find D3, which is nearly as good.")


def test_a_move_is_judged_by_the_deeper_of_two_readings():
    analysis = analysis_of(analysed(GAME.replace("W[aa]", "W[ce]")))  # C5, read for 40 visits.
    assert analysis.turns[1].loss == 9
    analysis.findings.add_assessment(analysis.line[2], opinion(9, "C3", effort=Effort.GLANCE))
    analysis.refresh()
    assert analysis.turns[1].loss == 1.5
