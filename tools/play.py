"""Set up whatever is missing, and play. Arguments go on to game.py."""

import os
import subprocess
import sys

from tools.environment import PYTHON, ROOT, prepare

if __name__ == "__main__":
    prepare(for_tests=False)
    command = [str(PYTHON), str(ROOT / "game.py"), *sys.argv[1:]]
    if os.name == "nt":  # Its exec returns to the prompt at once, and splits paths at spaces.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
