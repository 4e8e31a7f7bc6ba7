import shlex

from support.desktop import GAME

from tools import gtp_match


def test_a_match_is_counted_saved_and_not_played_twice(tmp_path):
    engine, path = (
        shlex.join([*GAME, "gtp", "--level", "4", "--seed", "{seed}"]),
        tmp_path / "m.jsonl",
    )
    terms = {"first": engine, "second": engine, "size": 5, "komi": 99, "handicap": 0}
    report = gtp_match.run(path, terms, 2)
    assert "1 won, 0 drawn, 1 lost" in report  # With this komi White always wins.
    assert (gtp_match.run(path, terms, 2), len(path.read_text().splitlines())) == (report, 3)
