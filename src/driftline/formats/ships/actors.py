"""Ships exported from Foundry VTT's twodsix system. A part's name and rating are read as a paragraph's phrases are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from driftline.core.errors import quote
from driftline.core.text import printable
from driftline.formats.foundry import actors_in, list_at, system_of, table_at, text_at, value_at
from driftline.formats.reading import Warnings, squeezed
from driftline.formats.ships.phrases import ARMOUR_BY_SHARE, COUNTED, TONS, WIDTHS
from driftline.formats.ships.survey import MOST_ALIKE, Stated, Survey
from driftline.formats.ships.wording import Sentence, number, pattern

MOST_PARTS = 500

_LONGEST_WORDS = 200
_ARMOUR_SHARE = 5
# What a part of a subtype is, for when its name says only "Basic Military" and its rating only "2".
_NOUNS = {"sensor": "{} sensors", "electronics": "{} sensors", "hull": "{} hull"}
_BARE = {"armor": "armour", "computer": "computer", "jump": "jump", "maneuver": "g"}
_JUMP = r"jump|\bj (drive|\d)|\bftl\b|hyper"
_OWN_NUMBER = re.compile(r"(?i)^([0-9]{1,4}) ?x? (?!d?tons?\b|g\b)| ?(?:\bx|×) ?([0-9]{1,4})$")
_ROUNDS = {"nuclear": "nuclear missile", "missiles": "missile|torpedo", "canisters": "sand|cann?ister"}
_LAUNCHER = "rack|launcher|caster|turret|mount|bay|bank|barbette|tube"
# A list's way of naming a weapon, and a sentence's: "Turret #2: Laser, Beam", "Beam Laser (Triple Turret)".
_REWORDED = (
    (r"(turret|mount|hardpoint) ?#?\d+\b(?! ?x)", "turret"),
    (r"laser ?[,(] ?(beam|pulse|mining)\b(?! laser)\)?", r"\1 laser"),
    (r" ?[,(] ?((\w+ )?(turret|bay|barbette))\)?$", r" \1"),
)
# A computer's figure above this is its rating, and not its model.
_BEST_MODEL = 9
# Before parts were items, the sheet had a slot for each. These are their subtypes.
_SLOTS = {
    "armor": "armor",
    "m-drive": "maneuver",
    "j-drive": "jump",
    "computer": "computer",
    "sensors": "sensor",
    "fuel_tanks": "fuel",
}


class _Part(NamedTuple):
    """`tons` is of all of them."""

    name: str
    subtype: str
    rating: str = ""
    quantity: int = 1
    tons: float = 0
    base_hull: bool = False
    status: str = ""

    @property
    def words(self) -> str:
        return (f"{self.quantity} " if self.quantity > 1 else "") + ", ".join(filter(None, [self.name, self.rating]))


def read(text: str, start: int, source: str, warnings: Warnings) -> Iterator[Survey]:
    for line, actor in actors_in(text, start, source, warnings):
        if (kind := text_at(actor, "type")).lower() == "ship":
            yield _survey(line, actor)
        else:
            warnings.add(
                line, f"{quote(text_at(actor, 'name'))} skipped, because its type is {quote(kind)}, not 'ship'."
            )


def _words(holder: object, *keys: str) -> str:
    return (
        "" if isinstance(value_at(holder, *keys), dict | list) else printable(text_at(holder, *keys))[:_LONGEST_WORDS]
    )


def _amount(holder: object, *keys: str) -> float:
    """Older sheets keep numbers as text, with whatever was typed around them."""
    found = pattern("#").search(words := _words(holder, *keys))
    return number(found[1]) if found and not words.startswith("-") else 0


def _survey(line: int, actor: object) -> Survey:
    system = system_of(actor)
    stats, survey = table_at(system, "shipStats"), Survey(line, name=_words(actor, "name"))
    survey.summary = squeezed(re.sub(r"<[^<>]*>", " ", printable(text_at(system, "description"))))
    items = list_at(actor, "items")[:MOST_PARTS]
    components = [item for item in items if text_at(item, "type").lower() == "component"]
    tons = _tons(survey, system, [_part(item, 0) for item in components])
    parts = [_part(item, tons) for item in components] or list(_slots(system))
    parts = [part for part in parts if part.quantity]
    armed = any(part.subtype == "armament" for part in parts)
    for part in parts:
        if not (_read_part(survey, part, armed) or part.base_hull):
            survey.left_out.append(part.words)
        elif part.status in ("damaged", "destroyed", "off"):
            survey.assume(part.name, f"is {part.status} on the sheet, and works on the card")
    others = (item for item in items if text_at(item, "type").lower() not in ("component", "ship_position"))
    survey.left_out += filter(None, (_words(item, "name") for item in others))
    if extra := len(list_at(actor, "items")[MOST_PARTS:]):
        survey.left_out.append(f"{extra:,} items after the first {MOST_PARTS}")

    # The sheet's value is in MCr, unless it says otherwise.
    survey.read_facts([Sentence(f"costs {_words(system, 'shipValue')}")])
    totals = {
        "tl": _amount(system, "techLevel"),
        "jump": _amount(stats, "drives", "jDrive", "rating"),
        "g": _amount(stats, "drives", "mDrive", "rating"),
        "armour": _amount(stats, "armor", "value"),
        "fuel": _amount(stats, "fuel", "max") or _amount(stats, "fuel"),
        "price": _amount(system, "shipValue") or _amount(system, "ship_value"),
    }
    for fact, total in totals.items():
        if total and not (fact == "price" and "credits" in survey.facts):
            survey.state(fact, total, f"{total:g}")
    if tons:
        _estimate_armour(survey, parts, tons)
        _estimate_cargo(survey, system, parts if components else [], tons)
    return survey


def _tons(survey: Survey, system: object, parts: list[_Part]) -> float:
    total, hulls = _amount(system, "shipStats", "mass", "max"), sum(part.tons for part in parts if part.base_hull)
    if hulls and total and hulls != total:
        survey.assumed.append(f"Its base hull is {hulls:,g} tons and its sheet says {total:,g}. The hull is believed.")
    if tons := hulls or total:
        survey.state("tons", tons, f"{tons:,g} tons")
    elif found := pattern(f"# {TONS}").search(
        f"{survey.name} {survey.summary[:_LONGEST_WORDS]} {_words(system, 'notes')}"
    ):
        survey.state("tons", tons := number(found[1]), found[0])
        survey.assume(found[0], "is taken for its hull, since the sheet has no tonnage")
    return tons


def _part(item: object, hull: float) -> _Part:
    system, name = system_of(item), _words(item, "name")
    quantity = min(MOST_ALIKE, round(_amount(system, "quantity"))) if _words(system, "quantity") else 1
    subtype = _words(system, "subtype").lower()
    if subtype == "drive":
        subtype = "jump" if pattern(_JUMP).search(f"{_words(system, 'driveType')} {name}") else "maneuver"
    tons = quantity * _amount(system, "weight") * (hull / 100 if value_at(system, "weightIsPct") is True else 1)
    base_hull = value_at(system, "isBaseHull") is True
    return _Part(name, subtype, _words(system, "rating"), quantity, tons, base_hull, _words(system, "status").lower())


def _slots(system: object) -> Iterator[_Part]:
    stats = table_at(system, "shipStats")
    slots = [(subtype, value_at(stats, key)) for key, subtype in _SLOTS.items()]
    slots += [("armament", slot) for slot in table_at(stats, "weapons").values()]
    slots += [("", slot) for slot in (*table_at(system, "systems").values(), value_at(system, "staterooms"))]
    for subtype, slot in slots[:MOST_PARTS]:
        if name := _words(slot, "name"):
            yield _Part(name, subtype, tons=_amount(slot, "weight"))


def _sentence(part: _Part) -> Sentence:
    """With its number first, as in a paragraph. The name may have one of its own: "Staterooms x10", "4 Low Berths"."""
    name, quantity = part.name, part.quantity
    for listed, spoken in _REWORDED if part.subtype in ("armament", "mount") else ():
        name = re.sub(listed, spoken, name, flags=re.IGNORECASE)
    if own := _OWN_NUMBER.search(name):
        name, quantity = name.replace(own[0], ""), int(own[1] or own[2]) if quantity == 1 else quantity
    named = _NOUNS.get(part.subtype, "{}")
    return Sentence(", ".join(named.format(words) for words in (f"{quantity} {name}", part.rating) if words))


def _rounds(part: _Part) -> str:
    """The kind of ammunition that it is, if any. A sheet may list that among the weapons."""
    weapon = part.subtype == "armament" and (part.quantity <= WIDTHS["triple"] or pattern(_LAUNCHER).search(part.name))
    if weapon or part.subtype in ("mount", "software"):
        return ""
    return next((fact for fact, words in _ROUNDS.items() if pattern(words).search(part.name)), "")


def _read_part(survey: Survey, part: _Part, armed: bool) -> bool:
    """Whether it told anything. If the ship is `armed` with parts of its own, its mounts only repeat them."""
    own, sentence = Survey(survey.line), _sentence(part)
    many, rounds = number(sentence.text.split()[0]), _rounds(part)
    if not rounds and (part.subtype == "armament" or (part.subtype == "mount" and not armed)):
        own.read_weapons([sentence], listed=True)
    if part.subtype in ("cargo", "storage") and part.tons and pattern(r"cargo(?!:)|\bhold\b").search(part.name):
        own.add("cargo", part.tons, part.name)
    elif part.subtype == "cargo":
        # Anything else of this subtype is goods.
        return False
    elif rounds and many > 1:
        own.add(rounds, many, part.words)
    elif part.subtype in ("vehicle", "dock"):
        own.read_craft(sentence)
        if own.facts and part.tons and part.subtype == "vehicle":
            own.facts["hangar"] = Stated(part.tons, part.words)
    elif part.subtype not in ("software", "power"):
        own.read_facts([sentence])
        if part.subtype == "fuel" and part.tons and not own.facts.keys() - {"fuel", "parsecs", "jump"}:
            own.facts.clear()
            own.add("fuel", part.tons, part.name)
        fact, figure = _BARE.get(part.subtype), pattern(r"^(?!TL)([a-z]+ )?#|^%$").search(part.rating)
        if fact and figure and fact not in own.facts and "computer_rating" not in own.facts:
            amount = number(figure[1] or figure[2])
            rated = fact == "computer" and amount > _BEST_MODEL
            own.state(fact + ("_letter" if figure[2] else "_rating" * rated), amount, part.words)

    for fact, (value, words) in own.facts.items():
        if fact in (*COUNTED, "cargo", "fuel", "hangar", "processors"):
            survey.add(fact, float(value), words)
        else:
            survey.state(fact, value, words)
    survey.mounted += own.mounted
    survey.assumed += own.assumed
    return bool(own.facts or own.mounted)


def _estimate_armour(survey: Survey, parts: list[_Part], tons: float) -> None:
    for part in parts:
        rates = [points for words, points in ARMOUR_BY_SHARE.items() if pattern(words).search(part.name)]
        if part.subtype == "armor" and "armour" in survey.facts and part.words in survey.left_out:
            survey.left_out.remove(part.words)
        elif part.subtype == "armor" and rates and part.tons and "armour" not in survey.facts:
            share = 100 * part.tons / tons
            survey.state("armour", points := round(rates[0] * share / _ARMOUR_SHARE), part.name)
            survey.assume(part.name, f"has no rating. At {share:.3g}% of the hull, it is taken as armour {points}")
            survey.left_out.remove(part.words)


def _estimate_cargo(survey: Survey, system: object, parts: list[_Part], tons: float) -> None:
    if "cargo" in survey.facts:
        return
    if used := sum(part.tons for part in parts if part.subtype != "cargo" and not part.base_hull):
        survey.state("cargo", round(max(0, tons - used), 1), "cargo")
        survey.assumed.append("Its cargo is the space that its parts leave.")
    elif free := _amount(system, "weightStats", "available") + _amount(system, "weightStats", "cargo"):
        survey.state("cargo", free, f"{free:g} tons available")
