"""A whole mission, from its seed."""

from collections.abc import Mapping
from math import ceil, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.words import article
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Condition, Dispatch, Scenario, Setup, ShipEntry, SideEntry, Trigger
from driftline.intercept.rules.tables import Rules
from driftline.missions.fairness import HARMLESS, Contest, Enemy, Facts, enemy_for, firepower
from driftline.missions.lots import NOWHERE, Locale, Lots
from driftline.missions.plots import FIGHTS, KINDS, MIDWAY, Kind, Plot, plot_of
from driftline.missions.theatres import SHEET

# The ships that a player is given who brings none.
_USUAL = ("scout", "scout", "free-trader", "far-trader", "corsair", "assault-scout", "patrol-cruiser")
_HIRED_GUN = "scout"
_OUR_NAMES = ("Kestrel", "Long Odds", "Plain Sailing", "Second Wind", "Small Mercy", "Tern", "Whistler")
_THEIR_NAMES = ("Bad Penny", "Black Tithe", "Cold Comfort", "Gallows Bird", "Grudge", "Red Wake", "Shrike")
_NUMBERS = {2: "two", 3: "three"}
_CREWS = ("raw", "green", "ordinary", "seasoned", "veteran", "crack")


class Mission(NamedTuple):
    """The player is side A, and flies A1. The `facts` are what its enemy was chosen on."""

    kind: Kind
    setup: Setup
    facts: Facts


def generate(
    rules: Rules,
    fleet: Mapping[str, Card],
    seed: int,
    kind: Kind | None = None,
    player: Card | None = None,
    log_odds: float = 0,
    cause: str = "",
    locale: Locale = NOWHERE,
) -> Mission:
    """`fleet` is the built-in ships, by name. With `log_odds` above 0 the player is the favourite."""
    lots = Lots(seed, locale)
    kind, player = kind or lots.pick("kind", KINDS), player or fleet[lots.pick("ship", _USUAL)]
    if not player.design.drive.g or player.design.unmanned:
        lack = "crew" if player.design.unmanned else "drive"
        raise IllegalError(
            f"{_design(player).capitalize()} has no {lack}, and a mission needs a ship that flies by itself."
        )
    plot = plot_of(kind, lots, rules, player)
    cards, names = {**fleet, "player": player}, [*map(lots.ship_name, lots.shuffled("our names", _OUR_NAMES))]
    ours = [ShipEntry(card="player", name=names[0], hydrogen=plot.hydrogen)]
    hired = kind in FIGHTS and firepower(rules, player, fleet["free-trader"]) < HARMLESS
    ours += [ShipEntry(card=_HIRED_GUN, name=names[1])] * hired + ([plot.ward] if plot.ward else [])
    friends = [cards[entry.card] for entry in ours]
    contest = Contest(rules, kind, plot.theatre, friends, friends[-1] if plot.ward or hired else player)
    enemy = enemy_for(contest, lots, fleet, log_odds)
    cards["enemy"] = Card(enemy.card.design, next(it.crew for it in cards.values() if it.design is enemy.card.design))
    crew = None if enemy.card.crew == cards["enemy"].crew else enemy.card.crew
    theirs = [
        ShipEntry(card="enemy", name=lots.ship_name(name), zones=plot.their_zones, crew=crew)
        for name in lots.shuffled("their names", _THEIR_NAMES)[: enemy.ships]
    ]
    brief = f"{cause or plot.cause} {plot.brief.replace('{enemy}', _described(enemy))}".lstrip()
    brief += " A hired scout flies with you, to do the shooting." * hired
    scenario = Scenario(
        name=f"{kind}-{seed}"[:80],
        title=plot.title,
        summary=f"{plot.summary} Mission {seed}.",
        turns=_turns(plot, contest.runner),
        sun=plot.theatre.sun,
        sheet=SHEET,
        open_forces=True,
        split_movement=True,
        bodies=plot.theatre.bodies,
        zones=dict(plot.zones),
        sides={
            "A": SideEntry(
                title=plot.roles[0],
                brief=f"You fly {article(_design(player))}. {brief}",
                goals=(plot.goal,),
                ships=tuple(replace(entry, zones=plot.theatre.band(22, 25, 12)) for entry in ours),
            ),
            "B": SideEntry(
                title=plot.roles[1],
                brief=plot.their_brief,
                goals=plot.their_goals,
                ships=(*theirs, *filter(None, [plot.mark])),
            ),
        },
        triggers=(Trigger(when=Condition(done=MIDWAY), messages=(Dispatch(to=("A",), text=plot.midway),)),)
        * bool(plot.midway),
    )
    used = {entry.card: cards[entry.card] for side in scenario.sides.values() for entry in side.ships}
    return Mission(kind, Setup(rules=rules, scenario=scenario, cards=used), contest.facts(enemy))


def _turns(plot: Plot, runner: Card) -> int:
    """A slow ship is given longer."""
    return ceil(plot.turns * sqrt(max(1, 1.5 / max(runner.design.drive.g, 0.25))))


def _design(card: Card) -> str:
    return card.design.name.replace("-", " ")


def _described(enemy: Enemy) -> str:
    design, crew = _design(enemy.card), _CREWS[max(0, min(enemy.card.crew.skill, len(_CREWS) - 1))]
    if enemy.ships > 1:
        return f"{_NUMBERS[enemy.ships]} {design}s with {crew} crews"
    return f"{article(design)} with {article(crew)} crew"
