"""A scenario file that is being edited. It may be half made or wrong, so it is read without being checked.

A path is canonical keys and places, such as `("sides", 0, "ships", 2, "at")`. A table of named things is counted as a
list is, so that a path outlasts a change of name.
"""

import re
from contextlib import suppress
from typing import Any, cast

from msgspec import inspect

from driftline.core.documents import parse_toml
from driftline.core.errors import DriftlineError, StaleError, fold
from driftline.core.toml_edits import rewritten
from driftline.core.working import ORIGINS
from driftline.intercept.rules.grid import STANDARD_SHEET, Sheet, Square, parse_square
from driftline.intercept.rules.scenario import LARGEST_SHEET, Scenario

Path = tuple[str | int, ...]

SHEET_SIZES = range(5, LARGEST_SHEET + 1, 10)
_NAMED = [
    (member.name,)
    for member in cast(inspect.StructType, inspect.type_info(Scenario)).fields
    if isinstance(member.type, inspect.DictType)
]


def path_of(address: str) -> Path:
    return tuple(int(step) if re.fullmatch("[0-9]{1,4}", step) else step for step in address.split("/") if step)


def address_of(path: Path) -> str:
    return "/".join(map(str, path))


def _steps(key: str) -> Path:
    return path_of(re.sub(r"[.\[\]]", "/", key))


def _unmarked(value: Any) -> Any:
    """`{ published = 26 }` is 26."""
    while isinstance(value, dict) and len(value) == 1 and fold(key := next(iter(value))) in ORIGINS:
        value = value[key]
    return value


def _keys(node: object) -> list[Any]:
    if isinstance(node, dict):
        return [key for key in node if fold(key) != "origin"]
    return list(range(len(node))) if isinstance(node, list) else []


def _spelling(node: object, step: str | int) -> Any:
    """The file's own key for a step, or None."""
    if isinstance(step, int):
        return next(iter(_keys(node)[step:]), None)
    if not isinstance(node, dict):
        return None
    return step if step in node else next((key for key in node if fold(key) == fold(step)), None)


class Manuscript:
    def __init__(self, text: str, file: str) -> None:
        self._text, self.file = text, file
        self.document = parse_toml(text, file)

    def text(self) -> str:
        return rewritten(self._text, self.document, self.file)

    def get(self, path: Path) -> Any:
        node: Any = self.document
        for step in path:
            if (key := _spelling(node, step)) is None:
                return None
            node = _unmarked(node[key])
        return node

    def word(self, path: Path) -> str:
        """A fixed word, however it was typed."""
        return fold(self.line(path))

    def line(self, path: Path) -> str:
        return value if isinstance(value := self.get(path), str) else ""

    def pair(self, path: Path) -> tuple[int, int] | None:
        match self.get(path):
            case [int(x), int(y)]:
                return x, y
        return None

    def square(self, path: Path) -> Square | None:
        with suppress(DriftlineError):
            return parse_square(name, self.sheet) if (name := self.line(path)) else self.pair(path)
        return None

    @property
    def sheet(self) -> Sheet:
        sheet = self.pair(("sheet",))
        return sheet if sheet and all(extent in SHEET_SIZES for extent in sheet) else STANDARD_SHEET

    def items(self, path: Path) -> list[Path]:
        """The paths of all that a list or a table holds."""
        return [(*path, index) for index in range(len(_keys(self.get(path))))]

    def key(self, path: Path) -> str:
        """The name that a side or a zone stands under."""
        return str(_spelling(self.get(path[:-1]), path[-1]))

    def spelled(self, path: Path) -> str:
        """A path as a refusal has it."""
        return ".".join(self.key(path[: at + 1]) if path[:at] in _NAMED else str(step) for at, step in enumerate(path))

    def located(self, key: str) -> Path:
        """The path of a refusal's key, such as `sides.A.ships[0].at`."""
        table, _, rest = key.partition(".")
        if (table,) not in _NAMED:
            return _steps(key)
        # A name may have a dot in it.
        names = [self.key(path) for path in self.items((table,))]
        name = max((name for name in names if f"{rest}.".startswith(f"{name}.")), key=len, default=None)
        return (table,) if name is None else (table, names.index(name), *_steps(rest.removeprefix(name)))

    def put(self, path: Path, value: object) -> None:
        """The value is the user's own, so it loses any mark of origin, and is marked if its table has another."""
        parent, origin = self._opened(path)
        key = _spelling(parent, path[-1])
        if key is None and not (isinstance(parent, dict) and isinstance(path[-1], str)):
            raise _gone()
        if key is None or _unmarked(parent[key]) != value:
            marked = origin != "house" and not isinstance(value, dict) and value != []
            parent[path[-1] if key is None else key] = {"house": value} if marked else value

    def drop(self, path: Path) -> None:
        parent = self.get(path[:-1])
        if (key := _spelling(parent, path[-1])) is not None:
            del parent[key]

    def append(self, path: Path, value: object, name: str = "") -> Path:
        """To a list, or under a `name` to a table. Gives the new item's path."""
        if self.get(path) is None:
            self.put(path, {} if name else [])
        holder, _ = self._opened((*path, 0))
        if isinstance(holder, dict) and name:
            holder[name] = value
        elif isinstance(holder, list) and not name:
            holder.append(value)
        else:
            raise _gone()
        return self.items(path)[-1]

    def rename(self, path: Path, name: str) -> None:
        table, old = self.get(path[:-1]), self.key(path)
        entries = [(name if key == old else key, item) for key, item in table.items()]
        table.clear()
        table.update(entries)

    def _opened(self, path: Path) -> tuple[Any, str]:
        """What holds the last step, with any tables that were missing, and the origin of a bare value in it."""
        node: Any = self.document
        origin, listed = "house", False
        for depth, step in enumerate(path):
            if not isinstance(node, dict | list):
                raise _gone()
            # A list is one value, and nothing in it has a mark.
            listed = listed or isinstance(node, list)
            if (mark := _spelling(node, "origin")) is not None:
                origin = fold(str(node[mark]))
            if depth == len(path) - 1:
                break
            if (key := _spelling(node, step)) is None:
                if isinstance(step, int) or isinstance(node, list):
                    raise _gone()
                node[key := step] = {}
            node[key] = _unmarked(node[key])
            node = node[key]
        return node, "house" if listed else origin


def _gone() -> StaleError:
    return StaleError("The scenario has no such part any more.")
