"""Draws the text of a field, and finds the place in it that the mouse points at."""

from bisect import bisect, bisect_left
from dataclasses import dataclass

from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.ui.sheet import Sheet

TEXT_SIZE, PADDING, LINE = 17, 12, 25
_MOST_SHOWN = 200  # Letters on a line, which bounds the work of measuring it.


def _width(sheet: Sheet, line: str) -> float:
    return sheet.width_of(line, enlarged(TEXT_SIZE))


def column_at(sheet: Sheet, line: str, x: float) -> int:
    """Return how many letters of the line have their middles to the left of `x`."""

    def middle(n: int) -> float:
        return (_width(sheet, line[:n]) + _width(sheet, line[: n + 1])) / 2

    return bisect(range(len(line)), x, key=middle)


@dataclass(frozen=True)
class FieldView:
    text: str
    cursor: int
    selection: tuple[int, int]
    composition: tuple[int, int]
    first: int
    hint: str

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        """Draw the field as a single line, scrolled so that the cursor shows."""
        sheet.box(box, "#140e0c", "accent", radius=10)
        inside = FRect(0, 0, box.width - 2 * PADDING, roomier(LINE)).move_to(center=box.center)
        if not self.text:
            sheet.text(self.hint, TEXT_SIZE, "dim", midleft=inside.midleft)
        self.draw_line(sheet, inside, *self.visible(sheet, box), has_cursor=True)

    def visible(self, sheet: Sheet, box: FRect) -> tuple[int, int]:
        """Return the start and end of the part that shows as a single line in `box`."""

        def fits(start: int, end: int) -> bool:
            return _width(sheet, self.text[start:end]) <= box.width - 2 * PADDING

        starts = range(max(self.cursor - _MOST_SHOWN, self.first), self.cursor + 1)
        start = starts[bisect_left(starts, True, key=lambda n: fits(n, self.cursor))]
        ends = range(start, min(start + _MOST_SHOWN, len(self.text)) + 1)
        return start, ends[bisect_left(ends, True, key=lambda n: not fits(start, n)) - 1]

    def draw_line(
        self, sheet: Sheet, box: FRect, start: int, end: int, *, has_cursor: bool
    ) -> None:
        line = self.text[start:end].rstrip("\n")

        def span(*places: int) -> FRect:
            left, right = (
                min(_width(sheet, line[: max(n - start, 0)]), box.width + 7) for n in places
            )
            return FRect(box.left + left, box.top, right - left, box.height)

        if selected := span(*self.selection):
            sheet.box(selected.inflate(2, 0), "edge", radius=4)
        sheet.write(line, enlarged(TEXT_SIZE), midleft=box.midleft)
        if composed := span(*self.composition):
            sheet.box(FRect(composed.left, box.bottom - 3, composed.width, 2), "text", radius=1)
        if has_cursor:
            sheet.text_cursor(span(self.cursor, self.cursor).inflate(2, -4))
