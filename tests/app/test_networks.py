import shutil

import pygame
import pytest
from support.katago import tiny_network
from support.tables import GoSitter

from engine.core.settings import PREFERENCES
from engine.match.analysis import Effort


@pytest.fixture
def sitter(app):
    (sitter := GoSitter(app)).start(powers="none")
    return sitter


@pytest.fixture
def file(tmp_path):
    """Its every opinion is that the side to move leads by 40 points."""
    (path := tmp_path / "tiny.bin.gz").write_bytes(tiny_network(lead=40))
    return path


def converted(sitter):
    sitter.wait_until(lambda: not (sitter.loop.step([], 0), sitter.app.worker.is_busy)[1])
    sitter.loop.step([], 0)
    return sitter.app.settings[PREFERENCES]["network"]


def lead(sitter):
    """What a review's first glance makes of the empty board."""
    job = sitter.board.commentary.assessing([sitter.table.match.tree.root], [0], Effort.GLANCE)
    sitter.app.worker.submit(job)
    sitter.wait_until(lambda: job.answer)
    return round(job.answer[0].lead)


def test_a_dropped_network_gives_the_advice_until_the_built_in_one_is_chosen(sitter, file):
    sitter.send(pygame.DROPFILE, file=str(file))
    assert sitter.loop.front.panel().title == "Preparing the network"
    assert converted(sitter) == str(file)
    assert lead(sitter) == 40
    sitter.keys(pygame.K_i)
    sitter.wait_until(lambda: "Hint:" in sitter.prompt())
    sitter.app.open_settings()
    sitter.push("Games")
    sitter.push("tiny")
    sitter.push("Built in")
    sitter.push("Done")
    assert abs(lead(sitter)) < 10
    sitter.send(pygame.DROPFILE, file=str(file))
    assert not sitter.loop.front  # It was kept.


def test_cancel_leaves_the_built_in_network(sitter, file):
    escape = pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, scancode=0, mod=0)
    sitter.loop.step([pygame.Event(pygame.DROPFILE, file=str(file)), escape], 0)
    assert converted(sitter) == ""
    assert abs(lead(sitter)) < 10


def test_a_cut_file_is_refused_with_the_cause_and_play_goes_on(sitter, file):
    file.write_bytes(file.read_bytes()[:-200])
    sitter.send(pygame.DROPFILE, file=str(file))
    assert converted(sitter) == ""
    assert "cut short. The built-in one stays" in sitter.loop.front.text
    sitter.push("OK")
    assert abs(lead(sitter)) < 10


def test_one_that_katrain_has_installed_is_offered(sitter, file, tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (folder := tmp_path / ".katrain").mkdir()
    shutil.copy(file, folder / "b18-human.bin.gz")
    shutil.copy(file, folder / "kata1-b28.bin.gz")
    sitter.app.open_settings()
    sitter.push("Games")
    sitter.push("Built in")
    assert not any("human" in each.label for each in sitter.loop.front.buttons)
    sitter.push("kata1-b28")
    assert converted(sitter) == str(folder / "kata1-b28.bin.gz")
