"""Builds HTML and SVG as elements, so that text from a file can never become markup."""

from xml.etree.ElementTree import Element


def tag(name: str, *content: Element | str, **attributes: object) -> Element:
    """Return an element with any text ahead of its children. `_` in an attribute's name is `-`."""
    spelled = {
        key.strip("_").replace("_", "-"): f"{value:.4g}" if isinstance(value, float) else str(value)
        for key, value in attributes.items()
    }
    element = Element(name, spelled)
    element.text = "".join(part for part in content if isinstance(part, str))
    element.extend(part for part in content if isinstance(part, Element))
    return element
