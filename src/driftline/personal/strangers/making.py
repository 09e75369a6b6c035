"""Rolling up a person, a gang or a creature. What the `Wish` leaves open follows from the world and the dice.

A name or a count is rolled even where one is given, so that giving it changes nothing else.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from driftline.core.dice import Roller
from driftline.core.ehex import HIGHEST, to_ehex
from driftline.core.errors import pick
from driftline.core.forms import Choices, Field, choices_of
from driftline.core.words import capitalised
from driftline.personal.limits import LONGEST_NAME, LONGEST_TEXT, MOST_POINTS, MOST_TRAIT, name_of, within
from driftline.personal.micro.arms import NATURAL, NO_ARMOR, Natural
from driftline.personal.micro.characters import Traits
from driftline.personal.rules import System
from driftline.personal.strangers.tables import MOST_ALIKE, Arms, Role, StrangerTables, Surroundings

T = TypeVar("T")

_ANY = "Any"
_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class Stranger(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One, or `count` alike. Micro's `survival` is Combat + 4 unless given. A creature has a `natural` weapon."""

    name: _Text
    count: Annotated[int, Meta(ge=1, le=MOST_ALIKE)] = 1
    species: _Text = "Human"
    service: _Text = ""
    traits: Traits = Traits()
    survival: int | None = None
    upp: _Text = ""
    skills: dict[_Text, Annotated[int, Meta(ge=-MOST_TRAIT, le=MOST_TRAIT)]] = {}
    weapons: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    natural: Natural | None = None
    gear: str = ""
    notes: str = ""


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    """Those who are met together."""

    name: _Text
    members: Annotated[tuple[Stranger, ...], Meta(min_length=1, max_length=10)]


def _or_any(words: Sequence[str]) -> Choices:
    return (("", _ANY), *choices_of(words))


class Wish(Struct, frozen=True, kw_only=True):
    """In Classic a creature's `survival` is its STR, DEX and END together."""

    kind: Annotated[Literal["person", "gang", "creature"], Field("Make", hidden=True)] = "person"
    role: Annotated[str, Field("Trade", offers=lambda tables: _or_any(tables.roles), unless=("creature",))] = ""
    size: Annotated[str, Field("Size", offers=lambda tables: _or_any(tables.sizes), only=("creature",))] = ""
    weapon: Annotated[str, Field("Weapon", choices=_or_any(NATURAL), only=("creature",))] = ""
    survival: Annotated[int | None, Field("Survival", "", 1, MOST_POINTS, hint=_ANY, only=("creature",))] = None
    count: Annotated[int | None, Field("How many", "", 1, MOST_ALIKE, hint=_ANY, unless=("person",))] = None
    name: Annotated[str, Field("Name", longest=LONGEST_NAME, hint=_ANY)] = ""


def make(wish: Wish, world: Surroundings, system: System, tables: StrangerTables, roll: Roller) -> Group:
    maker = _Maker(world, system, tables, roll)
    name = name_of(wish.name) if wish.name.strip() else ""
    match wish.kind:
        case "person":
            one = maker.named(maker.person(maker.role(wish.role, gang=False)), name)
            return Group(one.name, (one,))
        case "gang":
            return maker.gang(wish, name)
        case "creature":
            one = maker.creature(wish, name)
            return Group(one.name, (one,))
        case _:
            assert_never(wish.kind)


