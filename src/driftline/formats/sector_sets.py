"""Several files as one map: each sector is given its name and its place, from whichever file has them."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from driftline.core.errors import MalformedError, fold, quote
from driftline.formats.reading import text_of
from driftline.formats.sector_metadata import SectorPlace, is_metadata, read_metadata
from driftline.formats.sectors import Sector, read_sector
from driftline.voyage.worlds import World

MOST_FILES = 200
_ABBREVIATED = 4


@dataclass(eq=False)
class _Group:
    """One file's worlds of one sector. Those that are known already have no `source`."""

    source: str
    name: str | None
    worlds: list[World]
    place: SectorPlace | None = None


def read_sectors(files: Sequence[tuple[str, bytes]], name: str = "", known: Collection[World] = ()) -> Sector:
    """`files` are sectors and metadata, each with its source, and `name` renames their sector.

    `known` are the worlds that they will be added to. Those that metadata places are given back too.
    """
    if len(files) > MOST_FILES:
        raise MalformedError(f"At most {MOST_FILES} files can be read together.")
    texts = [(source, text_of(data, source)) for source, data in files]
    metadata = [(source, read_metadata(text, source)) for source, text in texts if is_metadata(text)]
    sectors = [(source, read_sector(text, source)) for source, text in texts if not is_metadata(text)]
    warnings = [f"{source}: {it}" if files[1:] else it for source, sector in sectors for it in sector.warnings]
    groups = [group for source, sector in sectors for group in _groups(source, sector.worlds, sector.places)]
    earlier = _groups("", known, ())
    if not groups:
        groups = [group for group in earlier if not name or fold(group.name or "Unnamed") == fold(name)]
    warnings += _match(groups, metadata, chosen=bool(name))
    if not sectors:
        groups = [group for group in groups if group.place]
        if not groups:
            which = "or give the name of the sector that it is for" if known else "which has the worlds"
            raise MalformedError(f"{files[0][0]}: this says only where a sector lies. Add the sector's file, {which}.")
    elif name and len({group.place.at for group in groups if group.place}) > 1:
        raise MalformedError(f"These are several sectors, so they cannot all be called {quote(name)}.")
    else:
        warnings += _name(groups, name, earlier)
    places = {group.name: group.place.at for group in groups if group.place}
    for group in groups:
        if group.place and group.place.at != places[group.name]:
            raise MalformedError(
                f"{group.source}: {quote(group.name)} is given two places. Give each sector its own name."
            )
    for at in dict.fromkeys(places.values()):
        if _overlap(there := [group for group in groups if group.place and group.place.at == at]):
            sources = " and ".join(dict.fromkeys(group.source for group in there))
            warnings.append(f"{sources}: these lie at the same place, {at[0]},{at[1]}, and a hex shows only one world.")
    worlds = (
        replace(world, sector=group.name, sector_at=places.get(group.name))
        for group in groups
        for world in group.worlds
    )
    return Sector(sectors[0][1].format if sectors else "metadata", tuple(worlds), tuple(warnings))


def _groups(source: str, worlds: Iterable[World], places: Sequence[SectorPlace]) -> list[_Group]:
    groups: dict[object, _Group] = {}
    for world in worlds:
        if (key := (world.sector, world.sector_at)) not in groups:
            groups[key] = _Group(source, world.sector, [], next((it for it in places if it.at == key[1]), None))
        groups[key].worlds.append(world)
    return list(groups.values())


def _stem(source: str) -> str:
    return re.sub(r".*[/\\]|\.\w*$", "", source)


def _match(groups: list[_Group], metadata: list[tuple[str, list[SectorPlace]]], chosen: bool) -> list[str]:
    """By the sector's name, then by the file's, and last in the order given. Gives warnings."""
    named = {fold(name): place for _, places in metadata for place in places for name in place.names}
    named = {name[:_ABBREVIATED]: place for name, place in named.items()} | named
    lone = {source: places[0] for source, places in metadata if not places[1:]}
    stems = {fold(_stem(source)): place for source, place in lone.items()}
    for group in groups:
        stem = fold(_stem(group.source)) if sum(it.source == group.source for it in groups) == 1 else ""
        group.place = named.get(fold(group.name or "")) or stems.get(stem) or named.get(stem) or group.place
    spare = {source: place for source, place in lone.items() if place not in [group.place for group in groups]}
    # Of the sectors known already, only one that has no name, or was chosen, can be meant by another name.
    unplaced = [it for it in groups if not it.place and (it.source or not it.name or chosen)]
    if len(spare) == 1 and len({group.name for group in unplaced}) == 1 and not _overlap(unplaced):
        pairs = [(group, source) for group in unplaced for source in spare]
    elif len(spare) == len(unplaced):
        pairs = list(zip(unplaced, spare, strict=True))
    else:
        return [
            f"{source}: it fits none of the sectors, by name or by file name, and was left out." for source in spare
        ]
    for group, source in pairs:
        group.place = spare[source]
    guesses = [
        (group, source)
        for group, source in pairs
        if group.source and (len(spare) > 1 or (group.name and spare[source].names))
    ]
    return [f"{source} was taken to place {group.source}, though their names differ." for group, source in guesses]


def _overlap(groups: list[_Group]) -> bool:
    hexes = [{world.hex for world in group.worlds} for group in groups]
    return len(set().union(*hexes)) < sum(map(len, hexes))


def _name(groups: list[_Group], name: str, earlier: list[_Group]) -> list[str]:
    """A sector that is here already keeps its name. Files with no name or place are one sector, unless hexes clash."""
    at = {group.worlds[0].sector_at: group.name for group in earlier if group.worlds[0].sector_at}
    holding = {(world.hex, world.name): group.name for group in earlier for world in group.worlds if world.name}
    spellings = {fold(group.name): group.name for group in reversed([*earlier, *groups]) if group.name}
    nameless = [group for group in groups if not (name or group.name or group.place)]
    apart = nameless if _overlap(nameless) else []
    for group in groups:
        place, first = group.place, (group.worlds[0].hex, group.worlds[0].name)
        if name:
            group.name = name
        elif place and place.at in at:
            group.name = at[place.at]
        elif group.name:
            group.name = spellings[fold(group.name)]
        elif place and first in holding:
            group.name = holding[first]
        elif place and (place.names or groups[1:]):
            group.name = place.names[0] if place.names else "Sector {},{}".format(*place.at)
        elif group in apart:
            group.name = _stem(group.source)
        if place:
            at[place.at] = group.name
    return [
        f"{it.source}: it shares hexes with another file, so it is a sector of its own, not joined." for it in apart
    ]
