"""A Go file to a game, with its variations, comments and marks. docs/files.md has the details."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from engine.core.garbage import uncollected
from engine.core.translation import _
from engine.go.actions import Action, Count, Edit, Mark, Resume
from engine.go.board import BLACK, EMPTY, PASS, WHITE, handicap_points, opponent
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.replay import MOVES_TWICE, Replay, ScratchLine
from engine.go.sgf import charsets, grammar, header, limits, rules, values
from engine.go.sgf.grammar import Entry, Properties
from engine.go.sgf.notes import read_notes
from engine.go.sgf.players import take_clocks
from engine.go.sgf.servers import formats
from engine.go.sgf.values import COLORS, read_point, read_points, text_of
from engine.go.sgf.writing import write_untouched
from engine.match.errors import UnreadableRecord
from engine.match.record import Collection, Record
from engine.match.tree import Node, Resign, TimeOut

MAX_WARNINGS = 20
MAX_GAMES_NAMED = 3  # In the warnings about the other games of a collection.
EARLY_FORK, LONGEST_OPENING = 4, 80  # In moves. A tree of joseki forks early and ends soon.
_EDITS = {*values.SETUP.values(), "PL"}
_OWN_ACTIONS = set(values.ACTIONS)


@uncollected()
def read(content: bytes, place: int | None = None) -> Record[Position]:
    """Return the game at that place in the file, or raise UnreadableRecord.

    With no place it is the one that was on the table when we saved the file, or else the first
    that opens. The file may be SGF, GIB, NGF or UGF.
    """
    try:
        if not (converted := formats.convert(content)):
            return _read_sgf(content, place)
        record = _read_game(converted.root)
    except ValueError as error:
        raise UnreadableRecord(str(error)) from error
    record.warnings += converted.warnings
    record.is_converted = True
    return record


def read_each(content: bytes) -> Iterator[Record[Position] | UnreadableRecord]:
    """Yield each game in the file, or why it does not open. The text is parsed only once."""
    try:
        if formats.convert(content):
            yield read(content)
            return
        parsed, misfits = _parse(content)
    except ValueError as error:
        yield UnreadableRecord(str(error))
        return
    collection = _collection(parsed.games, 0)
    losses = _losses(parsed, misfits)
    for place, game in enumerate(parsed.games):
        try:
            record = _read_game(game)
        except ValueError as error:
            yield UnreadableRecord(str(error))
            continue
        record.warnings += losses
        record.collection, losses = collection and replace(collection, place=place), []
        yield record


def _parse(content: bytes) -> tuple[grammar.Parsed, Sequence[str]]:
    """Return the file's games, and the character sets that some of its text does not fit."""
    text, misfits = charsets.decode(content)
    limits.check_text(data := text.encode(errors="replace"))
    if not (parsed := grammar.parse(data)).games:
        raise UnreadableRecord(_("there is no game in the file"))
    return parsed, misfits


def _losses(parsed: grammar.Parsed, misfits: Sequence[str]) -> list[str]:
    """Return a warning for each thing that was lost of the file as a whole."""
    losses = [charsets.misfit_warning(name) for name in misfits[:1]]
    if parsed.has_stray_moves:
        losses.append(_("Some moves stand outside the game's brackets, and are not read."))
    return losses


def _read_sgf(content: bytes, place: int | None) -> Record[Position]:
    parsed, misfits = _parse(content)
    games = parsed.games
    places = _usual_order(games) if place is None else [place]
    header.gather_game_info(games[places[0]])
    collection = _collection(games, places[0])  # First, since reading takes a game apart.
    record, place, skipped = _first_that_opens(games, places)
    damaged = [other + 1 for other in parsed.damaged if other != place][:MAX_GAMES_NAMED]
    losses = _losses(parsed, misfits)
    losses += [_("Game {number} is damaged.").format(number=number) for number in damaged]
    record.warnings += skipped[:MAX_GAMES_NAMED] + losses
    record.is_partial |= bool(losses) or parsed.has_other_text
    record.collection = collection and replace(collection, place=place)
    return record


def _usual_order(games: list[Entry]) -> list[int]:
    """Return the places of all the games, beginning with the one that was on the table."""
    chosen = next(
        (place for place, game in enumerate(games) if values.CHOSEN in game.properties), 0
    )
    return [*range(chosen, len(games)), *range(chosen)]


def _first_that_opens(
    games: list[Entry], places: list[int]
) -> tuple[Record[Position], int, list[str]]:
    """Return a game, its place and a warning for each one passed over, or raise ValueError."""
    causes, skipped = [], list[str]()
    for place in places:
        try:
            return _read_game(games[place]), place, skipped
        except ValueError as error:
            causes.append(str(error))
            sentence = _("Game {number} does not open: {cause}.")
            skipped.append(sentence.format(number=place + 1, cause=error))
    raise UnreadableRecord(causes[0])


def _collection(games: list[Entry], place: int) -> Collection | None:
    if len(games) == 1:
        return None
    texts = [write_untouched(game) for game in games]
    return Collection(place, [header.title(game.properties) for game in games], texts)


