"""A world's profile in plain words."""

from typing import NamedTuple

from driftline.core.ehex import to_ehex
from driftline.voyage.worlds import World

_UNKNOWN, _ODD = "Unknown", "Off the usual scale"
_KM_PER_SIZE = 1_600
_STARPORTS = {
    "A": "Excellent, and builds starships",
    "B": "Good, and builds spacecraft",
    "C": "Routine, with a repair yard",
    "D": "Poor",
    "E": "A bare landing ground",
    "F": "A good local spaceport",
    "G": "A poor local spaceport",
    "H": "A primitive local spaceport",
    "X": "None",
    "Y": "None",
}
_AIR = (
    *("Vacuum", "A trace: wear a vacc suit", "Very thin and tainted", "Very thin: wear a respirator"),
    *("Thin and tainted: wear a filter", "Thin, but breathable", "Breathable", "Tainted: wear a filter"),
    *("Dense, but breathable", "Dense and tainted: wear a filter", "Exotic: bring your own air", "Corrosive"),
    *("Insidious: it gets through suits", "Breathable only on the heights", "Breathable only in the depths", "Unusual"),
)
_PEOPLE = (
    *("Nobody", "Tens", "Hundreds", "Thousands", "Tens of thousands", "Hundreds of thousands", "Millions"),
    *("Tens of millions", "Hundreds of millions", "Billions", "Tens of billions", "Hundreds of billions", "Trillions"),
)
_GOVERNMENTS = (
    *("None", "A company", "Direct democracy", "A closed oligarchy", "Representative democracy", "Feudal technocracy"),
    *("Ruled from another world", "Rival states", "A civil service", "An impersonal bureaucracy", "A popular dictator"),
    *("An unloved dictator", "A popular oligarchy", "A religious dictatorship", "A religious autocrat"),
    "A totalitarian oligarchy",
)
_LAWS = (
    *("Anything goes", "No bombs, gas or hidden pistols", "No energy weapons", "No military weapons"),
    *("No assault weapons", "No handguns", "No guns but shotguns", "No guns", "No guns or long blades"),
    *("No weapons outside the home", "No weapons at all", "No weapons, and movement is controlled"),
)
# Each from this tech level up.
_AGES = {0: "Stone age", 1: "Before industry", 4: "Industrial", 7: "Early spaceflight", 9: "Early starflight"}
_AGES |= {12: "Interstellar", 15: "The leading edge"}
_BASES = {
    **dict.fromkeys("NKDLZFGJPXOQUY", ("Naval base",)),
    **dict.fromkeys("SV", ("Scout base",)),
    **{"A": ("Naval base", "Scout base"), "2": ("Naval base", "Scout base"), "B": ("Naval base", "Scout way station")},
    **{"W": ("Scout way station",), "M": ("Military base",), "C": ("Corsair base",), "E": ("Embassy",)},
    **{"R": ("Clan base",), "T": ("Tlaukhu base",)},
}
_CODES = {
    **{"Ag": "Agricultural", "As": "Asteroids", "Ba": "Barren", "De": "Desert", "Fl": "Strange seas", "Ga": "Garden"},
    **{"Hi": "Crowded", "Ic": "Ice-capped", "In": "Industrial", "Lo": "Few people", "Na": "Non-agricultural"},
    **{"Ni": "Non-industrial", "Po": "Poor", "Ri": "Rich", "Va": "Airless", "Wa": "Water world", "Oc": "Ocean world"},
    **{"He": "Hellworld", "Ht": "High tech", "Lt": "Low tech", "Cp": "Subsector capital", "Cs": "Sector capital"},
    **{"Cx": "Capital", "Da": "Dangerous", "Fo": "Forbidden", "Pz": "Puzzling", "An": "Ancient site"},
}


class Reading(NamedTuple):
    label: str
    digit: str
    words: str


def _listed(words: tuple[str, ...], value: int) -> str:
    return words[value] if value < len(words) else _ODD


def survey(world: World) -> list[Reading]:
    size, seas, law, tech = (
        value or 0 for value in (world.size, world.hydrographics, world.law_level, world.tech_level)
    )
    wet = "Dry" if not seas else "Almost all sea" if seas >= 10 else f"{10 * seas}% sea"
    digits = (
        ("Size", world.size, f"{size * _KM_PER_SIZE:,} km across" if size else "An asteroid belt"),
        ("Air", world.atmosphere, _listed(_AIR, world.atmosphere or 0)),
        ("Seas", world.hydrographics, wet),
        ("People", world.population, _listed(_PEOPLE, world.population or 0)),
        ("Rule", world.government, _listed(_GOVERNMENTS, world.government or 0)),
        ("Law", world.law_level, _LAWS[min(law, len(_LAWS) - 1)]),
        ("Tech", world.tech_level, f"TL {tech}: {_AGES[max(level for level in _AGES if level <= tech)].lower()}"),
    )
    return [
        Reading("Starport", world.starport or "?", _STARPORTS.get(world.starport or "", _UNKNOWN)),
        *(
            Reading(label, "?", _UNKNOWN) if at is None else Reading(label, to_ehex(at), words)
            for label, at, words in digits
        ),
    ]


def bases_of(world: World) -> list[str]:
    return list(
        dict.fromkeys(
            base for code in world.bases or "" if code.isalnum() for base in _BASES.get(code, (f"Base {code}",))
        )
    )


def remarks_of(world: World) -> list[str]:
    return [_CODES.get(remark, remark) for remark in world.remarks]
