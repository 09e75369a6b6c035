"""Wounds, hazards and care outside a fight."""

from msgspec.structs import replace

from driftline.campaign.party.crews import able, best_skill
from driftline.campaign.party.places import port_here
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Character, Party, Vessel
from driftline.core.dice import Faces
from driftline.core.errors import IllegalError
from driftline.core.working import Working
from driftline.intercept.rules.terms import Level
from driftline.personal.classic import damage, wounds
from driftline.personal.classic.stats import format_stats
from driftline.personal.classic.wounds import Wounds
from driftline.personal.limits import MOST_POINTS, within
from driftline.personal.micro import hazards
from driftline.personal.micro.arms import proof_against, title
from driftline.personal.micro.health import Health, healed, hurt, revivable, under_care
from driftline.personal.micro.scales import check_tl
from driftline.personal.rules import Body, PeopleRules, status, timers


def state_of(body: Body) -> str:
    """Such as "4 of 10, Fair" or "505 of 777, out of action"."""
    if body.dead:
        return "dead"
    if isinstance(body, Wounds):
        return f"{format_stats(body.current)} of {format_stats(body.full)}, {title(status(body))}"
    return f"{body.points} of {body.maximum}, {body.condition.title()}"


def is_hurt(body: Body) -> bool:
    return not body.dead and (body.current != body.full if isinstance(body, Wounds) else body.points < body.maximum)


def wounded(party: Party) -> list[Character]:
    return [one for one in party.characters.values() if is_hurt(one.body)]


def why_still_hurt(party: Party) -> str | None:
    """Names the first whom waiting will not heal."""
    for one in wounded(party):
        if isinstance(one.body, Wounds) and one.body.serious and one.body.care != "facility":
            return f"{one.name} has a serious wound, which only a medical facility heals."
        if not timers(one.body, party.rules.people):
            return f"{one.name} will not heal without better care."
    return None


def at_strength_of(body: Body, other: Body, rules: PeopleRules) -> Body:
    """The same wounds, on the other body's full strength."""
    if isinstance(body, Health) and isinstance(other, Health) and (gain := other.maximum - body.maximum):
        return healed(replace(body, maximum=other.maximum, points=body.points + gain), 0)
    if isinstance(body, Wounds) and isinstance(other, Wounds) and body.full != other.full:
        return wounds.restated(body, other.full, None, rules.classic)
    return body


def is_dying(body: Body) -> bool:
    return isinstance(body, Health) and body.dying is not None and not body.dead


def check_nobody_dying(party: Party) -> None:
    """Before time that nothing can stop."""
    if dying := next((one for one in party.characters.values() if is_dying(one.body)), None):
        raise IllegalError(f"{dying.name} is dying. See to that first.")


def wound(draft: CampaignDraft, victim: Character, dice: Faces, cause: str, workings: tuple[Working, ...] = ()) -> None:
    """Micro takes the dice's sum. Classic places them as well as can be, and takes the halfway step at once."""
    draft.show(victim, workings)
    body, roll, rules = victim.body, draft.roll("wound", victim.id), draft.rules.people
    after: Body
    if isinstance(body, Health):
        after, more = hurt(body, sum(dice), rules.micro, roll)
    else:
        faces: list[int] = []
        if wounds.is_first_blood(body, draft.party.errata):
            placed = damage.first_blood(body.current, dice, lambda stats: damage.rolled_stat(stats, roll, faces))
        else:
            placed = damage.automatic(body.current, dice)
        after, rallied = wounds.fight_ended(wounds.wounded(body, placed, rules.classic))
        # The halfway step runs towards full strength, and must not leave someone better for a new wound.
        first, second, third = map(min, after.current, body.current)
        after = replace(after, current=(first, second, third))
        more = (*map(damage.stat_working, faces), *rallied)
    draft.put(victim, body=after)
    text = f"{victim.name} takes {sum(dice)} from {cause}: {state_of(after)}."
    draft.tell(text, (*workings, *more), hidden=is_hidden(victim.id))
    if not is_hidden(victim.id) and (after.dead or is_dying(after)):
        draft.halt(f"{victim.name} is {'dead' if after.dead else 'dying'}.")


