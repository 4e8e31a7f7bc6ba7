"""The dialog in which players say how strong they are."""

from collections.abc import Callable, Sequence

from engine.app.games import GO, KHET, Game
from engine.core.options import Option, Values
from engine.core.translation import N_, _
from engine.go.ranks import PLAYED_RANKS, level_of, parse_rank, rank_of
from engine.go.scale import rank_caption
from engine.ui.dialog import Dialog
from engine.ui.sheet import Button
from engine.ui.slider import Slider

_STEPS = GO.scale.steps[:-1]  # Full strength is nobody's rank.
_EXPERIENCE = {
    1.0: N_("None yet"),
    2.0: N_("A few games"),
    3.5: N_("Many games"),
    5.0: N_("I mostly win"),
}


def _rank_title(level: float) -> str:
    """Return a step's name without its level, which says nothing to a newcomer."""
    return GO.scale.caption(level) if rank_of(level) in PLAYED_RANKS else GO.scale.title(level)


def _rank_slider() -> Slider:
    ranks = [rank for rank in PLAYED_RANKS if rank % 5 == 1]  # 25 kyu, 20 kyu and so on.
    labels = tuple(map(rank_caption, ranks))
    return Slider(_STEPS, tuple(map(level_of, ranks)), labels, GO.scale.typed)


QUESTIONS = {
    GO: Option("level", N_("Your rank"), _STEPS, level_of(parse_rank("20k")), _rank_title),
    KHET: Option("level", N_("Your experience"), list(_EXPERIENCE), 2.0, _EXPERIENCE),
}
ADVICE = {
    GO: N_(
        "A guess will do: your games will correct it. After a few games people are about 25 kyu, "
        "and club players are often 10 kyu or stronger."
    ),
    KHET: N_("A guess will do: your games will correct it."),
}


def rough_levels(game: Game) -> dict[str, float]:
    """Return a few levels by their captions, for someone who has played before to pick from."""
    if game is GO:
        levels = (level_of(parse_rank(rank)) for rank in ("25k", "20k", "15k", "10k", "5k", "1d"))
        return {GO.scale.caption(level): level for level in levels}
    return {_(caption): level for level, caption in _EXPERIENCE.items() if level > 1}


def strength_dialog(
    game: Game,
    values: Values,
    more: Sequence[Option],
    buttons: Sequence[Button],
    on_escape: Callable[[], None] = lambda: None,
) -> Dialog:
    """Return a dialog that asks for `values["level"]`, and then for `more`."""
    question, title = QUESTIONS[game], _("How well do you play {game}?").format(game=_(game.title))
    values.setdefault("level", question.default)
    values["level"] = min(question.choices, key=lambda level: abs(level - values["level"]))
    sliders = {"level": _rank_slider()} if game is GO else {}
    dialog = Dialog(title, buttons, _(ADVICE[game]), sliders=sliders, on_escape=on_escape)
    return dialog.editing(values, [question, *more])
