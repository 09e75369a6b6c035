"""Look-ups: the range scale, and tech levels."""

import re

from driftline.core.errors import IllegalError, MalformedError, quote
from driftline.personal.limits import MOST_TL, within
from driftline.personal.micro.rules import Band, MicroRules

METRES = {"m": 1.0, "km": 1e3, "au": 149_597_870_700.0, "ly": 9_460_730_472_580_800.0, "pc": 3.085677581491367e16}
_SPELLINGS = {"": "m", "metre": "m", "meter": "m", "kilometre": "km", "kilometer": "km", "parsec": "pc"}
_MULTIPLES = {"million": 1e6, "billion": 1e9, "trillion": 1e12}
_DISTANCE = re.compile(
    r"(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?(?:e\d\d?)?) ?(million|billion|trillion)? ?([a-z -]*)", re.ASCII
)


def limit_of(band: Band) -> float:
    return band.up_to * METRES[band.unit]


def band_at(metres: float, rules: MicroRules) -> str:
    if not metres >= 0:
        raise MalformedError(f"A range is 0 metres or more, not {metres:g}.")
    for name, band in rules.ranges.items():
        if metres <= limit_of(band):
            return name
    raise IllegalError(f"That is beyond the range scale, which ends at {band.up_to:,} {band.unit}.")


def parse_distance(text: str) -> float:
    """The metres in `150`, `3 km`, `2 million km`, `1 au`, `4 ly` or `2 parsecs`."""
    if found := _DISTANCE.fullmatch(" ".join(text.lower().split())):
        word = found[3].removesuffix("s")
        unit = "ly" if word.startswith("light") and word.endswith("year") else _SPELLINGS.get(word, word)
        if unit in METRES:
            return float(found[1].replace(",", "")) * _MULTIPLES.get(found[2], 1) * METRES[unit]
    raise MalformedError(f"{quote(text)} is not a distance. Write it like 150, '3 km', '1 au', '4 ly' or '2 pc'.")


def check_tl(tl: int) -> int:
    return within(tl, 0, MOST_TL, "A tech level")


def era_at(tl: int, rules: MicroRules) -> str:
    return _highest_reached(tl, {name: era.from_tl for name, era in rules.tech_levels.items()})


def medicine_at(tl: int, rules: MicroRules) -> str:
    return _highest_reached(tl, {name: tier.from_tl for name, tier in rules.medicine.items()})


def _highest_reached(tl: int, starts: dict[str, int]) -> str:
    check_tl(tl)
    reached = [name for name, start in starts.items() if start <= tl]
    return max(reached, key=starts.__getitem__) if reached else min(starts, key=starts.__getitem__)
