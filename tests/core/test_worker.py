import os
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from engine.core.worker import PATIENCE_SECONDS, Job, JobRunner, Worker


def finish(worker, job):
    while job.answer is None and not job.error:
        worker.wait(1)
        worker.collect()
    return job


def do(worker, name, *arguments):
    worker.submit(job := Job(f"support.jobs:{name}", arguments))
    return finish(worker, job)


@pytest.fixture
def worker():
    with closing(Worker()) as working:
        yield working


def test_a_new_job_stops_its_owners_last_and_drops_its_answer(worker):
    runner = JobRunner(worker)
    runner.start(first := Job("support.jobs:wait_for_stop"))
    while worker.is_compiling:  # Until the job has begun.
        worker.wait(1)
        worker.collect()
    runner.start(second := Job("support.jobs:echo", (2,)))
    finish(worker, second)
    assert (first.answer, runner.poll(), runner.poll()) == (None, 2, None)


def test_two_owners_each_get_their_own_answer(worker):
    runners = JobRunner(worker), JobRunner(worker)
    for number, runner in enumerate(runners):
        runner.start(Job("support.jobs:echo", (number,)))
    finish(worker, runners[1].job)
    assert [runner.poll() for runner in runners] == [0, 1]


def test_an_error_is_reported_and_the_next_job_is_answered(worker):
    assert "hairball" in do(worker, "fail").error
    assert do(worker, "echo", 3).answer == 3


def test_a_library_that_windows_lacks_is_named(worker):
    assert "Redistributable" in do(worker, "lack_a_library").error


def test_a_hang_is_reported():
    now = 0
    with closing(Worker(lambda: now)) as worker:
        worker.submit(job := Job("support.jobs:wait_for_stop"))
        worker.collect()
        now = 2 * PATIENCE_SECONDS  # Starting and compiling may take longer.
        while worker.is_compiling:
            worker.collect()
            worker.wait(0.01)
        assert not job.error
        now += PATIENCE_SECONDS + 1
        worker.collect()
        assert ("in time" in job.error, worker.failed) == (True, [job])


def test_it_does_not_outlive_a_killed_parent():
    script = (
        "from engine.core.worker import Job, Worker\n"
        "worker = Worker(); worker.submit(job := Job('support.jobs:process_id'))\n"
        "while not job.answer: worker.wait(1); worker.collect()\n"
        "worker.submit(Job('support.jobs:wait_for_stop')); print(job.answer, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        assert parent.stdout.read() == b""  # The child shares this pipe, which closes as it ends.
    assert psutil.wait_procs([child], 1)[0] or child.status() == psutil.STATUS_ZOMBIE
