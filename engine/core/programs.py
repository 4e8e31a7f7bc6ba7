"""Starting other programs, and answering them."""

import errno
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath


def words_of(command: str, *, is_windows: bool = os.name == "nt") -> list[str]:
    """Return the command's words. Quotes group them, but on Windows only double quotes do."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if is_windows:
        lexer.quotes, lexer.escape = '"', ""
    return list(lexer)


def program_name(command: str) -> str:
    """Return what to call a program that has not yet said."""
    with suppress(ValueError, IndexError):
        command = PurePath(words_of(command)[0]).stem
    return command[:40] or "?"


def find_program(name: str) -> str | None:
    """Return the program's path or None, looking also in /usr/games, where Debian keeps engines."""
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    return shutil.which(os.path.expanduser(name), path=folders)  # noqa: PTH111  Path drops "./".


@contextmanager
def while_anyone_listens() -> Iterator[None]:
    """End quietly once standard output has lost its reader."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
            raise
        # Python would complain when it flushes again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
