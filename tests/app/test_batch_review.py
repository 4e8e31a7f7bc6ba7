import json
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from support.analysis import GAME, analysed, plays
from support.tables import DUEL

from engine.app import exports
from engine.app.batch_review import Batch, files_in
from engine.app.games import GO, KHET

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
    assert players["Cy"] == {"games": 1, "mean_loss": 24, "rank": None}


def test_what_an_earlier_run_wrote_inside_the_folder_is_not_reviewed(folder):
    assert files_in([folder.parent], folder) == []


def test_the_command_prints_only_json_and_needs_no_display(folder, monkeypatch):
    for name in ("DISPLAY", "PYGAME_HIDE_SUPPORT_PROMPT"):
        monkeypatch.delenv(name, raising=False)
    game, files = Path(__file__).parents[2] / "game.py", [folder / "none.sgf", folder / "b.khet"]
    command = [sys.executable, game, "review", *files, "--visits", "1", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "100%" in done.stderr) == (1, True)
    assert [each["file"] for each in json.loads(done.stdout)["games"]] == [str(files[1])]
