"""What a designer chooses, and its file."""

from typing import Annotated

from msgspec import Struct, to_builtins

from driftline.core.documents import Document, convert
from driftline.core.errors import MalformedError, fold, naming
from driftline.core.forms import Field, Form, form_of, read_field
from driftline.core.jsonable import int_if_whole, non_defaults
from driftline.core.toml import toml_lines
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.terms import MOST_G, ROCKETS, SLEEK, Hull, Lander, Mount
from driftline.shipyard.tables import Engine, PlantKind, SensorGrade

LEAST_TONS, MOST_TONS = 10, 1_000_000
MOST_TURRET_ROWS = 200
WEAPONS_IN_A_TURRET = 3

_ROCKETS = ("fusion", "fission")
_MANY = 1_000_000


def _tank(label: str) -> Field:
    return Field(f"{label} tank, %", "Percent of the hull. It counts as load.", 0, 100, rare=True)


def _machine(label: str, does: str) -> Field:
    return Field(f"{label}, hours", f"Hours to {does} for 1% of the hull.", 0.01, 10_000, hint="none", rare=True)


class Turret(Struct, frozen=True, kw_only=True):
    """One turret or fixed mount, or `count` of them alike."""

    mount: Annotated[Mount, Field("Mount")] = "top"
    weapons: Annotated[tuple[str, ...], Field("Weapons", "Up to three: 10MW, snap, sand.", longest=40)] = ()
    count: Annotated[int, Field("How many", least=1, most=100_000)] = 1
    magazine: Annotated[int | None, Field("Missiles", "For each launcher.", 0, 999, hint="usual")] = None
    canisters: Annotated[int | None, Field("Canisters", "For each sandcaster.", 0, 999, hint="usual")] = None


class Particulars(Struct, frozen=True, kw_only=True):
    """All of a specification that is one word or number."""

    name: Annotated[str, Field("Name", longest=80)] = "New ship"
    summary: Annotated[str, Field("Summary", longest=2000, wide=True, rare=True)] = ""
    tons: Annotated[int, Field("Tons", "Displacement tons.", LEAST_TONS, MOST_TONS)]
    tl: Annotated[int, Field("Tech level", least=0, most=33, ehex=True)] = 12
    civilian: Annotated[bool, Field("Civilian", "A smaller, less skilled crew, and no military weapons.")] = False

    hull: Annotated[Hull, Field("Hull", "A sleeker hull takes air better, and has less surface.")] = "normal"
    armour: Annotated[int, Field("Armour", "Traveller's points. Each odd point raises ARM.", 0, 15)] = 0
    reinforced: Annotated[bool, Field("Reinforced frame", "Raises DAB.")] = False
    stealth: Annotated[bool, Field("Stealth", "Lowers signatures, and more so at a higher tech level.")] = False
    wings: Annotated[int, Field("Wings", least=0, most=4, rare=True)] = 0

    drive: Annotated[Engine, Field("Drive", "A rocket is small, cheap and bright.", switches=True)] = "impulse"
    g: Annotated[float, Field("G", "With a full hold. 0 is no drive.", 0, MOST_G)] = 1
    reaction_mass: Annotated[int, Field("Reaction mass", "In G-turns.", 0, _MANY, only=_ROCKETS)] = 0
    floater: Annotated[bool, Field("Floater", "A rocket's lifts the empty ship.", only=_ROCKETS)] = False
    lander: Annotated[Lander, Field("Lands on its", rare=True)] = "belly"
    jump: Annotated[int, Field("Jump", least=0, most=6)] = 0
    plant: Annotated[PlantKind, Field("Plant", rare=True)] = "fusion"
    underpowered: Annotated[bool, Field("Underpowered", "A smaller plant: beams aim worse under thrust.")] = False

    computer: Annotated[int | None, Field("Computer", "Its model, which gives pool dice.", 1, 7, hint="least")] = None
    sensors: Annotated[SensorGrade, Field("Sensors")] = "basic"

    hydrogen: Annotated[float | None, Field("Hydrogen tank, %", "Percent of the hull.", 0, 100, hint="one jump")] = None
    water: Annotated[float, _tank("Water")] = 0
    ammonia: Annotated[float, _tank("Ammonia")] = 0
    methane: Annotated[float, _tank("Methane")] = 0
    scoops: Annotated[bool, Field("Scoops", "A streamlined hull or an airframe always has them.")] = False
    cracker: Annotated[float | None, _machine("Cracker", "crack water")] = None
    converter: Annotated[float | None, _machine("Converter", "convert ammonia or methane")] = None
    purifier: Annotated[float | None, _machine("Purifier", "purify hydrogen")] = None

    staterooms: Annotated[int, Field("Staterooms", least=0, most=_MANY)] = 0
    low_berths: Annotated[int, Field("Low berths", least=0, most=_MANY)] = 0
    hangar: Annotated[float, Field("Hangar", "Tons of craft that it holds.", 0, MOST_TONS, rare=True)] = 0
    skill: Annotated[int | None, Field("Crew skill", least=-6, most=12, hint="usual", rare=True)] = None

    crew: Annotated[int | None, Field("Crew", "How many people.", 1, _MANY, hint="as needed", rare=True)] = None
    unmanned: Annotated[bool, Field("Unmanned", "It has no bridge, and needs a friend in range.", rare=True)] = False

    imported: Annotated[bool, Field("Built elsewhere", "It skips the budgets and tech levels.", rare=True)] = False
    cargo: Annotated[
        float | None, Field("Its own cargo", "Tons, if built elsewhere.", 0, MOST_TONS, hint="what is left", rare=True)
    ] = None
    price: Annotated[
        float | None, Field("Its own price", "MCr, if built elsewhere.", 0, 10**9, hint="the yard's", rare=True)
    ] = None

    @property
    def rocket(self) -> bool:
        return self.drive in ROCKETS

    @property
    def model(self) -> int:
        """Its computer. Left out, it is the least that the jump drive needs."""
        return self.computer or max(1, self.jump)

    @property
    def has_scoops(self) -> bool:
        return self.scoops or self.hull in SLEEK


