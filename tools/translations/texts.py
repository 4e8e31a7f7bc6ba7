"""Gathers every text that can reach the screen, with a note of where it stands."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import data
from engine.input import commands
from engine.input.bindings import Command

ROOT = Path(__file__).parents[2]
_MARKERS = ("_", "N_", "NC_", "ngettext")
# For each kind of data file, the paths within it that hold words. A list adds nothing to a path.
_DATA = {
    "*_lessons.toml": r".*\.(title|about|say|hint)",
    "characters.json": r".*\.(story\.\w+|lines)",
    "neighbours/*.toml": r".*\.(story|remarks)\.\w+",
    "shop.toml": r".+\..+\.name",
}


class Text(NamedTuple):
    words: str | tuple[str, str]  # A pair is a singular and its plural.
    context: str | None
    file: str
    note: str


def _literal(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _in_source(node: ast.AST, file: str, names: tuple[str, ...] = ()) -> Iterator[Text]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            names += (name,)
        case ast.Assign(targets=[ast.Name(id=name)]) if name.isupper():
            names += (name,)
        case ast.keyword(arg="cap" | "help" as name):
            names += (name,)
        case ast.Call(func=ast.Name(id=marker), args=args) if marker in _MARKERS:
            given, note = [*map(_literal, args)], ".".join(names)
            if marker == "ngettext":
                yield Text((given[0], given[1]), None, file, note)
            elif given[-1]:
                yield Text(given[-1], given[0] if marker == "NC_" else None, file, note)
    for child in ast.iter_child_nodes(node):
        yield from _in_source(child, file, names)


def _strings(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """Yield each string within a value, after its dotted path. A named entry adds its name."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, Mapping):
        for key, each in value.items():
            yield from _strings(each, f"{path}.{key}")
    elif isinstance(value, list):
        for each in value:
            name = each.get("name") if isinstance(each, Mapping) else None
            yield from _strings(each, f"{path}.{name}" if name else path)


def _in_data() -> Iterator[Text]:
    for pattern, wanted in _DATA.items():
        for file in sorted(data.FOLDER.glob(pattern)):
            is_json = file.suffix == ".json"
            content = data.load(file.stem) if is_json else data.read_toml(file)
            for path, words in _strings(content, ""):
                if words and re.fullmatch(wanted, path):
                    yield Text(words, None, file.relative_to(ROOT).as_posix(), path[1:])


def _keys() -> Iterator[Text]:
    groups = (group for group in vars(commands).values() if isinstance(group, type))
    found = (each for group in groups for each in vars(group).values() if isinstance(each, Command))
    keys = {key for command in found for chord in command.chords for key in chord.split(" + ")}
    for key in sorted(filter(re.compile("[A-Z][a-z]").match, keys)):
        yield Text(key, "key", "engine/input/commands.py", "as printed on the keyboard")


@cache
def gather() -> list[Text]:
    texts = list(_keys())
    for file in sorted((ROOT / "engine").rglob("*.py")):
        if "engine.core.translation import" in (source := file.read_text("utf-8")):
            texts += _in_source(ast.parse(source), file.relative_to(ROOT).as_posix())
    return [*texts, *_in_data()]
