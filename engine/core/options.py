"""An option is described once, for the command line, the dialogs and the settings file alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.translation import _, number

Values = dict[str, Any]


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    choices: Sequence[Any]
    default: Any
    captions: Mapping[Any, str] | Callable[[Any], str] = field(default_factory=dict)
    check: Callable[[object], bool] | None = None  # For a value that is no choice from a list.
    applies: Callable[[Values], bool] = lambda values: True  # Otherwise a dialog leaves it out.
    lines: Mapping[Any, str] = field(default_factory=dict)  # What each choice means, for a dialog.

    def caption(self, value: Any) -> str:
        if callable(self.captions):
            return self.captions(value)
        if value in self.captions:
            return _(self.captions[value])
        if isinstance(value, float):
            return number(value, "")
        return (_("On") if value else _("Off")) if isinstance(value, bool) else str(value)

    def allows(self, value: object) -> bool:
        if self.check:
            return self.check(value)
        kinds = (int, float) if isinstance(self.default, float) else (type(self.default),)
        return type(value) in kinds and value in self.choices

    def stepped(self, value: Any, steps: int) -> Any:
        """Return the choice `steps` along. Short lists go round; scales stop at their ends."""
        index = (self.choices.index(value) if value in self.choices else 0) + steps
        if len(self.choices) <= 3:
            return self.choices[index % len(self.choices)]
        return self.choices[min(max(index, 0), len(self.choices) - 1)]


@dataclass(frozen=True)
class Form:
    """Options that belong together. `implied` gives the values that follow from a change."""

    name: str
    options: tuple[Option, ...]
    implied: Callable[[Values, Values], Values] = lambda values, changes: {}

    def defaults(self) -> Values:
        return {option.name: option.default for option in self.options}

    def known(self, values: Values) -> Values:
        return {o.name: values[o.name] for o in self.options if o.name in values}

    def without_mistakes(self, values: Values) -> Values:
        """Drop the values that are not allowed. Unknown names, perhaps a newer version's, stay."""
        wrong = {o.name for o in self.options if not o.allows(values.get(o.name, o.default))}
        return {name: value for name, value in values.items() if name not in wrong}

    def changed(self, values: Values, changes: Values) -> Values:
        news = {name: value for name, value in changes.items() if values[name] != value}
        return values | self.implied(values | changes, news) | changes


def name_list(name: str) -> Option:
    def is_names(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)

    return Option(name, "", (), [], check=is_names)


def list_option(name: str) -> Option:
    """Return a list of anything. Its owner checks each item, so that a bad one spoils no other."""
    return Option(name, "", (), [], check=lambda value: isinstance(value, list))


def dict_option(name: str) -> Option:
    """Return a dict of anything. Its owner checks each item, so that a bad one spoils no other."""
    return Option(name, "", (), {}, check=lambda value: isinstance(value, dict))


def text_option(name: str, label: str, **rest: Any) -> Option:
    return Option(name, label, (), "", check=lambda text: isinstance(text, str), **rest)


def switch(name: str, label: str, default: bool = False) -> Option:
    return Option(name, label, (False, True), default)
