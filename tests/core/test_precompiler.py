import sys
from contextlib import closing
from functools import reduce
from random import Random
from unittest import mock

import numpy as np
import psutil
import pytest
from support.go import random_action

from engine.core import precompiler
from engine.core.precompiler import Precompiler, is_precompiled
from engine.core.worker import Job, Worker, never_stop
from engine.go.ai import assessing, player
from engine.go.position import Position
from engine.go.setup import Setup
from engine.khet.ai import player as khet_player
from engine.khet.position import Position as KhetPosition
from engine.khet.state import State
from engine.match.errors import IllegalMove

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can move the cache")
QUICK, BROKEN = "support.jobs", "engine.core.timeline"  # The second has no `warm_up`.


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Return a function that moves the cache to an empty place."""

    def move(folder=tmp_path):
        monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
        precompiler._marker.cache_clear()

    yield move
    precompiler._marker.cache_clear()


def crowded_game():
    start, random, actions = Position.start(Setup(size=7)), Random(3), []
    while len(actions) < 24:
        position = reduce(Position.after, actions, start)
        try:
            position.after(action := random_action(position, random))
        except IllegalMove:
            continue
        actions += [action] if action.point else []
    return start, actions


def test_with_an_empty_cache_python_gives_the_answers_that_machine_code_would(cache, tmp_path):
    go, khet, stop = crowded_game(), (State(KhetPosition.start()), []), never_stop()
    replies = [player.decide(*go, 5, 1, stop=stop), khet_player.decide(*khet, 1, 1, stop=stop)]
    assessing._search.cache_clear()
    [compiled] = assessing.assess(*go, [24], 8, stop=stop)
    jobs = [
        Job("engine.go.ai.player:decide", (*go, 5, 1)),
        Job("engine.khet.ai.player:decide", (*khet, 1, 1)),
        Job("support.jobs:advise_at_leisure", (*go, [24], 8)),
    ]
    cache()
    with closing(Worker()) as worker:
        worker.settings["is_precompiling"] = True
        for job in jobs:
            worker.submit(job)
        while worker.is_busy:
            worker.wait(1)
            worker.collect()
    assert [job.answer for job in jobs[:2]] == replies
    [plain] = jobs[2].answer
    assert (plain.line, plain.visits) == (compiled.line, compiled.visits)
    assert plain.lead == pytest.approx(compiled.lead, abs=1e-3)
    assert np.array_equal(plain.ownership, compiled.ownership)
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_khet_bot_that_python_would_weaken_waits_once_the_opening_is_over(cache):
    state, actions = State(KhetPosition.start()), []
    for _ in range(khet_player.OPENING_ACTIONS):
        actions.append(khet_player.decide(state, actions, 1, 0, stop=never_stop()).action)
    cache()
    with mock.patch.object(khet_player, "choose_interpreted") as interpreted:
        khet_player.decide(state, actions, 4, 0, stop=never_stop(), is_precompiling=True)
        assert not interpreted.called
        khet_player.decide(state, actions, 2, 0, stop=never_stop(), is_precompiling=True)
        assert interpreted.called


def test_the_module_in_use_is_compiled_first_and_a_failure_is_left_to_the_worker(cache):
    cache()
    worker, others = mock.Mock(settings={}), psutil.Process().children()
    with closing(Precompiler(worker, [BROKEN, QUICK])) as compiler:
        compiler.start()
        compiler.start(QUICK)
        compiler.finish()
        assert not worker.settings
        new = [child.cmdline() for child in psutil.Process().children() if child not in others]
        assert not any("--multiprocessing-fork" in command for command in new)
    assert (is_precompiled(QUICK), is_precompiled(BROKEN)) == (True, False)
    assert worker.warm_up.call_count == 2  # At once, and again when there is code to load.


def test_a_game_that_has_been_moved_is_compiled_again(cache, monkeypatch, tmp_path):
    cache()
    precompiler._marker(QUICK).touch()
    assert is_precompiled(QUICK)
    monkeypatch.setattr(precompiler, "__file__", str(tmp_path / "precompiler.py"))
    cache()
    assert not is_precompiled(QUICK)


def test_nothing_is_started_for_a_cache_that_is_full_or_cannot_be_written(cache, tmp_path):
    (tmp_path / "file").touch()
    cache()
    precompiler._marker(QUICK).touch()
    for folder in (tmp_path, tmp_path / "file"):
        cache(folder)
        with closing(Precompiler(worker := Worker(), [QUICK])) as compiler:
            compiler.start()
            assert not worker.settings
