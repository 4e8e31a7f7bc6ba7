import os
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from engine.core.thinker import PATIENCE_SECONDS, Thinker, ThinkingFailed


def answer(thinker):
    deadline = time.monotonic() + 60
    while not (reply := thinker.poll()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return reply.value


@pytest.fixture
def thinker():
    with closing(Thinker()) as thinking:
        yield thinking


def test_a_new_question_stops_the_last_and_drops_its_answer(thinker):
    thinker.ask("support.jobs:echo", 1)
    assert answer(thinker) == 1
    thinker.ask("support.jobs:wait_for_stop")
    time.sleep(0.1)
    thinker.ask("support.jobs:echo", 2)
    assert answer(thinker) == 2


def test_an_error_is_reported_and_the_next_question_is_answered(thinker):
    thinker.ask("support.jobs:fail")
    with pytest.raises(ThinkingFailed, match="hairball"):
        answer(thinker)
    thinker.ask("support.jobs:echo", 3)
    assert answer(thinker) == 3


def test_a_library_that_windows_lacks_is_named(thinker):
    thinker.ask("support.jobs:lack_a_library")
    with pytest.raises(ThinkingFailed, match="Redistributable"):
        answer(thinker)


def test_a_hang_is_reported():
    now = 0
    with closing(Thinker(lambda: now)) as thinker:
        thinker.ask("support.jobs:wait_for_stop")
        assert thinker.poll() is None
        now = PATIENCE_SECONDS + 1
        with pytest.raises(ThinkingFailed, match="in time"):
            thinker.poll()


def test_it_does_not_outlive_a_killed_parent():
    script = (
        "from engine.core.thinker import Thinker\n"
        "thinker = Thinker(); thinker.ask('support.jobs:process_id')\n"
        "while not (reply := thinker.poll()): pass\n"
        "thinker.ask('support.jobs:wait_for_stop'); print(reply.value, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        assert parent.stdout.read() == b""  # The child shares this pipe, which closes as it ends.
    assert psutil.wait_procs([child], 1)[0] or child.status() == psutil.STATUS_ZOMBIE