def _read_game(root: Entry) -> Record[Position]:
    header.gather_game_info(root)
    record = header.empty_record(root)
    tree, setup = record.tree, record.tree.root.position.setup
    limits.check_game(root, setup.size, setup.powers)
    _arrange_root(root)
    _set_up(record, root)
    _refuse_if_nothing_is_sound(root)
    is_unfinished = values.UNFINISHED in root.properties
    rule_set = rules.named(text_of(root.properties, "RU"), setup.komi)
    replay = Replay(tree.root, rule_set.allows_suicide, rule_set.allows_cycles)
    reader = _Reader(record, replay)
    reader.take_notes(tree.root, extras := header.kept(root.properties, setup))
    reader.read_variations(root)
    last = tree.last()
    if not record.is_study:
        _keep_accepted_result(last, extras)
    if last.position.is_over:  # The writer derives it, and an undo may change it.
        if not record.is_study or text_of(extras, "RE") == last.position.result:
            extras.pop("RE", None)
    elif (winner := header.winner_by_resignation(extras)) and not is_unfinished:
        last = last.add(Resign(opponent(winner)))
    tree.current = reader.here or (tree.root if _opens_at_root(record) else last)
    return record


def _arrange_root(root: Entry) -> None:
    """Give a move in the root a node of its own, and take in the first stones from the next."""
    properties = root.properties
    if moves := {name: properties.pop(name) for name in COLORS if name in properties}:
        root.children = [Entry(moves, root.children)]
    elif len(root.children) == 1 and not {"AB", "AW"} & properties.keys():
        (second,) = root.children
        if second.properties and second.properties.keys() <= _EDITS:
            properties |= second.properties
            root.children = second.children


def _set_up(record: Record[Position], root: Entry) -> None:
    start = record.tree.root.position
    edit, count = _edit(root, start.setup.size, start.turn), start.setup.handicap
    # Where a file names a handicap but neither places nor plays it, it goes on the star points.
    line = (entry.properties for entry in root.main_line() if entry is not root)
    first = next((properties for properties in line if {"AB", *COLORS} & properties.keys()), {})
    is_placed = BLACK in dict(edit.changes).values() or {"AB", "B"} & first.keys()
    if count and edit.turn == WHITE and not is_placed:
        stones = handicap_points(start.setup.size, count)
        if len(stones) != count:
            warning = _("A handicap of {count} has no fixed points here.")
            record.warnings.append(warning.format(count=count))
        edit = Edit((*((stone, BLACK) for stone in stones), *edit.changes), edit.turn)
    record.tree.root.position = start.after(edit)


def _refuse_if_nothing_is_sound(root: Entry) -> None:
    for entry in root.main_line():
        if {*COLORS, "AB", "AW"} & entry.properties.keys():
            return
        if entry.damage:
            sentence = _("it is damaged before its first move: {cause}")
            raise ValueError(sentence.format(cause=_(entry.damage)))


@cache
def _change(point: int, content: int) -> tuple[int, int]:
    """Return a pair that all edits share, so that a rectangle costs little memory."""
    return point, content


def _edit(entry: Entry, size: int, turn: int) -> Edit:
    """Return a node's setup. Unless it says who is to play, that is whoever plays next."""
    properties = entry.properties
    changes = tuple(
        _change(point, content)
        for content, name in values.SETUP.items()
        if name in properties
        for point in read_points(properties[name], size)
    )
    ahead = (entry, *entry.children[:1])
    turn = next((COLORS[name] for e in ahead for name in COLORS if name in e.properties), turn)
    player = text_of(properties, "PL").upper()[:1] if "PL" in properties else ""
    return Edit(changes, (COLORS | {"1": BLACK, "2": WHITE}).get(player, turn))


def _opens_at_root(record: Record[Position]) -> bool:
    """Return whether the record is a problem or a tree of openings, which has no last move."""
    root = record.tree.root
    line = [root, *root.main_line()]
    forks = [node.number for node in line if len(node.children) > 1]
    if not forks or record.bots:
        return False
    is_game = record.names_winner or line[-1].number > LONGEST_OPENING
    is_opening = record.is_study and not is_game and not root.position.setup.handicap
    return WHITE in root.position.cells or (is_opening and forks[0] <= EARLY_FORK)


