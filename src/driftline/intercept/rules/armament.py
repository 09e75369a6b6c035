"""One row of traits for each kind of weapon. Everything else asks the row, and never the kind's name."""

from typing import Literal, assert_never, get_args

from msgspec import Struct

from driftline.intercept.rules.terms import AttackKind, WeaponKind

# A beam strikes at once from the firer's square, and a missile from its drift square. A volley is launched in the
# missile step, and flies until it strikes. A screen only defends.
Use = Literal["beam", "missile", "volley", "screen"]


class Defence(Struct, frozen=True, kw_only=True):
    """How a weapon lowers a hit."""

    task: str
    # Its target number: the key in the table `defence`, and its name in a working.
    target: Literal["sand_target", "laser_target", "screen_target", "damper_target"]
    target_name: str
    # The attack vector counts, as it does for the missile.
    by_vector: bool = False
    # It needs no arc, and covers the aft centerline.
    all_round: bool = False
    # With none, it costs too little to be held back.
    standing_order: Literal["defend_with_sand", "defend_with_lasers"] | None = None
    against: str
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
    ignores_arm: bool = False
    # It comes from the attacker's last square, and strikes both Hulls.
    collides: bool = False
    # It cannot fire into or out of air.
    needs_vacuum: bool = False
    # The key of its own modifier to hit, in the table `attack`.
    to_hit: Literal["meson_to_hit"] | None = None
    stopped_by: WeaponKind | None = None
    defence: Defence | None = None
    # What a card says of it, beside its figures.
    note: str = ""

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
    against="missiles and rams",
    means="lasers",
    cost="A laser that defends cannot attack this turn.",
)
_SAND = Defence(
    task="Sand defence",
    target="sand_target",
    target_name="sand target number",
    standing_order="defend_with_sand",
    against="lasers and guns",
    means="sand",
    cost="Each sandcaster spends a canister.",
)
_MESON_SCREEN = Defence(
    task="Meson screen",
    target="screen_target",
    target_name="meson screen target number",
    all_round=True,
    against="meson guns",
    means="the screen",
    cost="A screen works once a turn.",
)
_DAMPER = Defence(
    task="Nuclear damper",
    target="damper_target",
    target_name="damper target number",
    all_round=True,
    against="nuclear missiles",
    means="the damper",
    cost="A damper works once a turn. Lasers may still try afterwards.",
)


def _row(kind: AttackKind) -> Traits:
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
        case "particle":
            return Traits(
                name="particle beam",
                use="beam",
                ratings="particle_beams",
                needs_power=True,
                gives_away=True,
                needs_vacuum=True,
                note="not in air",
            )
        case "meson":
            return Traits(
                name="meson gun",
                use="beam",
                ratings="meson_guns",
                needs_power=True,
                ignores_arm=True,
                to_hit="meson_to_hit",
                stopped_by="meson-screen",
            )
        case "gun":
            return Traits(
                name="gun", use="beam", ratings="guns", gives_away=True, stopped_by="sand", note="needs no power"
            )
        case "snap":
            return Traits(name="Snap missile", use="missile", rounds="missiles", stopped_by="laser")
        case "regular":
            return Traits(name="Regular missile", use="volley", rounds="missiles", military=True, stopped_by="laser")
        case "cruise":
            return Traits(name="Cruise missile", use="volley", rounds="missiles", military=True, stopped_by="laser")
        case "sand":
            return Traits(name="sandcaster", use="screen", rounds="canisters", defence=_SAND)
        case "meson-screen":
            return Traits(name="meson screen", use="screen", needs_power=True, defence=_MESON_SCREEN)
        case "damper":
            return Traits(name="nuclear damper", use="screen", needs_power=True, defence=_DAMPER)
        case "ram":
            # The ship is its own missile.
            return Traits(name="ram", use="missile", collides=True, gives_away=True, stopped_by="laser")
        case _:
            assert_never(kind)


TRAITS: dict[AttackKind, Traits] = {kind: _row(kind) for kind in get_args(AttackKind)}


def stopped_by(defender: WeaponKind) -> list[AttackKind]:
    return [kind for kind, traits in TRAITS.items() if traits.stopped_by == defender]


def guards_against(kind: AttackKind, nuclear: bool = False) -> tuple[WeaponKind, ...]:
    """The kinds of weapon that may each make one defence, in the order that they try."""
    usual = TRAITS[kind].stopped_by
    return () if usual is None else ("damper", usual) if nuclear else (usual,)


def attack_name(kind: AttackKind, nuclear: bool) -> str:
    """All that a target is told of what attacks it."""
    return "nuclear " * nuclear + TRAITS[kind].name
