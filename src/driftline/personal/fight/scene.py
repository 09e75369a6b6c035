"""All that is on the table. A fight is played in the open, so every seat is told all of it."""

from typing import Literal

from msgspec import Struct

from driftline.core.dice import Faces
from driftline.core.errors import MalformedError, fold, quote, suggestion
from driftline.core.game import REFEREE
from driftline.core.working import Working
from driftline.personal.fight.people import Person
from driftline.personal.rules import PeopleRules, System

Phase = Literal["ready", "fighting", "aftercare", "over"]
Tone = Literal["note", "round", "miss", "hit", "critical", "down", "heal", "referee"]


class Terms(Struct, frozen=True, kw_only=True):
    """What the set-up fixed. `started` is a moment of the Imperial calendar."""

    system: System
    seats: tuple[str, ...]
    rules: PeopleRules
    metres: float
    started: int | None
    errata: bool
    doubles: bool
    ask_modifiers: bool
    best_care: int | None = None

    @property
    def director(self) -> str:
        """The seat that begins and finishes the fight, and types its modifiers."""
        return REFEREE if REFEREE in self.seats else self.seats[0]

    @property
    def round(self) -> int:
        return self.rules.micro.combat.round if self.system == "micro" else self.rules.classic.round


class Held(Struct, frozen=True, omit_defaults=True):
    """A hit that has been rolled and has not landed. Micro's has `damage` or `stun`, and Classic's has `dice`."""

    victim: str
    by: str = ""
    damage: int = 0
    stun: int = 0
    dice: Faces = ()
    doubles: bool = False


class Progress(Struct, frozen=True, kw_only=True):
    """`group` is those who act together, and `done` those who have had their turn this round.

    `modifiers` are the Classic ones that the referee has typed, by `weapon/armour/range`. `quiet` counts rounds since
    anyone was hurt. `playing_out` is set once the referee stops watching round by round. Repairs are `spent`.
    """

    phase: Phase = "ready"
    round: int = 0
    seconds: int = 0
    awaited: str = ""
    acting: str = ""
    group: tuple[str, ...] = ()
    done: tuple[str, ...] = ()
    bracing: tuple[str, ...] = ()
    held: tuple[Held, ...] = ()
    quiet: int = 0
    playing_out: bool = False
    real_dice: tuple[str, ...] = ()
    modifiers: dict[str, int] = {}
    enlisted: int = 0
    spent: float = 0.0
    winner: str = ""
    ending: str = ""


class FightScene(Struct, frozen=True):
    terms: Terms
    people: dict[str, Person]
    progress: Progress

    def person(self, key: str) -> Person:
        """By id, or by name."""
        found = self.people.get(key) or next((p for p in self.people.values() if fold(p.name) == fold(key)), None)
        if found is None:
            names = [person.name for person in self.people.values()]
            raise MalformedError(f"There is nobody called {quote(key)} here. {suggestion(key, names)}")
        return found

    def sides(self) -> list[str]:
        return list(dict.fromkeys(person.side for person in self.people.values() if not person.is_object))

    def sides_standing(self) -> list[str]:
        return list(dict.fromkeys(person.side for person in self.people.values() if person.standing))

    def turn_order(self) -> list[Person]:
        """By initiative. Classic has none, so its people declare in the order that they were added."""
        actors = [person for person in self.people.values() if not person.is_object]
        return sorted(actors, key=lambda person: -(person.initiative or 0))


class LogLine(Struct, frozen=True, omit_defaults=True):
    """A line of the log. `by` and `on` are the ids of who did it and to whom."""

    round: int
    text: str
    tone: Tone = "note"
    workings: tuple[Working, ...] = ()
    by: str = ""
    on: str = ""