class Specification(Particulars, frozen=True, kw_only=True):
    turrets: tuple[Turret, ...] = ()


FORM, TURRET_FORM = form_of(Particulars), form_of(Turret)


def is_card(document: Document) -> bool:
    """It has values that the shipyard would work out."""
    return not {"size", "dab", "arm"}.isdisjoint(map(fold, document))


def is_specification(document: Document) -> bool:
    return not is_card(document) and ("tons" in map(fold, document) or bool(shipyard_keys(document)))


def shipyard_keys(document: Document) -> list[str]:
    """Those of its keys that a specification has, and no card."""
    ours = set(Specification.__struct_fields__) - {*Design.__struct_fields__, "crew"}
    return [key for key in document if fold(key) in map(fold, ours)]


def changes_a_specification(changes: Document) -> bool:
    """Changes to a designed ship are to its specification, unless they have a key or a table that only a card has."""
    only_on_cards = set(map(fold, Design.__struct_fields__)) - set(map(fold, FORM))
    return not any(fold(key) in only_on_cards or isinstance(value, dict) for key, value in changes.items())


def read_specification(document: Document, source: str, path: str = "") -> Specification:
    """Refuses a value that is out of range. Whether the ship fits is for `assess` to say."""
    spec = convert(document, Specification, source, path)
    prefix = f"{path}." if path else ""
    with naming(source):
        _check(spec, FORM, prefix)
        if not spec.name.strip():
            raise MalformedError(f"key '{prefix}name': this is empty.")
        if len(spec.turrets) > MOST_TURRET_ROWS:
            raise MalformedError(f"key '{prefix}turrets': list at most {MOST_TURRET_ROWS}. Give like ones a `count`.")
        for index, turret in enumerate(spec.turrets):
            _check(turret, TURRET_FORM, f"{prefix}turrets[{index}].")
    return spec


def _check(given: Struct, form: Form, prefix: str) -> None:
    for key, field in form.items():
        with naming(f"key '{prefix}{key}'"):
            read_field(field, getattr(given, key))


def specification_file(spec: Specification) -> str:
    """Only what differs from the defaults is written."""
    chosen = _chosen(spec, "name", "tl", "g")
    if spec.turrets:
        chosen["turrets"] = [_chosen(turret, "mount") for turret in spec.turrets]
    return "\n".join([*toml_lines(chosen, rows="turrets"), ""])


def _chosen(given: Struct, *always: str) -> Document:
    return {key: int_if_whole(to_builtins(value)) for key, value in non_defaults(given, *always).items()}
