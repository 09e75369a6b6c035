"""Keys and values as TOML text, for the files that we write for people to edit."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any


def toml_key(path: Iterable[str]) -> str:
    return ".".join(key if re.fullmatch("[A-Za-z0-9_-]+", key) else toml_value(key) for key in path)


def toml_value(value: object) -> str:
    """On one line. A table leaves out its keys that hold None."""
    if isinstance(value, Mapping):
        pairs = (f"{toml_key([key])} = {toml_value(item)}" for key, item in value.items() if item is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    # JSON and TOML write scalars alike, but for the one control character that JSON leaves bare.
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


def toml_lines(table: Mapping[str, Any], *, rows: str = "") -> list[str]:
    """A line for each key that holds something. The list under `rows` comes last, with a line for each item."""
    lines = [f"{key} = {toml_value(value)}" for key, value in table.items() if value not in (None, {}) and key != rows]
    if rows in table:
        lines += [f"{rows} = [", *(f"  {toml_value(row)}," for row in table[rows]), "]"]
    return lines
