"""Set up whatever is missing, and run every check. Arguments go on to pytest."""

import sys

from tools.environment import PROGRAMS, prepare, run

if __name__ == "__main__":
    prepare(for_tests=True)
    run(PROGRAMS / "ruff", "check")
    run(PROGRAMS / "ruff", "format", "--check")
    run(PROGRAMS / "mypy")
    run(PROGRAMS / "lint-imports")
    run(PROGRAMS / "pytest", *sys.argv[1:])
