"""SGF's spelling of points and numbers, and the names of our private properties."""

import re
import string

from engine.go.board import BLACK, EMPTY, PASS, WHITE, point_at, row_and_column

Properties = dict[str, list[bytes]]

FORMAT_VERSION = 1
VERSION, POWERS, OPPONENT, ASSISTED, HERE = "LPV", "LPP", "LPO", "LPA", "LPH"
BLAST, RESUME, RESIGN, MARKED, DEAD = "LPB", "LPC", "LPR", "LPM", "LPD"
LETTERS = {BLACK: "B", WHITE: "W"}
COLORS = {letter: color for color, letter in LETTERS.items()}
SETUP = {EMPTY: "AE", BLACK: "AB", WHITE: "AW"}


def write_point(point: int) -> str:
    if point == PASS:
        return ""
    row, column = row_and_column(point)
    return string.ascii_lowercase[column] + string.ascii_lowercase[row]


def read_point(value: bytes, size: int) -> int:
    value = value.strip()
    if not value or (value == b"tt" and size <= 19):
        return PASS
    lines = [letter - ord("a") for letter in value]
    if len(lines) != 2 or not all(0 <= line < size for line in lines):
        raise ValueError(f"[{value[:20].decode(errors='replace')}] is not a point of the board")
    return point_at(lines[1], lines[0])


def read_points(values: list[bytes], size: int) -> list[int]:
    """A list of points, in which `aa:cc` stands for a rectangle."""
    points = []
    for value in filter(None, values):
        corners = [read_point(corner, size) for corner in value.split(b":")]
        if PASS not in corners:
            rows, columns = zip(*map(row_and_column, corners), strict=True)
            points += [
                point_at(row, column)
                for row in range(min(rows), max(rows) + 1)
                for column in range(min(columns), max(columns) + 1)
            ]
    return points


def read_number(properties: Properties, name: str, bounds: range, warnings: list[str]) -> float:
    """Zero if it is missing, or, with a warning, if it makes no sense."""
    text = properties.get(name, [b""])[0].decode().strip()
    found = re.match(r"[-+]?[0-9]*[.,]?[0-9]+", text or "0")
    if found and bounds.start <= (number := float(found[0].replace(",", "."))) < bounds.stop:
        return number
    warnings.append(f"{name}[{text[:20]}] makes no sense, and is read as 0.")
    return 0.0
