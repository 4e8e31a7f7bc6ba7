import subprocess
import sys

import pytest


@pytest.mark.usefixtures("display")
def test_random_input_crashes_nothing_and_every_save_reads_back():
    command = [sys.executable, "-m", "tools.stress.monkey", "3000"]
    report = subprocess.check_output(command, text=True)
    for place in ("Title", "Walk", "Playing", "Review", "LessonActivity", "PuzzleActivity"):
        assert f"'{place}'" in report
