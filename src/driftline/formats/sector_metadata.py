"""Where a sector lies: the Traveller Map's metadata, as XML or JSON, or the comments at the head of a sector file."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from xml.etree import ElementTree

from driftline.core.documents import parse_json
from driftline.core.errors import MalformedError, naming, quote
from driftline.core.text import printable
from driftline.formats.reading import ANY_DASH, Warnings, squeezed
from driftline.voyage.worlds import FURTHEST_SECTOR

_LONGEST_NAME = 60
_XML = re.compile(r"\s*<(?:\?xml|!|sectors?\b)", re.IGNORECASE)
_JSON = re.compile(r'\s*(?://.*\n\s*)?(?:\[\s*)?\{\s*["}/]')
_NUMBER = rf"[+{ANY_DASH}]?[0-9]{{1,9}}"
# What a spreadsheet adds around a comment.
_PADDING = ' \t",;|'
_PLACE = re.compile(
    rf"(?:(?:location|position|coordinates)\s*:\s*)?\(?(?:x\s*[:=]\s*)?({_NUMBER})\s*,\s*(?:y\s*[:=]\s*)?({_NUMBER})\)?",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:name|abbreviation)\s*:\s*(.+?)(?: \(\w\w\))?", re.IGNORECASE)


class SectorPlace(NamedTuple):
    """`at` is east and south, in sectors. The first of its `names` is its own."""

    at: tuple[int, int]
    names: tuple[str, ...]


def is_metadata(text: str) -> bool:
    return bool(_XML.match(text) or _JSON.match(text))


def read_metadata(text: str, source: str) -> list[SectorPlace]:
    """Of one sector, or of a list of them, where any without a place is passed over."""
    sectors = list(_xml_sectors(text, source) if _XML.match(text) else _json_sectors(parse_json(text, source)))
    with naming(source):
        places = [_place(x, y, names) for x, y, names in sectors if None not in (x, y)]
        if not places:
            raise MalformedError("no worlds or sector's place found. Metadata needs an X and a Y, such as -4 and -1.")
    return places


def _xml_sectors(text: str, source: str) -> Iterator[tuple[object, object, list[object]]]:
    if "<!ENTITY" in text:
        raise MalformedError(f"{source}: metadata may not define entities.")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise MalformedError(f"{source}: the XML is broken: {error}.") from None
    for sector in (element for element in (root, *root) if _tag(element.tag) == "sector"):
        parts = [(_tag(key), value) for key, value in sector.items()]
        parts += [(_tag(child.tag), child.text or "") for child in sector]
        names: list[object] = [value for tag in ("name", "abbreviation") for key, value in parts if key == tag]
        yield dict(parts).get("x"), dict(parts).get("y"), names


def _tag(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _json_sectors(document: object) -> Iterator[tuple[object, object, list[object]]]:
    listed = _keys(document).get("sectors", document)
    for sector in map(_keys, listed if isinstance(listed, list) else [listed]):
        given = sector["names"] if isinstance(sector.get("names"), list) else []
        names = [_keys(name).get("text", name) for name in given]
        yield sector.get("x"), sector.get("y"), [*names, sector.get("name"), sector.get("abbreviation")]


def _keys(value: object) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _place(x: object, y: object, names: Sequence[object]) -> SectorPlace:
    words = (printable(squeezed(name))[:_LONGEST_NAME] for name in names if isinstance(name, str) and name.strip())
    return SectorPlace((_coordinate(x, "X"), _coordinate(y, "Y")), tuple(words))


def _coordinate(value: object, axis: str) -> int:
    text = str(value).strip().removesuffix(".0")
    if not re.fullmatch(_NUMBER, text) or abs(number := int(re.sub(f"[{ANY_DASH}]", "-", text))) > FURTHEST_SECTOR:
        raise MalformedError(f"{axis} is {quote(value)}, not a whole number of sectors within {FURTHEST_SECTOR} of 0.")
    return number


def places_in_comments(lines: Sequence[str], warnings: Warnings) -> dict[int, SectorPlace]:
    """By line. The Traveller Map heads a sector with `# Deneb`, then `# -3,-1`, and further down `# Name: Deneb`."""
    places: dict[int, SectorPlace] = {}
    bare = ((line, text.strip(_PADDING)) for line, text in enumerate(lines, 1) if "#" in text)
    comments = {line: squeezed(text.lstrip("#")) for line, text in bare if text.startswith("#")}
    for line, comment in comments.items():
        if not (found := _PLACE.fullmatch(comment)):
            continue
        title = comments.get(line - 1, "")
        names = [name[1] for near in range(line - 3, line + 9) if (name := _NAME.fullmatch(comments.get(near, "")))]
        try:
            places[line] = _place(found[1], found[2], [*names, "" if ":" in title else title])
        except MalformedError as error:
            warnings.add(line, f"the sector's place was left out: {error}")
    return places
