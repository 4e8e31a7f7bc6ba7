import json
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from support.analysis import GAME, analysed, opinion, plays
from support.tables import DUEL

from engine.app import exports
from engine.app.batch_review import Batch, files_in
from engine.app.games import GO, KHET
from engine.go.sgf import grammar
from engine.match.problems import Problem, problem_starts

MARKUP = '</title><script>alert("&")</script>'
LONG = "".join(f";B[{column}c];W[{column}g]" for column in "abcdefg")


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts.append(text)


def test_an_annotated_record_has_comments_and_variations_and_gains_none_a_second_time():
    record = analysed(GAME.replace("W[aa]", "W[aa]C[Mine.]"))
    before = GO.write(record)
    copy = GO.read(written := exports.annotated_record(GO, record))
    played, best = copy.tree.root.children[0].children
    assert played.comment.startswith("Mine.\n\nThat gives up about 9 points. Better: E3.")
    assert played.extras == {"SBKV": [b"72.5"], "BM": [b"1"]}
    assert tuple(node.action for node in (best, *best.main_line())) == plays("E3 G4 C4")
    assert copy.tree.last().number == 5
    assert exports.annotated_record(GO, copy) == written
    assert GO.write(record) == before


def test_names_and_comments_stay_text_on_the_page():
    sgf = GAME.replace("Ann", MARKUP).replace("W[aa]", f"W[aa]C[{MARKUP}!]")
    page = Page(exports.printable_page(GO, analysed(sgf)))
    assert "script" not in page.tags
    assert {MARKUP, f"{MARKUP}!"} <= set(page.texts)
    assert page.tags.count("svg") == 3  # The graph, and a diagram for each mistake.


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "games" / "deeper").mkdir(parents=True)
    (folder / "a.sgf").write_text(f"(;SZ[9]PB[Ann]PW[Bo]{LONG})(;SZ[9]PB[Bo]PW[Ann]{LONG};W[])")
    (folder / "a-1-review.sgf").write_text("no game")
    (folder / "b.khet").write_text(f"Laserpaws Khet 2\nsilver: Cy\n{DUEL}moves: j4j3")
    (folder / "notes.txt").write_text("no record")
    return folder


def test_every_game_of_a_folder_is_reviewed_and_no_file_of_it_changes(folder, warm_worker, capsys):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    batch = Batch(warm_worker, files_in([folder, folder / "a.sgf"], folder), folder, 1)
    batch.run()
    assert batch.has_failed
    assert "a-1-review.sgf: there is no game in the file" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in before} == before
    written = {path.stem for path in folder.iterdir() if path not in before}
    assert written == {"a-1-review-2", "a-2-review", "b-review"}
    assert (
        "gives up the game"
        in KHET.read((folder / "b-review.khet").read_bytes()).tree.last().comment
    )
    games, players = batch.results.summary().values()
    assert [len(game["moves"]) for game in games] == [14, 15, 1]
    assert games[1]["moves"][-1]["best"] is None  # White moved twice.
    assert games[2]["moves"] == [
        {"number": 1, "move": "j4j3", "best": "j4j5", "loss": 24, "lead": -12}
    ]
    assert (players["Ann"]["games"], players["Ann"]["rank"][-1] in "kd") == (2, True)
    assert players["Cy"] == {"games": 1, "mean_loss": 3, "rank": None}


def test_only_earlier_reviews_are_passed_over_in_the_folder_that_is_written_to(folder, capsys):
    (folder / "a-1-review.html").write_text("")
    assert [file.name for file in files_in([folder.parent], folder)] == ["a.sgf", "b.khet"]
    assert "passed over: 1" in capsys.readouterr().err


def test_a_rerun_replaces_only_its_own_unedited_review(tmp_path, warm_worker):
    def run(name, moves):
        (path := tmp_path / name / "game.sgf").parent.mkdir(exist_ok=True)
        path.write_text(f"(;SZ[9]{moves})")
        Batch(warm_worker, [path], tmp_path / "out", 1).run()
        return len(list((tmp_path / "out").iterdir()))

    assert [run("a", ";B[ee]"), run("a", ";B[ee]"), run("b", ";B[cc]")] == [2, 2, 4]
    (edited := tmp_path / "out" / "game-review.sgf").write_text("(;C[My notes.])")
    assert [run("a", ";B[ee]"), run("a", ";B[ee]")] == [6, 6]
    assert edited.read_text() == "(;C[My notes.])"


def test_a_bad_name_or_a_bad_first_game_stops_nothing_else(tmp_path, warm_worker, capsys):
    (loop := tmp_path / "loop.sgf").symlink_to(loop)
    (games := tmp_path / "games.sgf").write_text("(;SZ[9]AB[zz];B[aa])" + "(;SZ[9];B[ee])" * 2)
    files = files_in([tmp_path / ("x" * 300), loop, games], None)
    (batch := Batch(warm_worker, files, tmp_path / "out", 1)).run()
    assert len(batch.results.summary()["games"]) == 2
    assert "games.sgf, game 1" in capsys.readouterr().err
    assert GO.read(games.read_bytes()).collection.place == 1


def test_a_collection_is_parsed_once(monkeypatch):
    parse, calls = grammar.parse, []
    monkeypatch.setattr(grammar, "parse", lambda data: calls.append(data) or parse(data))
    assert (len(list(GO.read_each(GAME.encode() * 5))), len(calls)) == (5, 1)


def test_a_second_annotation_replaces_the_first_and_keeps_what_a_person_wrote():
    record = GO.read(exports.annotated_record(GO, analysed()))
    played, _best = record.tree.root.children[0].children
    played.comment += "\n\nMine."
    played.children[1].children[0].comment = "Mine too."
    analysis = exports.COMMENTARIES[GO](record).analysis()
    for node in analysis.line:
        analysis.findings.add_assessment(node, opinion(0, "A1", effort=840))
    root = GO.read(written := exports.annotated_record(GO, record)).tree.root
    (played,) = root.children[0].children
    assert (root.comment.count("Network:"), "840 visits" in root.comment) == (1, True)
    assert played.comment == "Mine.\n\nThe game looks even. Black's chance of winning is 50%."
    assert (played.extras, b"Mine too." in written) == ({"SBKV": [b"50.0"]}, True)
    assert b"280 visits" not in exports.printable_page(GO, record)


def test_annotating_a_problem_leaves_its_answer_as_it_is():
    record = analysed(GAME.replace("PB[Ann]PW[Bo]", "AW[ah]AB[bh]"))
    copy = GO.read(written := exports.annotated_record(GO, record))
    problem = Problem(*problem_starts(copy, GO.conventions), GO.conventions)
    assert problem.judge(plays("E5 A9 J1 C7 G3")).outcome == "solved"
    assert (b"BM[" in written, b"DO[" in written, written.count(b"gives up")) == (False, False, 1)


def test_the_command_prints_only_json_and_needs_no_display(folder, monkeypatch):
    for name in ("DISPLAY", "PYGAME_HIDE_SUPPORT_PROMPT"):
        monkeypatch.delenv(name, raising=False)
    game, files = Path(__file__).parents[2] / "game.py", [folder / "none.sgf", folder / "b.khet"]
    command = [sys.executable, game, "review", *files, "--visits", "1", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "100%" in done.stderr) == (1, False)  # No bar in a pipe.
    assert [each["file"] for each in json.loads(done.stdout)["games"]] == [str(files[1])]
