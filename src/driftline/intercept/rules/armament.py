"""One row of traits for each kind of weapon. Everything else asks the row, and never the kind's name."""

from typing import Literal, assert_never, get_args

from msgspec import Struct

from driftline.intercept.rules.terms import WeaponKind

# A beam strikes at once from the firer's square, and a missile from its drift square. A volley is launched in the
# missile step, and flies until it strikes. A screen only defends.
Use = Literal["beam", "missile", "volley", "screen"]


class Defence(Struct, frozen=True, kw_only=True):
    """How a weapon lowers a hit."""

    task: str
    # Its target number: the key in the table `defence`, and its name in a working.
    target: Literal["sand_target", "laser_target"]
    target_name: str
    # The attack vector counts, as it does for the missile.
    by_vector: bool
    standing_order: Literal["defend_with_sand", "defend_with_lasers"]
    # Completes "Defend with", and then says what that costs.
    means: str
    cost: str


class Traits(Struct, frozen=True, kw_only=True):
    name: str
    use: Use
    # For a beam, the table in `Rules` whose rows are its ratings.
    ratings: str = ""
    # What its magazine holds, if it has one.
    rounds: Literal["missiles", "canisters"] | None = None
    # Damage to Power hampers it too.
    needs_power: bool = False
    # The side that it fires on tracks the firer.
    gives_away: bool = False
    military: bool = False
    stopped_by: WeaponKind | None = None
    defence: Defence | None = None

    @property
    def attacks(self) -> bool:
        return self.use != "screen"

    @property
    def direct(self) -> bool:
        """It is fired, and strikes, in the combat step."""
        return self.use in ("beam", "missile")


_POINT_DEFENCE = Defence(
    task="Laser defence",
    target="laser_target",
    target_name="point defence target number",
    by_vector=True,
    standing_order="defend_with_lasers",
    means="lasers",
    cost="A laser that defends cannot attack this turn.",
)
_SAND = Defence(
    task="Sand defence",
    target="sand_target",
    target_name="sand target number",
    by_vector=False,
    standing_order="defend_with_sand",
    means="sand",
    cost="Each sandcaster spends a canister.",
)


def _row(kind: WeaponKind) -> Traits:
    match kind:
        case "laser":
            return Traits(
                name="laser",
                use="beam",
                ratings="lasers",
                needs_power=True,
                gives_away=True,
                stopped_by="sand",
                defence=_POINT_DEFENCE,
            )
        case "snap":
            return Traits(name="Snap missile", use="missile", rounds="missiles", stopped_by="laser")
        case "regular":
            return Traits(name="Regular missile", use="volley", rounds="missiles", military=True, stopped_by="laser")
        case "cruise":
            return Traits(name="Cruise missile", use="volley", rounds="missiles", military=True, stopped_by="laser")
        case "sand":
            return Traits(name="sandcaster", use="screen", rounds="canisters", defence=_SAND)
        case _:
            assert_never(kind)


TRAITS: dict[WeaponKind, Traits] = {kind: _row(kind) for kind in get_args(WeaponKind)}


def stopped_by(defender: WeaponKind) -> list[WeaponKind]:
    return [kind for kind, traits in TRAITS.items() if traits.stopped_by == defender]
