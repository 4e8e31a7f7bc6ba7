"""Reviewing a game: stepping, variations, comments, and moves of one's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame

from engine.match.analysis import Assessment
from engine.match.match import Match
from engine.match.signs import Sign
from engine.match.trail import Trail
from engine.match.tree import Node, P, Resign
from engine.table import menus
from engine.table.activity import Activity
from engine.table.mind import Question
from engine.table.review import layout
from engine.table.review.analyst import Analyst
from engine.table.review.graph import Knob
from engine.table.review.navigation import Navigation
from engine.table.review.notes import Notebook
from engine.table.review.panels import Heading
from engine.table.review.sequel import offer_sequel
from engine.ui.bars import Bar, Prompt
from engine.ui.sheet import Button, Panel

if TYPE_CHECKING:
    from engine.table.table import Table

HELP = (
    "The graph shows who led, and its red dots are the costliest mistakes. On the board, green is "
    "the move that OmegaGo would choose, and red a mistake that was played instead. Any move of "
    "your own starts a variation.",
    {
        "Left or right": "Step",
        "Wheel": "Step too",
        "Page Up or Down": "Ten steps",
        "Home or End": "First or last move",
        "Up or down": "Switch variation",
        "R": "Back to the main line",
        "Delete": "Delete the variation",
        "Click": "Try a move",
        "X": "Try a move by the arrows",
        "J": "Next mistake",
        "W": "Show the best line",
        "F": "Whose mistakes",
        "Y": "Analysis on or off",
        "K": "Write a comment",
        "[ or ]": "Scroll the comment",
        "N": "Move numbers, in Go",
        "S": "Territory, in Go",
        "G": "Play on against the cat",
        "V": "End the review",
        **menus.FILE_KEYS,
    },
)


class Review(Activity[P]):
    margins, is_brisk = layout.MARGINS, True

    def __init__(self, table: "Table[P]", game: Match[P]) -> None:
        super().__init__(table, game)
        self._home = game.tree.bookmark = game.tree.current
        if game.record.is_study and isinstance(self._home.action, Resign) and self._home.parent:
            game.tree.current = self._home.parent  # The last move has the closing comment.
        self.trail = Trail(game.tree.current)
        self.analyst = Analyst(table, self.trail, game, self.look_at)
        self._notebook = Notebook(table, self.trail, self.look_at)
        self._navigation = Navigation(table.stage, self.trail, self.look_at, self._notebook.scroll)
        self._shows = {"Numbers": False, "Territory": False}

    def end(self) -> None:
        self.match.tree.current, self.match.tree.bookmark = self._home, None

    def look_at(self, node: Node[P] | None) -> None:
        """The next turn is acted out. Anything else is there at once."""
        here = self.match.tree.current
        if node is None or node is here:
            return
        turn = node.turn()
        steps = [node] if node.parent is here else turn * (turn[0].parent is here)
        self.match.tree.current = node
        self.table.jump()
        for step in steps:
            self.table.show(step)

    @property
    def takes_moves(self) -> bool:
        return self.match.position.is_playing

    def take(self, action: Any) -> None:
        known = list(self.match.tree.current.children)
        if (node := self.match.tree.try_out(action)) not in known:
            self.match.save()
        self.table.show(node)

    def arrive(self) -> None:
        self.trail.move_to(self.match.tree.current)

    def question(self) -> Question | None:
        return self.analyst.question()

    def handle(self, event: pygame.Event) -> bool:
        return self._navigation.handle(event)

    def escape(self) -> None:
        if self._navigation.arrows_point:
            self._navigation.arrows_point = False
            self.table.handling.point_at(None)
        else:
            menus.open_menu(self.table)

    def commands(self) -> Sequence[Button]:
        return self.table.host.files()

    def signs(self) -> Sequence[Sign]:
        node = self.trail.node
        numbers = self.table.adviser.numbers(node) if self._shows["Numbers"] else ()
        own = (*node.signs, *self._notebook.signs())
        marked = {sign.place for sign in own}
        return (*(n for n in numbers if n.place not in marked), *own, *self.analyst.signs())

    def shading(self) -> Assessment | None:
        return self.analyst.assessment if self._shows["Territory"] else None

    def panels(self) -> list[Panel]:
        table, trail = self.table, self.trail
        pointing = Prompt("The arrows now move the cursor, and Enter plays. Esc gives them back.")
        is_pointing = self._navigation.arrows_point and not table.own_prompt()
        prompts = table.voice.prompt(pointing if is_pointing else None)
        return [
            self._heading(),
            self._notebook.panel(len(self.analyst.mistakes)),
            *self.analyst.panels(),
            Knob(round(trail.depth / max(len(trail.nodes) - 1, 1), 3)),
            self._bar(),
            menus.corner(table, "Reviewing", HELP),
            *(replace(p, bottom=layout.ABOVE_GRAPH, left=layout.BESIDE_COLUMN) for p in prompts),
        ]

    def _heading(self) -> Heading:
        node, table = self.trail.node, self.table
        name = table.adviser.turn_name(node)
        title = f"Move {node.number} of {self.trail.nodes[-1].number}" + f":  {name}" * bool(name)
        board = table.scoreboard()
        about = self.match.record.about
        ranks = (
            about.get(f"{table.color_names[s]}'s rank") for s in (table.sides.far, table.sides.near)
        )
        cards = tuple(
            replace(card, name=f"{card.name} {rank}") if rank else card
            for card, rank in zip(board.cards, ranks, strict=True)
        )
        facts = filter(None, (about.get("Result"), board.terms, about.get("Date")))
        footnote = table.outcome() if node.position.is_over else " · ".join(facts)
        return Heading(title if node.parent else "The start", cards, footnote)

    def _bar(self) -> Bar:
        table, trail = self.table, self.trail
        first, last = trail.nodes[0], trail.nodes[-1]
        steps = tuple(
            Button(label, partial(self._navigation.step, turns), (), trail.node is not end)
            for label, turns, end in (("<", -1, first), (">", 1, last))
        )
        views = tuple(
            Button(name, partial(self._toggle, name), (key,), has_focus=self._shows[name])
            for name, key in (("Numbers", pygame.K_n), ("Territory", pygame.K_s))
            if table.adviser.has_territory
        )
        sequel = partial(offer_sequel, table, self.match.record)
        ways_out = (
            Button("Play from here", sequel, (pygame.K_g,), trail.node.position.is_playing),
            Button("End review", partial(table.resume, self.match), (pygame.K_v,)),
            Button("Menu", partial(menus.open_menu, table)),
        )
        return Bar((steps, table.own_buttons() + views, ways_out))

    def _toggle(self, name: str) -> None:
        self._shows[name] = not self._shows[name]
