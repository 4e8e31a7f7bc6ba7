"""Sitters who know their way around each table."""

from dataclasses import replace

from support.go import at
from support.sitter import Sitter

from engine.app.games import GO, KHET
from engine.khet.pieces import Square
from engine.match.tree import Tree

# Moving j4 to j5 shoots Red's pharaoh, and to j3 Silver's own.
DUEL = """position:
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . rK . . . . .
    . . . . . . . . . sPsw
    . . sK . . . . . . .
    . . . . . . . . . .
    . . . . sO1 . . . . .
"""


class KhetSitter(Sitter):
    def start(self, text=""):
        self.app.sit(KHET, KHET.read(f"Laserpaws Khet 1\n{text}".encode()))
        self.loop.after_next_frame = None
        self._step([])

    def pixel(self, name, height=0.3, aside=(0, 0, 0)):
        return self.table.camera.pixels_of(self.board.layout.at(Square.parse(name), height) + aside)

    def drag(self, start, end, button=1):
        self.press(start, button)
        self.hover(end, buttons=(button == 1, 0, button == 3))
        self.release(end, button)

    @property
    def moved(self):
        return str(self.position.position.moved)


class GoSitter(Sitter):
    def start(self, position=None, **choices):
        record = GO.new_record(GO.form.defaults() | {"size": 9, "two_players": True} | choices)
        self.app.sit(GO, replace(record, tree=Tree(position)) if position else record)
        self.loop.after_next_frame = None
        self._step([])

    def open(self, sgf):
        self.app.sit(GO, GO.read(sgf.encode()))
        self.loop.after_next_frame = None

    def pixel(self, name):
        return self.table.camera.pixels_of(self.board.layout.at(at(name, 9)))

    def play(self, moves):
        for name in moves.split():
            self.click(self.pixel(name))
            self.finish_show()
