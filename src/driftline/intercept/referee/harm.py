"""Damage landing on a ship, and ships leaving play."""

from msgspec.structs import replace

from driftline.intercept.messages import reports
from driftline.intercept.referee import events
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.tracking import drop_everywhere
from driftline.intercept.rules.damage import Harm, harmed, location_of, passed_on
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.hazards import Hazard, roll_hazard
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.movement import stance_taken
from driftline.intercept.rules.ship import Damage, Gone, Out, Ship

_AS_SEEN: dict[Gone, reports.TrackEnd] = {
    "destroyed": "destroyed",
    "escaped": "left",
    "adrift": "left",
    "jumped": "jumped",
}


def depart(play: Play, name: str, how: Gone, self_inflicted: bool = False) -> None:
    """Its volleys are lost with it, but not until they next move: vanishing now would say whose they were."""
    ship = play.state.ships[name]
    if ship.aboard and ship.record.carrier:
        ship = play.change(name, course=play.state.ships[ship.record.carrier].course)
    play.change(name, record=replace(ship.record, gone=how), tracked=False)
    play.emit(events.Departed(name, how, ship.course.at, self_inflicted))
    for side, record in play.state.sides.items():
        if name in record.tracks:
            play.update_side(side, saw_go=(*record.saw_go, name))
    drop_everywhere(play, name, _AS_SEEN[how])
    for craft in craft_aboard(ship, play.state.ships.values()):
        play.change(craft.id, course=ship.course, record=replace(craft.record, gone=how))


def set_out(play: Play, name: str, how: Out | None) -> None:
    """Out of the fight, or with None back in it. Its craft go with it, since nobody is left to launch them."""
    ship = play.state.ships[name]
    play.change(name, record=replace(ship.record, out=how))
    for craft in craft_aboard(ship, play.state.ships.values()):
        if craft.damage.crew != "destroyed":
            play.change(craft.id, record=replace(craft.record, out="crippled" if how == "dead" else how))


def set_damage(play: Play, name: str, damage: Damage, self_inflicted: bool = False) -> None:
    """Damage acts at once."""
    ship = play.change(name, damage=damage)
    if (stance := stance_taken(ship, ship.stance)) != ship.stance:
        play.change(name, stance=stance)
    if ship.record.gone and not ship.aboard:
        return
    if damage.hull == "destroyed":
        depart(play, name, "destroyed", self_inflicted)
    elif damage.crew == "destroyed" and not ship.record.out:
        set_out(play, name, "dead")


def take_harm(play: Play, ship: Ship, harm: Harm, self_inflicted: bool = False) -> None:
    if harm.level == "none":
        return
    if location_of(ship.design, harm.part) == "crew":
        play.change(ship.id, record=replace(ship.record, crew_hits=(*ship.record.crew_hits, harm.level)))
    set_damage(play, ship.id, harmed(ship.design, ship.damage, harm), self_inflicted)


def suffer(play: Play, name: str, hazard: Hazard | None, cause: reports.Cause) -> None:
    ship, rules = play.state.ships[name], play.state.setup.rules
    if hazard is None or ship.record.gone:
        return
    damage_dice, location_dice = play.roller(ship, f"{cause} damage"), play.roller(ship, f"{cause} location")
    harm, located = roll_hazard(rules, hazard, damage_dice, ship.design, location_dice)
    hurt = reports.Hurt(
        ship=name,
        cause=cause,
        part=harm.part,
        level=harm.level,
        passed_on=passed_on(ship.damage, harm),
        workings=(located, harm.working) if located else (harm.working,),
    )
    play.aboard(hurt)
    take_harm(play, ship, harm, self_inflicted=cause != "heat" and rated_g(rules, ship) > 0)
