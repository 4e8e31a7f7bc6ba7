"""Set up whatever is missing, and play. Arguments go on to game.py."""

import subprocess
import sys
from contextlib import suppress

from tools.environment import PYTHON, ROOT, prepare

if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        prepare(for_tests=False)
        sys.exit(subprocess.call([PYTHON, ROOT / "game.py", *sys.argv[1:]]))
