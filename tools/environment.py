"""Sets up a machine that has only Python. It uses nothing outside the standard library."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
GRAPHICS = ["libgl1", "libgl1-mesa-dri", "libglu1-mesa"]
X11 = ["libx11-6", "libxcursor1", "libxext6", "libxi6", "libxrandr2"]
WAYLAND = ["libegl1", "libwayland-cursor0", "libwayland-egl1", "libxkbcommon0"]
TITLE_BARS = ["libdecor-0-plugin-1-cairo"]  # GNOME on Wayland draws none for us.
WINDOW_TESTS = ["mesa-vulkan-drivers", "weston", "x11-xkb-utils", "xdotool", "xvfb"]
OLDEST_MINOR = 11
QUIETLY = ["--quiet", "--disable-pip-version-check"]
PIP_INSTALL = ["-m", "pip", "install", *QUIETLY, "--only-binary=:all:"]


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


def _is_this_python(python: Path) -> bool:
    try:
        answer = subprocess.run([python, "-VV"], capture_output=True, text=True, check=False)
    except OSError:
        return False
    return answer.stdout.strip() == f"Python {sys.version}"


def _has_wheels(python: Path, requirements: list[str], minor: int) -> bool:
    with TemporaryDirectory() as unused:
        trial = ["--dry-run", "--retries=0", f"--python-version=3.{minor}", f"--target={unused}"]
        command = [str(python), *PIP_INSTALL, *trial, *requirements]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


def _pip_install(python: Path, requirements: list[str]) -> None:
    """End the program if pip fails, naming a Python that has the wheels which this one lacks."""
    if subprocess.run([python, *PIP_INSTALL, *requirements], check=False).returncode == 0:
        return
    print("Looking for a Python that has every package on this system.", flush=True)
    ours = sys.version_info.minor
    minors = [*range(ours, OLDEST_MINOR - 1, -1), ours + 1]
    best = next((minor for minor in minors if _has_wheels(python, requirements, minor)), ours)
    if best == ours:
        sys.exit("The packages could not be installed. The message from pip, above, says why.")
    command = f"py -3.{best}" if os.name == "nt" else f"python3.{best}"
    sys.exit(
        f"A package has no wheel for Python 3.{ours} on this system. "
        f"Install Python 3.{best}, and run this again with {command}."
    )


def install_python_packages(folder: Path, requirements: list[str]) -> None:
    """Make `folder` an environment of the running Python that holds the requirements.

    One that another Python made is replaced, but only if the new one can be completed.
    """
    python, receipt = folder / PYTHON.relative_to(FOLDER), folder / "installed.txt"
    if folder.exists() and not _is_this_python(python):
        print(f"Another Python made {folder}, so it is made again.", flush=True)
        with TemporaryDirectory(dir=folder.parent) as aside:
            old = folder.rename(Path(aside) / "old")
            try:
                install_python_packages(folder, requirements)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                old.rename(folder)
                raise
    installed = receipt.read_text().splitlines() if receipt.exists() else []
    if missing := [line for line in requirements if line not in installed]:
        print(f"Installing with pip, into {folder}: {', '.join(missing)}", flush=True)
        if not installed:
            run(sys.executable, "-m", "venv", folder)
        _pip_install(python, requirements)
        receipt.write_text("\n".join(sorted({*installed, *requirements})))


def prepare(*, for_tests: bool) -> None:
    if sys.version_info < (3, OLDEST_MINOR):
        sys.exit("Laserpaws needs Python 3.11 or later.")
    import tomllib

    requirements = (ROOT / "requirements.txt").read_text().splitlines()
    if for_tests:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
        requirements += project["optional-dependencies"]["test"]
    wayland = WAYLAND + TITLE_BARS if "WAYLAND_DISPLAY" in os.environ else []
    tests = WAYLAND + WINDOW_TESTS if for_tests else []
    _install_system_packages(GRAPHICS + X11 + wayland + tests)
    install_python_packages(FOLDER, requirements)
