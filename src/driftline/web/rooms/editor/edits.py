"""The changes that the page asks for. Each gives the path of what should be shown next."""

from copy import deepcopy
from typing import Literal, assert_never

from msgspec import Struct

from driftline.catalog.library import Library
from driftline.core.errors import IllegalError, MalformedError, fold, pick
from driftline.core.forms import text_of
from driftline.core.tables import marked, values
from driftline.core.words import counted
from driftline.formats.card_file import card_document
from driftline.intercept.rules.design import Crew
from driftline.intercept.rules.grid import ZERO, Square, distance, minus, plus, square_name
from driftline.intercept.rules.scenario import Aim, Condition, SideEntry, Trigger, ZoneEntry
from driftline.web.rooms.editor.controls import value_of
from driftline.web.rooms.editor.manuscript import Manuscript, Path, path_of
from driftline.web.rooms.editor.names import UNNAMED, following_names, handle_of, unused_name
from driftline.web.rooms.editor.parts import Part, applies, every_part, kind_of, members_of, noun_of, parts_along
from driftline.web.rooms.editor.stock import Stock

# The key of the field for the name that a zone stands under.
OWN_NAME = "called"


class _Edit(Struct, tag_field="do", forbid_unknown_fields=True):
    """`path` is an address, such as `sides/0/ships`."""

    path: str


class Add(_Edit, tag="add"):
    """One more of whatever the key holds, on a square or near it."""

    kind: str = ""
    near: Square = ZERO
    exactly: bool = False


class Remove(_Edit, tag="remove"):
    pass


class Copy(_Edit, tag="copy"):
    pass


class Promote(_Edit, tag="promote"):
    """Change places with the one before."""


class Drag(_Edit, tag="drag"):
    """A grip has gone `to` a square. An area moves as far as that is from `origin`, where a vector or radius starts."""

    grip: Literal["square", "area", "vector", "radius"]
    to: Square
    origin: Square = ZERO


Edit = Add | Remove | Copy | Promote | Drag


def _holder(path: Path) -> tuple[Part, str]:
    """The part that has the key which a path ends in."""
    for part in parts_along(path):
        if part.path == path[:-1] and path and path[-1] in part.members:
            return part, str(path[-1])
    raise MalformedError("A scenario has no such key.")


def type_in(script: Manuscript, library: Library, path: Path, typed: object) -> None:
    with following_names(script):
        if path[-1:] == (OWN_NAME,) and list(parts_along(path))[-1].is_a(ZoneEntry):
            if why_not_called(script, path[:-1], name := text_of(typed).strip()) is None:
                script.rename(path[:-1], name)
            return
        part, key = _holder(path)
        if part.members[key].names and isinstance(typed, str) and typed.startswith(UNNAMED):
            typed = handle_of(script, list(parts_along(path_of(typed.removeprefix(UNNAMED))))[-1])
        _give(script, part, key, value_of(part.members[key], typed))
        if key == "kind":
            _suit_kind(Stock(script, library, script.square(part.at("at")) or ZERO), part)


def why_not_called(script: Manuscript, zone: Path, name: str) -> str | None:
    if not name or fold(name) == "origin":
        return "give it a name."
    others = (script.key(path) for path in script.items(zone[:-1]) if path != zone)
    return "another zone has that name." if fold(name) in map(fold, others) else None


def _give(script: Manuscript, part: Part, key: str, value: object) -> None:
    if value is None:
        script.drop(part.at(key))
        return
    script.put(part.at(key), value)
    for rival in part.rivals if key in part.rivals else ():
        if rival != key:
            script.drop(part.at(rival))


def _suit_kind(stock: Stock, part: Part) -> None:
    script = stock.script
    for key in part.members:
        if not applies(script, part, key):
            script.drop(part.at(key))
    given = {key for key in part.members if script.get(part.at(key)) is not None}
    needs = stock.needs(part, kind_of(script, part))
    for key, value in needs.items():
        if key not in given and not (key in part.rivals and given & set(part.rivals)):
            script.put(part.at(key), value)


def apply(script: Manuscript, library: Library, edit: Edit) -> Path:
    path = path_of(edit.path)
    if not path or (script.get(path) is None and not isinstance(edit, Add | Drag)):
        raise IllegalError("That is no longer in the scenario.")
    with following_names(script):
        match edit:
            case Add():
                return _add(Stock(script, library, edit.near, edit.exactly), path, edit.kind)
            case Remove():
                script.drop(path)
                if not script.items(path[:-1]) and isinstance(path[-1], int):
                    script.drop(path[:-1])
                return path[:-1]
            case Copy():
                return _copy(Stock(script, library, script.square((*path, "at")) or ZERO), path)
            case Promote():
                if isinstance(rows := script.get(path[:-1]), list) and isinstance(place := path[-1], int) and place:
                    rows.insert(place - 1, rows.pop(place))
                return path[:-1]
            case Drag():
                _drag(Stock(script, library), path, edit)
                return path
            case _:
                assert_never(edit)


