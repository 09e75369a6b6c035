"""Setting a fight up, and adding people to it."""

import math
from collections.abc import Iterable
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.errors import DriftlineError, IllegalError, MalformedError, fold, pick, quote
from driftline.core.game import REFEREE
from driftline.personal.classic.stats import parse_stats
from driftline.personal.classic.wounds import Wounds, wounds_of
from driftline.personal.fight.people import FLOOR, MOST_PEOPLE, Person, Point
from driftline.personal.fight.scene import FightScene, Progress, Terms
from driftline.personal.limits import MOST_CREDITS, MOST_TRAIT, free_name, name_of, within
from driftline.personal.micro.arms import NO_ARMOR, Natural, layer_named, weapon_named
from driftline.personal.micro.characters import Traits, check_traits, survival
from driftline.personal.micro.health import Health, health_of
from driftline.personal.micro.rules import MicroRules
from driftline.personal.rules import Body, PeopleRules, System

MOST_SEATS = 12
MOST_GEAR = 12
MOST_METRES = 1000
_SPACING = 3.0


class Recruit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One person or object, or `count` alike. With no `seat` they fight by themselves.

    Micro uses the three traits, with `survival` (Combat + 4 unless given) and `points`; `structure` makes an object.
    Classic uses `stats`, `current` and `skill`. A `body` brings wounds and timers from elsewhere in place of those.
    """

    name: str
    side: str = "Opposition"
    seat: str = ""
    id: str = ""
    count: int = 1
    combat: int = 1
    starships: int = 0
    worlds: int = 0
    survival: int | None = None
    points: int | None = None
    structure: int | None = None
    price: int = 0
    stats: str = "777"
    current: str | None = None
    skill: int = 0
    weapon_skills: dict[str, int] = {}
    body: Body | None = None
    weapons: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    natural: Natural | None = None
    at: Point | None = None


class Setup(Struct, frozen=True, kw_only=True):
    """The seats are those that the people name, any more in `seats`, and the referee's.

    `metres` parts the sides. `modifiers` are Classic ones remembered from an earlier fight; without `ask_modifiers`
    any other is 0. `real_dice` lists the seats that type their own rolls.
    """

    rules: PeopleRules
    system: System = "micro"
    people: tuple[Recruit, ...] = ()
    referee: bool = True
    seats: tuple[str, ...] = ()
    metres: float = 20
    started: int | None = None
    errata: bool = False
    doubles: bool = False
    ask_modifiers: bool = True
    modifiers: dict[str, int] = {}
    real_dice: tuple[str, ...] = ()
    # The highest tech level of care that can be had, if there is a limit.
    best_care: int | None = None


def seats_of(setup: Setup) -> tuple[str, ...]:
    named: dict[str, str] = {REFEREE: REFEREE} if setup.referee else {}
    for typed in (*setup.seats, *(recruit.seat for recruit in setup.people if recruit.seat.strip())):
        seat = name_of(typed, "A seat's name")
        named.setdefault(fold(seat), seat)
    if REFEREE in named and not setup.referee:
        raise MalformedError("A person is given to the referee, and this fight has none.")
    if not named:
        raise MalformedError("A fight needs a referee or at least one player.")
    within(len(named), 1, MOST_SEATS, "The number of seats")
    return tuple(named.values())


def opening_scene(setup: Setup) -> FightScene:
    terms = Terms(
        system=setup.system,
        seats=seats_of(setup),
        rules=setup.rules,
        metres=within(setup.metres, 0, MOST_METRES, "The metres between the sides"),
        started=setup.started,
        errata=setup.errata,
        doubles=setup.doubles,
        ask_modifiers=setup.ask_modifiers,
        best_care=setup.best_care,
    )
    real = tuple(pick(seat, terms.seats, "seat") for seat in setup.real_dice)
    scene = FightScene(terms, {}, Progress(real_dice=real, modifiers=setup.modifiers))
    for recruit in setup.people:
        scene = enlist(scene, recruit)
    return scene


def enlist(scene: FightScene, recruit: Recruit) -> FightScene:
    name = name_of(recruit.name)
    try:
        within(recruit.count, 1, MOST_PEOPLE, "How many")
        if len(scene.people) + recruit.count > MOST_PEOPLE:
            raise IllegalError(f"A fight holds at most {MOST_PEOPLE} people and objects.")
        if recruit.id and (recruit.count > 1 or recruit.id in scene.people):
            raise MalformedError(f"The id {quote(recruit.id)} would be used twice.")
        for _ in range(recruit.count):
            person = _person(scene, recruit, _free_name(scene, name, numbered=recruit.count > 1))
            progress = replace(scene.progress, enlisted=scene.progress.enlisted + 1)
            scene = FightScene(scene.terms, {**scene.people, person.id: person}, progress)
    except DriftlineError as error:
        raise type(error)(f"{name}: {error}") from None
    return scene


def _person(scene: FightScene, recruit: Recruit, name: str) -> Person:
    micro, body = scene.terms.rules.micro, _body(recruit, scene.terms)
    is_object = isinstance(body, Health) and body.is_object
    side = "" if is_object else side_named(scene, recruit.side)
    ids = (f"p{number}" for number in count(scene.progress.enlisted + 1))
    return Person(
        id=name_of(recruit.id, "An id") if recruit.id else next(key for key in ids if key not in scene.people),
        name=name,
        side=side,
        body=body,
        at=check_point(recruit.at) if recruit.at else _free_place(scene, side),
        seat="" if is_object else seat_named(scene, recruit.seat),
        traits=check_traits(Traits(recruit.combat, recruit.starships, recruit.worlds)),
        skill=check_skill(recruit.skill),
        weapon_skills={weapon_named(name, micro): check_skill(level) for name, level in recruit.weapon_skills.items()},
        weapons=weapons_named(recruit.weapons, micro),
        armor=armor_named(recruit.armor, micro),
        natural=recruit.natural,
        price=within(recruit.price, 0, MOST_CREDITS, "A price"),
    )


def _body(recruit: Recruit, terms: Terms) -> Body:
    if recruit.body is not None:
        return _brought(recruit.body, terms)
    if terms.system == "classic":
        if recruit.structure is not None:
            raise IllegalError("Objects and Structure Points belong to Micro Traveller.")
        current = parse_stats(recruit.current) if recruit.current else None
        return replace(wounds_of(parse_stats(recruit.stats), current, terms.rules.classic), bloodied=False)
    if recruit.structure is not None:
        return health_of(recruit.structure, recruit.points, is_object=True)
    usual = survival(within(recruit.combat, 0, MOST_TRAIT, "Combat"), terms.rules.micro)
    return health_of(usual if recruit.survival is None else recruit.survival, recruit.points)


def _brought(body: Body, terms: Terms) -> Body:
    if isinstance(body, Wounds) != (terms.system == "classic"):
        raise MalformedError(f"These wounds are not from the {terms.system} system.")
    if isinstance(body, Wounds):
        wounds_of(body.full, body.current, terms.rules.classic)
        return replace(body, bloodied=False)
    health_of(body.maximum, body.points)
    known = terms.rules.micro.exposures
    return replace(body, exposed={pick(name, known, "hazard"): seconds for name, seconds in body.exposed.items()})


def _free_name(scene: FightScene, name: str, numbered: bool) -> str:
    taken = {fold(person.name) for person in scene.people.values()}
    return free_name(name, taken, numbered and fold(name) not in taken)


def _free_place(scene: FightScene, side: str) -> Point:
    """The first two sides face each other in lines, objects lie between them, and other sides come from the flanks."""
    apart, sides = scene.terms.metres, list(dict.fromkeys([*scene.sides(), side]))
    index = sides.index(side)
    for number in count():
        rank, file = divmod(number, 5)
        along, back = _SPACING * ((file + 1) // 2) * (-1) ** file, _SPACING * rank
        if not side:
            place = (apart / 2 + back, along)
        elif index < 2:
            place = (apart + back if index else -back, along)
        else:
            place = (apart / 2 + along, (apart + back) * (-1) ** index)
        if all(math.dist(place, person.at) >= 1 for person in scene.people.values() if person.side == side):
            break
    return place[0] + 0.0, place[1] + 0.0


def side_named(scene: FightScene, text: str) -> str:
    side = name_of(text, "A side's name")
    return next((known for known in scene.sides() if fold(known) == fold(side)), side)


def seat_named(scene: FightScene, text: str) -> str:
    return pick(text, scene.terms.seats, "seat") if text.strip() else ""


def check_point(point: Point) -> Point:
    x, y = (round(within(float(value), -FLOOR, FLOOR, "A position in metres"), 2) for value in point)
    return x, y


def check_skill(skill: int) -> int:
    return within(skill, -MOST_TRAIT, MOST_TRAIT, "Skill")


def weapons_named(names: Iterable[str], rules: MicroRules) -> tuple[str, ...]:
    return _gear(weapon_named(name, rules) for name in names)


def armor_named(names: Iterable[str], rules: MicroRules) -> tuple[str, ...]:
    return _gear(str(layer) for name in names if (layer := layer_named(name, rules)).name != NO_ARMOR)


def _gear(names: Iterable[str]) -> tuple[str, ...]:
    gear = tuple(dict.fromkeys(names))
    within(len(gear), 0, MOST_GEAR, "The number of weapons, or of layers of armour,")
    return gear
