import os
import subprocess
import sys

import pytest

from tools import xvfb


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a display of its own")
def test_random_input_crashes_nothing_and_every_save_reads_back():
    command = [sys.executable, "-m", "tools.stress.monkey", "1500"]
    # Or it might paste from a window of ours, which would answer after the monkey has gone.
    with xvfb.display() as display:
        environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        report = subprocess.check_output(command, text=True, env=environment)
    for place in ("Title", "Walk", "Playing", "Review", "LessonMode", "PuzzleMode"):
        assert f"'{place}'" in report