def _add(stock: Stock, path: Path, kind: str) -> Path:
    script, (part, key) = stock.script, _holder(path)
    member = part.members[key]
    if len(script.items(path)) >= member.most and member.shape != "struct":
        raise IllegalError(f"There may be at most {counted(member.most, noun_of(member.struct or object))} here.")
    if part.is_a(Condition):
        script.put(path, stock.condition(key))
    elif member.struct is None:
        _add_squares(stock, part, key)
    elif member.shape == "struct":
        inner = Part(path, member.struct)
        script.put(path, _cards_crew(stock, part) if inner.is_a(Crew) else stock.new(inner, _known(inner, kind)))
    else:
        if key == "steps" and kind_of(script, part) != "steps":
            _make_first_step(script, part)
        new = Part((*path, len(script.items(path))), member.struct)
        name = stock.name_for(new) if member.shape == "named" else ""
        return script.append(path, stock.new(new, _known(new, kind)), name)
    return path


def _known(part: Part, kind: str) -> str:
    if part.is_a(Trigger):
        return pick(kind, members_of(Condition), "condition")
    return pick(kind, dict(part.members["kind"].field.choices), "kind") if "kind" in part.members else kind


def _add_squares(stock: Stock, part: Part, key: str) -> None:
    """A ship that is given a zone for its square, or a square for its zones, stays where it was."""
    script, path = stock.script, part.at(key)
    corners = [square for end in (0, 1) if (square := script.square(part.at("zones", 0, end)))]
    middle = (sum(x for x, _ in corners) // 2, sum(y for _, y in corners) // 2) if len(corners) == 2 else None
    x, y = stock.free_square()
    match part.members[key].shape:
        case "areas" if script.items(path):
            script.append(path, stock.area((x, y)))
        case "areas":
            _give(script, part, key, [stock.area(script.square(part.at("at")) or (x, y))])
        case "places":
            last = script.square(script.items(path)[-1]) if script.items(path) else None
            script.append(path, list(stock.within_sheet(plus(last, (3, 3)))) if last else [x, y])
        case "place":
            _give(script, part, key, list(middle or (x, y)))
        case _:
            raise MalformedError("Nothing can be added there.")


def _cards_crew(stock: Stock, ship: Part) -> object:
    """A ship's own crew replaces its card's whole, so it starts as a copy."""
    card = stock.script.line(ship.at("card"))
    refit = stock.script.get(("cards", card, "crew"))
    card = stock.script.line(("cards", card, "base")) or card
    known = fold(card) in map(fold, stock.library.card_names())
    crew = card_document(stock.library.card(card)).get("crew", {}) if known else {}
    return {"skill": Crew().skill} | _bare(crew) | _bare(refit if isinstance(refit, dict) else {})


def _bare(table: dict[str, object]) -> dict[str, object]:
    """Marks of origin have no place within a list."""
    return values(marked(table, "The crew"))


def _make_first_step(script: Manuscript, goal: Part) -> None:
    keys = [key for key in members_of(Aim) if script.get(goal.at(key)) is not None]
    step = {key: script.get(goal.at(key)) for key in keys}
    for key in keys:
        script.drop(goal.at(key))
    script.put(goal.at("steps"), [step])


def _copy(stock: Stock, path: Path) -> Path:
    script, part = stock.script, list(parts_along(path))[-1]
    owner, key = _holder(path[:-1])
    if part.path != path or len(script.items(path[:-1])) >= owner.members[key].most:
        raise IllegalError("There is no room for a copy.")
    square = stock.free_square() if script.square(part.at("at")) else None
    name = stock.name_for(part) if part.is_a(SideEntry, ZoneEntry) else ""
    copy = Part(script.append(path[:-1], deepcopy(script.get(path)), name), part.struct)
    if square:
        script.put(copy.at("at"), square)
    for inner in list(every_part(script, copy)):
        if called := script.line(inner.at("name")):
            script.put(inner.at("name"), unused_name(script, called[:75]))
    return copy.path


def _drag(stock: Stock, path: Path, drag: Drag) -> None:
    script, to = stock.script, stock.within_sheet(drag.to)

    def move(at: Path, square: Square) -> None:
        """A square that was given by its name still is."""
        if script.square(at) != square:
            script.put(at, square_name(square, script.sheet) if script.line(at) else list(square))

    match drag.grip:
        case "square":
            move(path, to)
        case "vector":
            _give(script, *_holder(path), None if drag.to == drag.origin else list(minus(drag.to, drag.origin)))
        case "radius":
            script.put(path, max(distance(to, drag.origin), int(isinstance(path[-1], int))))
        case "area":
            corners = {end: square for end in script.items(path) if (square := script.square(end))}
            by = minus(drag.to, drag.origin)
            for square in corners.values():
                by = minus(stock.within_sheet(plus(square, by)), square)
            for end, square in corners.items():
                move(end, plus(square, by))
        case _:
            assert_never(drag.grip)