class _Maker:
    def __init__(self, world: Surroundings, system: System, tables: StrangerTables, roll: Roller) -> None:
        self._world, self._classic, self._tables, self._roll = world, system == "classic", tables, roll
        fitting = (
            it
            for it in tables.habitats.values()
            if it.atmosphere[0] <= world.atmosphere <= it.atmosphere[1]
            and it.hydrographics[0] <= world.hydrographics <= it.hydrographics[1]
        )
        self._habitat = next(fitting, [*tables.habitats.values()][-1])
        self._gravity = (world.size >= tables.heavy) - (world.size <= tables.light)

    def _one_of(self, things: Sequence[T]) -> T:
        return things[self._roll(1, len(things))[0] - 1]

    def _between(self, ends: tuple[int, int]) -> int:
        return self._one_of(range(min(ends), max(ends) + 1))

    def role(self, wanted: str, gang: bool) -> str:
        roles = self._tables.roles
        if wanted:
            return pick(wanted, roles, "trade")
        found = [key for key, it in roles.items() if it.from_tl <= self._world.tech_level and (it.gangs or not gang)]
        return self._one_of(found or list(roles))

    def _issue(self, arms: Arms, role: Role) -> tuple[str, ...]:
        law, tl = max(0, self._world.law_level - role.flouts), self._world.tech_level
        found = [key for key, (rank, made, ban) in arms.items() if rank <= role.arms and made <= tl and law < ban]
        return (self._one_of(found[-self._tables.choice :]),) if found else ()

    def _able(self, one: Stranger, traits: Traits, skills: dict[str, int], upp: str) -> Stranger:
        if not self._classic:
            return replace(one, traits=traits)
        bonus = traits.combat // self._tables.combat_per_skill
        return replace(one, upp=upp, skills=({"Combat": bonus} if bonus else {}) | skills)

    def person(self, trade: str, more_combat: int = 0) -> Stranger:
        role, habitat = self._tables.roles[trade], self._habitat
        worn = (habitat.suit,) if habitat.suit else self._issue(self._tables.armor, role)
        one = Stranger(
            name=capitalised(trade),
            service=capitalised(trade),
            weapons=self._issue(self._tables.weapons, role),
            armor=tuple(layer for layer in worn if layer != NO_ARMOR),
            gear=habitat.gear,
        )
        combat = min(self._between(role.combat) + more_combat, MOST_TRAIT)
        traits = Traits(combat, self._between(role.starships), self._between(role.worlds))
        upp = "".join(to_ehex(sum(self._roll(2)) + more) for more in (self._gravity, 0, 0, 0, 0, 0))
        return self._able(one, traits, {skill: self._between(self._tables.skill) for skill in role.skills}, upp)

    def named(self, one: Stranger, name: str = "") -> Stranger:
        tables = self._tables
        rolled = f"{self._one_of(tables.given)} {self._one_of(tables.family)}"
        notes = f"{self._one_of(tables.manners)}. Wants {self._one_of(tables.wants)}."
        return replace(one, name=name or rolled, notes=notes)

    def gang(self, wish: Wish, name: str) -> Group:
        """Its leader is one of the count."""
        tables, trade = self._tables, self.role(wish.role, gang=True)
        rolled, many = (
            f"The {self._one_of(tables.gang_first)} {self._one_of(tables.gang_last)}",
            self._between(tables.gang),
        )
        name = name or rolled
        leader = replace(self.named(self.person(trade, tables.leader)), service=f"Leads {name}")
        others = (wish.count or many) - 1
        return Group(name, (leader, *[replace(self.person(trade), count=others, service=name)] * bool(others)))

    def _size(self, wish: Wish) -> str:
        """One that is given only its Survival has the size to match."""
        sizes = self._tables.sizes
        names = list(sizes)
        if wish.size:
            return pick(wish.size, sizes, "size")
        if points := wish.survival:
            fitting = (key for key, it in sizes.items() if points <= max(it.hits if self._classic else it.survival))
            return next(fitting, names[-1])
        middling = sum(self._roll(2, len(names))) // 2 - 1
        return names[max(0, min(len(names) - 1, middling - self._gravity))]

    def creature(self, wish: Wish, name: str) -> Stranger:
        tables, habitat, bulk = self._tables, self._habitat, self._size(wish)
        wanted = NATURAL[NATURAL.index(pick(wish.weapon, NATURAL, "natural weapon"))] if wish.weapon else None
        kind = self._one_of([key for key, it in tables.habits.items() if wanted in it.weapons] or list(tables.habits))
        size, habit = tables.sizes[bulk], tables.habits[kind]
        natural = wanted or self._one_of(habit.weapons)
        rolled = capitalised(f"{self._one_of(habitat.first)} {self._one_of(habitat.last)}")
        herd = self._between((1, size.most)) if habit.herds else 1
        points = wish.survival or self._between(size.hits if self._classic else size.survival)
        one = Stranger(
            name=name or rolled,
            count=wish.count or herd,
            species="Creature",
            service=f"A {bulk} {kind} of {self._between(size.kg):,} kg",
            survival=None if self._classic else points,
            weapons=(natural if natural == "stinger" else size.weapon,),
            armor=tuple(layer for layer in [self._one_of(habitat.hide)] if layer != NO_ARMOR),
            natural=natural,
            notes=f"{self._one_of(habitat.looks)}. {habit.ways}.",
        )
        combat = min(size.combat + self._between(habit.combat), MOST_TRAIT)
        return self._able(one, Traits(combat), {}, _shared(points) if self._classic else "")


def _shared(hits: int) -> str:
    """A creature's UPP. What does not divide by three goes to END, and then STR."""
    third, over = divmod(within(hits, 3, 3 * HIGHEST, "A creature's hits"), 3)
    return "".join(map(to_ehex, (third + (over > 1), third, third + (over > 0), 1, 0, 0)))
