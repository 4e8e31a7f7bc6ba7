"""A game's review as one page of HTML, to read or print. It has no script and no link."""

from xml.etree.ElementTree import Element, tostring

from engine.core.elements import tag
from engine.core.translation import _
from engine.match.game_analysis import GameAnalysis, Turn
from engine.match.tree import SIDES, P
from engine.table.candidates import ghosts
from engine.table.commentary import Commentary
from engine.table.diagram import drawn, text_at
from engine.table.report import Report
from engine.table.verdicts import criticism

DIAGRAMS_A_SIDE = 6
WIDTH, HEIGHT, MARGIN = 600, 120, 34  # Of the graph.
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STYLE = """
body { font: 11pt/1.4 sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em; color: #111 }
h1, p, td, th, figcaption { overflow-wrap: anywhere }
h2 { break-after: avoid; border-bottom: 1px solid #bbb }
table { border-collapse: collapse; width: 100% }
td, th { text-align: left; padding: .15em .6em .15em 0 }
.figures { display: grid; grid-template-columns: 1fr 1fr; gap: 1.4em }
figure { margin: 0; break-inside: avoid }
blockquote { white-space: pre-wrap; margin: .5em 0; padding: 0 .7em; border-left: 3px solid #bbb }
.note { color: #555 }
"""


def page(analysis: GameAnalysis[P], commentary: Commentary[P]) -> bytes:
    record, report = commentary.sides.record, Report(analysis, commentary)
    names = {side: record.seats[side].name or _(commentary.titles[side]) for side in SIDES}
    title = _("{near} vs {far}").format(near=names[1], far=names[2])
    facts = [record.about[key] for key in ("Event", "Date", "Result") if key in record.about]
    body = [
        tag("h1", title),
        tag("p", " · ".join([*facts, report.source()]), class_="note"),
        *_quoted(record.tree.root.comment),
        _table([("", *names.values()), *report.summary()[1:]]),
        _graph(analysis, commentary),
    ]
    for side in SIDES:
        if ranked := analysis.ranked_mistakes(side)[:DIAGRAMS_A_SIDE]:
            color = _(commentary.titles[side])
            heading = _("{name} ({side}): mistakes to learn from")
            if names[side] == color:
                heading = _("{side}: mistakes to learn from")
            figures = (_figure(analysis, commentary, turn) for turn in ranked)
            body.append(tag("h2", heading.format(name=names[side], side=color)))
            body.append(tag("div", *figures, class_="figures"))
    if mistakes := analysis.mistakes():
        rows = [
            (entry.phase, _(commentary.titles[turn.side]), *entry[2:])
            for turn in mistakes
            for entry in [report.entry(turn)]
        ]
        headings = _("Phase"), _("Side"), _("Move"), "", "", _("Loss")
        body += [tag("h2", _("Every mistake")), _table([headings, *rows])]
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("title", title),
        tag("style", STYLE),
    )
    html = tostring(tag("html", tag("head", *head), tag("body", *body)), "unicode", "html")
    return f"<!DOCTYPE html>\n{html}\n".encode(errors="replace")


def _quoted(*comments: str) -> list[Element]:
    return [tag("blockquote", comment) for comment in comments if comment]


def _table(rows: list[tuple[str, ...]]) -> Element:
    first, *others = rows
    cells = ([tag("th", cell) for cell in first], *([tag("td", c) for c in row] for row in others))
    return tag("table", *(tag("tr", *row) for row in cells))


def _figure(analysis: GameAnalysis[P], commentary: Commentary[P], turn: Turn[P]) -> Element:
    position, played = turn.start.position, turn.move.action
    text, stakes = criticism(commentary, turn, analysis.stronger_rank(turn.side))
    line = ghosts(commentary, position, turn.before.line)
    markup = *stakes, *line, *commentary.markup(position, played, "bad")
    heading = _("Move {number}: {move}, marked in red. The best line is numbered.")
    heading = heading.format(number=turn.move.number, move=commentary.name(position, played))
    comments = _quoted(*(node.comment for node in turn.end.turn()))
    caption = tag("figcaption", tag("b", heading), tag("div", text), *comments)
    return tag("figure", drawn(commentary.diagram(position), markup, commentary.colors), caption)


def _graph(analysis: GameAnalysis[P], commentary: Commentary[P]) -> Element:
    """Return the first side's lead, move by move, with a dot on each mistake."""
    found = ((node, analysis.findings.assessment(node)) for node in analysis.stops)
    leads = {node: each.lead for node, each in found if each}
    last, widest = max(analysis.stops[-1].number, 1), round(max([1, *map(abs, leads.values())]))
    at = {n: (WIDTH * n.number / last, -lead / widest * HEIGHT / 2) for n, lead in leads.items()}
    curve = " ".join(f"{x:.1f},{y:.1f}" for x, y in at.values())
    dots = (at[turn.start] for turn in analysis.mistakes())
    step = 10 * (last // 80 + 1)
    shapes = [
        tag("polygon", points=f"0,0 {curve} {WIDTH},0", fill="#ddd", stroke="#333"),
        *(tag("circle", cx=x, cy=y, r=2.5, fill="#d21f12") for x, y in dots),
        *(
            text_at((-18, -n * HEIGHT / 2), f"{n * widest:+}" if n else "0", 11, "#555")
            for n in (-1, 0, 1)
        ),
        *(
            text_at((WIDTH * number / last, HEIGHT / 2 + 12), str(number), 11, "#555")
            for number in range(step, last, step)
        ),
    ]
    box = f"{-MARGIN} {-HEIGHT / 2 - 16} {WIDTH + MARGIN + 6} {HEIGHT + 36}"
    caption = _("The lead of {side}, move by move.").format(side=_(commentary.titles[1]))
    picture = tag("svg", *shapes, viewBox=box, text_anchor="middle")
    return tag("figure", picture, tag("figcaption", caption, class_="note"))
