"""SVG elements as text. Whatever is not already `Markup` is escaped, so a user's text stays text."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from driftline.core.text import printable

# XML has no way to write these, even escaped.
_NOT_XML = re.compile("[\ufffe\uffff]")


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def points(pairs: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in pairs)


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """`stroke_width=2` is `stroke-width="2"`, `class_` is `class`, and an attribute of None is left out."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_text(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{pairs}>{''.join(map(_text, children))}</{name}>" if children else f"<{name}{pairs}/>")


def picture(width: float, height: float, /, *children: str, **attributes: object) -> Markup:
    """A whole drawing, which can stand in a page or be saved as a file."""
    box = f"0 0 {number(width)} {number(height)}"
    return tag("svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=box, **attributes)


def _text(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return number(value) if isinstance(value, float) else escape(_NOT_XML.sub("\ufffd", printable(str(value))))
