"""Sets up a machine that has only Python. It uses nothing outside the standard library."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
GRAPHICS = ["libgl1", "libgl1-mesa-dri", "libglu1-mesa"]
X11 = ["libx11-6", "libxcursor1", "libxext6", "libxi6", "libxrandr2"]
WINDOW_TESTS = ["xvfb", "xdotool"]


def run(*command: str | Path) -> None:
    """End the program if the command fails."""
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    answer = subprocess.run(query, capture_output=True, text=True, check=False)
    return "installed" in answer.stdout.split()


def _install_system_packages(packages: list[str]) -> None:
    if not shutil.which("apt-get"):
        return
    if not importlib.util.find_spec("ensurepip"):
        packages = [*packages, f"python3.{sys.version_info.minor}-venv"]
    if missing := [package for package in packages if not _is_installed(package)]:
        print(f"Installing with apt-get: {', '.join(missing)}", flush=True)
        apt = ["sudo"] * (os.geteuid() != 0) + ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        run(*apt, "update", "-qq")
        run(*apt, "install", "-qq", "--yes", "--no-install-recommends", *missing)


def _install_python_packages(requirements: list[str]) -> None:
    receipt = FOLDER / "installed.txt"
    installed = receipt.read_text().splitlines() if receipt.exists() else []
    if missing := [line for line in requirements if line not in installed]:
        print(f"Installing with pip, into {FOLDER}: {', '.join(missing)}", flush=True)
        if not installed:
            run(sys.executable, "-m", "venv", FOLDER)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements)
        receipt.write_text("\n".join(sorted({*installed, *requirements})))


def prepare(*, for_tests: bool) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Laserpaws needs Python 3.11 or later.")
    import tomllib

    requirements = (ROOT / "requirements.txt").read_text().splitlines()
    if for_tests:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
        requirements += project["optional-dependencies"]["test"]
    _install_system_packages(GRAPHICS + X11 + WINDOW_TESTS * for_tests)
    _install_python_packages(requirements)
