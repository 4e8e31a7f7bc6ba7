"""Where networks are found, and where a KataGo one is kept once converted. Nothing is loaded."""

import hashlib
import re
import site
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple, Self

import data
from engine.core.checksum import checksum
from engine.core.files import cache_folder
from engine.core.translation import _

BUILT_IN = data.FOLDER / "go.onnx"
SUFFIXES = (".gz", ".bin")
SAMPLES, SAMPLE_BYTES = 16, 65_536


class BadNetwork(ValueError):
    """A file cannot be used as a network. The message names the cause."""


class NetworkFile(NamedTuple):
    source: Path
    converted: Path  # It need not exist yet.
    checksum: str

    @classmethod
    def at(cls, path: Path) -> Self:
        """Return the file and its place in the cache, or raise BadNetwork if it is missing."""
        try:
            status = (source := path.expanduser().absolute()).stat()
            identity = checksum_of(source)
        except OSError as error:
            raise BadNetwork(str(error.strerror).lower()) from error
        except (ValueError, RuntimeError) as error:  # The second is for "~" and no user's name.
            raise BadNetwork(_("no file can have that name")) from error
        folder = cache_folder("networks", Path(__file__).with_name("katago").glob("*.py"))
        name = checksum(ascii((source, status.st_size, status.st_mtime_ns)).encode(), 16)
        return cls(source, folder / f"{name}.onnx", identity)


def checksum_of(path: Path) -> str:
    """Return a short hash that tells networks apart, or raise OSError.

    A large file is only sampled, so as not to hold up the window. Training changes every part of
    it, and a gzip file ends with a checksum of the whole.
    """
    digest = hashlib.sha256(str(size := path.stat().st_size).encode())
    if path.is_file():  # Opening a pipe would wait for ever.
        with path.open("rb") as file:
            stride = max(size // SAMPLES, SAMPLE_BYTES)
            for start in (*range(0, size, stride), max(size - SAMPLE_BYTES, 0)):
                file.seek(start)
                digest.update(file.read(SAMPLE_BYTES))
    return digest.hexdigest()[:10]


def stem_of(path: Path) -> str:
    """Return a network's file name without its suffixes. Any other dot is part of the name."""
    return re.sub(r"(\.(bin|txt))?(\.gz)?$", "", path.name, count=1)


def installed_by_katrain() -> list[Path]:
    """Return the networks that KaTrain has downloaded, or came with. Its human ones are no use."""
    home, system = Path.home(), Path(sysconfig.get_path("purelib", vars={"base": sys.base_prefix}))
    packages = [
        system,
        Path(site.getusersitepackages()),
        *home.glob(".local/share/*/*/katrain/lib/*/site-packages"),  # pipx's, or uv's.
        Path("/Applications/KaTrain.app/Contents/Resources"),
    ]
    folders = [home / ".katrain", *(folder / "katrain/models" for folder in packages)]
    found = {path.name: path for folder in folders for path in folder.glob("*.bin.gz")}
    return [path for name, path in sorted(found.items()) if "human" not in name]