class _Reader:
    def __init__(self, record: Record[Position], replay: Replay) -> None:
        self._record, self._replay = record, replay
        self._size = record.tree.root.position.setup.size
        self._unlisted = 0
        self.here: Node[Position] | None = None

    def read_variations(self, root: Entry) -> None:
        unread = [(self._replay.start, child) for child in reversed(root.children)]
        is_variation = False  # The main line is read first.
        while unread:
            fork, entry = unread.pop()
            line = self._replay.branch(fork)
            try:
                if (is_variation or unread) and not (entry.properties or entry.damage):
                    self._replay.edit(line, Edit((), line.turn))  # An empty variation is one too.
                self._read_entry(entry, line, is_variation)
                while len(entry.children) == 1:
                    self._read_entry(entry := entry.children[0], line, is_variation)
            except ValueError as error:
                self._stop(line.node.number + 1, str(error).rstrip("."), is_variation)
                if not is_variation and unread and unread[-1][0].node is line.node:
                    # Or the next variation would pass for the main line.
                    line.node.add(Edit((), line.turn)).flaw = self._record.warnings[0]
            else:
                unread += [(line, child) for child in reversed(entry.children)]
                if entry.children:
                    continue
            is_variation = True
        if self._unlisted:
            warning = _("There are {count:,} more such faults.")
            self._record.warnings.append(warning.format(count=self._unlisted))

    def _stop(self, number: int, cause: str, is_variation: bool) -> None:
        warning = _("Reading stopped at move {number}: {cause}.")
        if is_variation:
            warning = _("Reading stopped at move {number} of a variation: {cause}.")
        warning = warning.format(number=number, cause=cause)
        if self._record.is_partial:
            self._warn(warning)
        else:
            self._record.warnings.insert(0, warning)
        self._record.is_partial = True

    def _warn(self, warning: str) -> None:
        if len(self._record.warnings) < MAX_WARNINGS:
            self._record.warnings.append(warning)
        else:
            self._unlisted += 1

    def _read_entry(self, entry: Entry, line: ScratchLine, is_variation: bool) -> None:
        """Take what is understood out of the entry. The rest stays with the node."""
        if entry.damage:
            raise ValueError(_(entry.damage))
        properties, before = entry.properties, line.node
        if not _OWN_ACTIONS.isdisjoint(properties):
            self._replay.act(line, _own_action(properties, line.node.position))
        elif not _EDITS.isdisjoint(properties):
            self._replay.edit(line, _edit(entry, self._size, line.turn))
            _drop_setup(properties)
        if "B" in properties and "W" in properties:
            raise ValueError(_("its node holds a move of each colour"))
        name = "B" if "B" in properties else "W"
        for value in properties.pop(name, ()):
            self._replay.move(line, read_point(value, self._size), COLORS[name])
            # In a variation, two moves in a row are a commentator's way to show a threat.
            if (flaw := line.node.flaw) and not (is_variation and flaw in MOVES_TWICE.values()):
                warning = _("Move {number} is illegal. {cause}")
                if is_variation:
                    warning = _("Move {number} of a variation is illegal. {cause}")
                self._warn(warning.format(number=line.node.number, cause=_(flaw)))
        if (control := self._record.time_control) and line.node is not before:
            line.node.clocks = take_clocks(properties, control)
        if properties:
            if line.node is before:
                self._replay.edit(line, Edit((), line.turn))
            self.take_notes(line.node, properties)

    def take_notes(self, node: Node[Position], properties: Properties) -> None:
        if properties.pop(values.HERE, None):
            self.here = node
        for text in properties.pop(values.ANALYSIS, ()):
            self._record.tree.keep_analysis(text.decode())
        read_notes(node, properties, self._size)


def _drop_setup(properties: Properties) -> None:
    """Leave the stones to the writer, unless it would have to spell out a rectangle."""
    names = values.SETUP.values()
    if not any(b":" in value for name in names for value in properties.get(name, ())):
        for name in names:
            properties.pop(name, None)


def _own_action(properties: Properties, position: Position) -> Action:
    """Take one of our own actions out of a node, with what other programs are told of it."""
    size, name = position.setup.size, min(_OWN_ACTIONS & properties.keys())
    texts = properties.pop(name)
    owned = {color: properties.pop(f"T{letter}", []) for letter, color in COLORS.items()}
    for derived in values.SETUP.values():
        properties.pop(derived, None)
    match name:
        case values.BLAST:
            points = [read_point(part, size) for part in texts[0].split(b":")]
            return Blast(points[-1], points[0] if len(points) > 1 else PASS)
        case values.RESUME:
            return Resume()
        case values.RESIGN | values.TIME_OUT:
            kind = Resign if name == values.RESIGN else TimeOut
            return kind(COLORS.get(texts[0].decode(), position.turn))
    dead = frozenset(stone for stone in _listed(texts, size) if position.cells[stone] != EMPTY)
    if name == values.MARKED:
        return Mark(dead)
    territory = {color: _listed(points, size) for color, points in owned.items()}
    return Count(dead, territory=territory if any(territory.values()) else None)


def _listed(texts: list[bytes], size: int) -> set[int]:
    """Return the points of a list that we wrote, which has no rectangles."""
    return {read_point(text, size) for text in texts} - {PASS}


def _keep_accepted_result(last: Node[Position], root: Properties) -> None:
    """Let the result in the file stand, where today's rules would count the game otherwise."""
    lead = header.black_lead(root)
    if not isinstance(last.action, Count) or lead is None:
        return
    # With a margin it is another action than today's count, which an undo may lead to.
    if any(lead != at.score(last.action.dead).black_lead for at in (last.before, last.position)):
        last.action = replace(last.action, margin=lead)
        last.position = last.before.after(last.action)
