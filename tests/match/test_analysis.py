from dataclasses import replace
from random import Random

import pytest
from support.analysis import GAME, OURS, analysed, opinion, plays
from support.tables import DUEL

from engine.app.games import GO, KHET
from engine.core.worker import never_stop
from engine.go.ai.analysis_notation import network_identity
from engine.go.ai.assessing import assess
from engine.go.ai.network_files import NetworkFile
from engine.go.table.commentary import GoCommentary
from engine.khet.analysis_notation import with_shots
from engine.khet.pieces import Move
from engine.khet.table.commentary import KhetCommentary
from engine.match.analysis import Assessment, Candidate, Effort, Habit
from engine.match.analysis_plan import Assess, FindHabits, deepening, tasks
from engine.match.findings import Findings
from engine.table.candidates import choices, ghosts
from engine.table.report import Report
from engine.table.verdicts import criticism


def analysis_of(record):
    return GoCommentary(record).analysis()


def losses(analysis):
    return [(turn.move.number, turn.loss) for turn in analysis.ranked_mistakes()]


def left_to_do(analysis):
    return list(tasks(analysis, analysis.line[:1], analysis.ranked_mistakes(), has_ranks=True))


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
        (b"|280 280 9", b"<b>|280 280 9"),
        (b"|280 280 9", b"x" * 5000 + b"|280 280 9"),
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
    findings.add_habits(first, (Habit(a9, 0.8, 9), Habit(e3, 0.1, 0)), -5, 12)
    findings.add_habits(second, (Habit(d3, 0.6, 8.5), Habit(c3, 0.2, 9)), -3, 12)
    analysis = analysis_of(GO.read(GO.write(record)))
    assert [(turn.move.number, turn.better) for turn in analysis.ranked_mistakes()] == [
        (3, d3),
        (2, e3),
    ]
    words = criticism(GoCommentary(record), analysis.ranked_mistakes()[0], -3).text
    assert words.endswith(
        "A player of 4k, stronger than Black, could find D3, which is nearly as good."
    )


def test_a_move_is_judged_by_the_deeper_of_two_readings():
    analysis = analysis_of(analysed(GAME.replace("W[aa]", "W[ce]")))  # C5, read for 40 visits.
    assert analysis.turns[1].loss == 9
    analysis.findings.add_assessment(analysis.line[2], opinion(9, "C3", effort=Effort.GLANCE))
    analysis.refresh()
    assert analysis.turns[1].loss == 1.5


def test_a_search_that_ran_out_of_time_is_reported_and_counted_by_the_visits_it_made():
    analysis = analysis_of(record := analysed(network="b18+0a"))
    findings, root = analysis.findings, record.tree.root
    findings.add_assessment(root, replace(findings.assessment(root), visits=3))
    analysis.refresh()
    assert Report(analysis, GoCommentary(record)).source().startswith("Network: b18. At least 3 ")
    assert [findings.has_visits(root, visits) for visits in (3, 4)] == [True, False]
    assert not findings.has_visits(analysis.line[1], 1000)
    assert findings.has(root, Effort.LOOK)  # Or the table would ask a slow network for ever.


def test_networks_are_told_apart_by_content_and_by_their_whole_names(tmp_path):
    def identity(name, content):
        (tmp_path / name).write_bytes(bytes(2_000_000) + content)
        return network_identity(NetworkFile.at(tmp_path / name))

    assert identity("model.bin.gz", b"a") == identity("model.bin.gz", b"a")
    assert identity("model.bin.gz", b"a") != identity("model.bin.gz", b"b")
    assert identity("v1.2.bin.gz", b"a").startswith("v1.2+")
    assert identity("built-in.bin", b"a").startswith("built-in_+")


def test_the_work_of_an_earlier_built_in_network_is_redone_but_still_makes_a_drill():
    record = GO.read(GO.write(analysed()).replace(OURS.encode(), b"built-in+0a"))
    analysis = analysis_of(record)
    assert (analysis.progress, analysis.findings.ranks(record.tree.last())) == (0, None)
    assert len(analysis.turns) == 5


def test_habits_hold_only_for_their_network_rank_and_effort():
    findings = analysis_of(record := analysed()).findings
    findings.add_habits(root := record.tree.root, habits := (Habit(*plays("C3"), 0.5, 1),), -5, 6)
    asked = (-5, 6), (-5, 1), (-4, 6), (-5, 12)
    assert [findings.habits(root, *terms) for terms in asked] == [habits, habits, None, None]
    assert Findings(record.tree, GoCommentary.notation, "b28", OURS).habits(root, -5, 6) is None


def test_khet_candidates_that_end_on_one_square_are_all_shown():
    record = KHET.read(b"Laserpaws Khet 2\n")
    best, *rest = (with_shots([Move.parse(name)]) for name in ("h2+", "h2-", "j4j3", "j4j3"))
    found = Assessment(48, 2, best, others=tuple(Candidate(line, 1, 0.5, 4) for line in rest))
    shown = choices(KhetCommentary(record), record.tree.root.position, found, None)
    badges = [(m.place, m.text) for c in shown.values() for m in c.markup if m.shape == "badge"]
    assert badges == [("h2", "0"), ("h2", "1.0"), ("j3", "1.0")]


def test_a_game_with_a_seki_that_has_ended_or_would_by_a_pass_is_counted():
    points = (
        "ffddfddgegdfcceccdcedcedbbdbcbebbebfadggfggefegffcgdgchchbhddhchehfbgbghbhbgcicg"
        "eedeibbiaiagdiaebdcabadafagahafhicidbifiaheiafttaetteftthhhgifihhiigtttt"
    )
    moves = "".join(f";{'BW'[n % 2]}[{points[2 * n : 2 * n + 2]}]" for n in range(76))
    root, *line = GO.read(f"(;SZ[9]KM[5.5]RU[Japanese]{moves})".encode()).tree.last().line()
    actions = [node.action for node in line]
    found = assess(root.position, actions, [75, 76], Effort.LOOK, stop=never_stop())
    assert [(each.lead, each.win_rate) for each in found] == [(-9.5, 0), (-9.5, 0)]


def test_a_khet_line_has_ghost_pieces_and_a_lost_game_does_not_swamp_the_mean():
    commentary = KhetCommentary(
        record := KHET.read(f"Laserpaws Khet 2\n{DUEL}moves: j4j3".encode())
    )
    analysis, start = commentary.analysis(), record.tree.root.position
    line = with_shots([Move.parse("j4j5")])
    for node, lead in zip(analysis.stops, (12, -12), strict=True):
        analysis.findings.add_assessment(node, Assessment(Effort.LOOK, lead, line))
    analysis.refresh()
    report = Report(analysis, commentary)
    assert report.entry(analysis.turns[0]).loss == "loses"
    assert report.summary()[2][1] == "1 mistake, 3.00 pieces per move"
    assert [marker.piece for marker in ghosts(commentary, start, line) if marker.text] == ["sPsw"]
