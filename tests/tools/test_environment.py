import sys
from zipfile import ZipFile

import pytest

from tools.environment import install_python_packages

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its other Python is a script")


def make_wheel(folder, name, python):
    with ZipFile(folder / f"{name}-1-{python}-none-any.whl", "w") as wheel:
        info = f"{name}-1.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
        wheel.writestr(f"{name}.py", "")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An environment of another Python, with wheels to be had only from the folder above it."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    (python := tmp_path / "venv" / "bin" / "python").parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\necho Python 3.0.0")
    python.chmod(0o755)
    (tmp_path / "venv" / "installed.txt").write_text("paw")
    return tmp_path / "venv"


def test_the_environment_of_another_python_is_made_again_once(folder, capsys):
    make_wheel(folder.parent, "paw", "py3")
    install_python_packages(folder, ["paw"])
    assert list(folder.glob("lib/*/site-packages/paw.py"))
    assert "made again" in capsys.readouterr().out
    install_python_packages(folder, ["paw"])
    assert not capsys.readouterr().out


def test_a_missing_wheel_names_the_python_to_use_and_spares_the_old_environment(folder):
    other = sys.version_info.minor - 1 if sys.version_info.minor > 11 else 12
    make_wheel(folder.parent, "paw", f"cp3{other}")
    with pytest.raises(SystemExit, match=rf"run this again with python3\.{other}\."):
        install_python_packages(folder, ["paw"])
    assert "3.0.0" in (folder / "bin" / "python").read_text()