def crew_hit(draft: CampaignDraft, ship: Vessel, level: Level) -> None:
    """One of those aboard, at random, takes the level's dice. A Destroyed Crew gives the worst dice to them all."""
    aboard = draft.aboard(ship)
    table = draft.rules.ships.intercept.effects.crew_wound_dice
    count = table.get("critical" if level == "destroyed" else level, 0)
    if not (aboard and count):
        return
    if level != "destroyed" and len(aboard) > 1:
        aboard = [aboard[draft.lots("crew hit", ship.id, len(aboard))]]
    for victim in aboard:
        dice, working = damage.roll_damage(damage.Damage(count), draft.roll("crew hit", victim.id))
        source = draft.rules.ships.intercept.source("Crew hit", "effects.crew_wound_dice.critical")
        wound(draft, victim, dice, f"a {level.title()} hit on the Crew", (replace(working, sources=(source,)),))


def suffocate(draft: CampaignDraft, victim: Character, count: int) -> None:
    dice, working = damage.roll_damage(damage.Damage(count), draft.roll("suffocation", victim.id))
    wound(draft, victim, dice, "suffocation", (working,))


def harm(draft: CampaignDraft, action: actions.Harm) -> None:
    victim, plain = draft.character(action.target), action.damage.strip()
    if victim.body.dead:
        raise IllegalError(f"{victim.name} is dead.")
    if action.hazard:
        _hazard(draft, victim, action)
    elif plain.isascii() and plain.isdigit():
        wound(draft, victim, (within(int(plain[:9]), 1, MOST_POINTS, "Damage"),), "an injury")
    else:
        dice, working = damage.roll_damage(damage.parse_damage(plain), draft.roll("damage", victim.id))
        wound(draft, victim, dice, "an injury", (working,))


def _hazard(draft: CampaignDraft, victim: Character, action: actions.Harm) -> None:
    body, micro = victim.body, draft.rules.people.micro
    if not isinstance(body, Health):
        raise IllegalError("Hazards belong to Micro Traveller. In Classic, give some dice of damage.")
    name, workings = hazards.hazard_named(action.hazard, micro), tuple[Working, ...]()
    if action.stop:
        for stopped in hazards.covered_by(name, micro):
            body = hazards.sheltered(body, stopped)
        text = f"is safe from {title(name)}"
    elif layer := proof_against(name, victim.armor, micro):
        text = f"is kept from {title(name)} by {title(layer)}"
    elif name == "disease":
        body, workings = hazards.risk_disease(body, micro.disease, draft.roll("disease", victim.id))
        text = "is infected" if body.illness else "escapes infection"
    elif name in hazards.SUDDEN:
        points = hazards.sudden_damage(name, action.amount, 1, micro)
        return wound(draft, victim, (hazards.destroying(body) if points is None else points,), f"the {name}")
    elif lasting := hazards.fallout_at(action.amount, micro) if name == "fallout" else name:
        body = hazards.exposed(body, lasting)
        text = f"is exposed to {title(lasting)}: {hazards.describe(micro.exposures[lasting])}"
    else:
        raise IllegalError("So little fallout does no harm.")
    draft.put(victim, body=body)
    return draft.tell(f"{victim.name} {text}.", workings, hidden=is_hidden(victim.id))


def care_tl(party: Party) -> int:
    """The best medicine at hand: the ship's, or the world's that the party is on."""
    local = party.worlds[party.place.world].tech_level if port_here(party) else None
    return max(local or 0, party.rules.house.sickbay_tl if party.ships else 0)


def medic_of(party: Party) -> Character | None:
    needed = party.rules.people.classic.medic_skill
    fit = filter(able, party.characters.values())
    return next((one for one in fit if (best_skill(one, ("medic",)) or 0) >= needed), None)


def begin_care(draft: CampaignDraft, action: actions.Rest) -> None:
    rules, treated = draft.rules.people, list[Body]()
    tl = None if action.tl is None else check_tl(action.tl)
    for patient in draft.party.characters.values():
        body, workings = patient.body, tuple[Working, ...]()
        if not (is_hurt(body) or (isinstance(body, Health) and tl is not None and revivable(body, tl, rules.micro))):
            continue
        if isinstance(body, Health):
            body = under_care(body, tl, rules.micro)
            how = "rests" if tl is None else f"is {'revived' if patient.body.dead else 'in care'} at TL {tl}"
        else:
            care = body.care if body.serious and action.care != "facility" else action.care
            body, workings = wounds.under_care(body, care, rules.classic, draft.roll("days of care", patient.id))
            how = {"rest": "rests", "medic": "is with a medic", "facility": "is in a medical facility"}[care]
        draft.put(patient, body=body)
        draft.tell(f"{patient.name} {how}.", workings)
        treated.append(body)
    if not treated:
        raise IllegalError("Nobody in the party is hurt.")
    if not any(timers(body, rules) for body in treated) and (reason := why_still_hurt(draft.party)):
        raise IllegalError(reason)
