"""Classic wounds, recovery and odds."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.answer import Answer, Chart, labelled, spread
from driftline.core.calculator import Calculator
from driftline.core.dice import Faces
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Field
from driftline.core.odds import dice_odds, mapped, percent
from driftline.core.words import capitalised
from driftline.core.working import Modifier, Working
from driftline.personal.calculators.questions import (
    TIME,
    PeopleAsker,
    Timed,
    seconds_asked,
)
from driftline.personal.calendar import MINUTE, format_span
from driftline.personal.classic import attack, damage
from driftline.personal.classic import wounds as healing
from driftline.personal.classic.damage import Placement
from driftline.personal.classic.odds import stats_odds
from driftline.personal.classic.stats import STATES, STATS, Stats, format_stats, living, parse_stats, stat_named
from driftline.personal.classic.wounds import Care, Wounds
from driftline.personal.micro.arms import weapon_named

Full = Annotated[str, Field("Full stats", "STR, DEX and END in extended hex.", value="867", positional="STATS")]


class Hit(Struct, frozen=True, kw_only=True):
    stats: Full
    current: Annotated[str, Field("Stats now", "If they are lowered.", hint="Unhurt")] = ""
    damage: Annotated[str, Field("Damage", "Dice such as 3D, 2D+2 or 4D-8, or a weapon.", value="3D", wide=True)]
    errata: Annotated[
        bool, Field("First wound of this fight", "By the errata, that is first blood even on lowered stats.")
    ] = False


class WoundQuestion(Hit, frozen=True, kw_only=True):
    stat: Annotated[tuple[str, ...], Field("Random stats", "The picks of first blood: str,end.", hidden=True)] = ()
    assign: Annotated[
        tuple[str, ...], Field("Chosen stats", "The victim's, for each die and each excess: end,str.", hidden=True)
    ] = ()
    doubles: Annotated[bool, Field("The hit was natural doubles", hidden=True)] = False


class OddsQuestion(Hit, frozen=True, kw_only=True):
    modifier: Annotated[int | None, Field("Modifier", "To count the throw to hit too.")] = None


_CARE = (("rest", "Rest"), ("medic", "Medic and kit"), ("facility", "Facility"))


class RecoverQuestion(Timed, frozen=True, kw_only=True):
    stats: Full
    current: Annotated[str, Field("After the fight", "The stats that it left.", value="067")] = ""
    care: Annotated[Care, Field("Care", "A medic has Medical-1, and a facility Medical-3.", choices=_CARE)] = "rest"
    time: Annotated[str, TIME._replace(label="Time since", hint="Until they wake")] = ""


def victim_of(asked: Hit | RecoverQuestion, asker: PeopleAsker) -> Wounds:
    with asker.field("stats"):
        full = healing.wounds_of(parse_stats(asked.stats), None, asker.rules.classic).full
    with asker.field("current"):
        current = parse_stats(asked.current) if asked.current.strip() else None
        return replace(healing.wounds_of(full, current, asker.rules.classic), bloodied=False)


def _damage(asked: Hit, asker: PeopleAsker) -> damage.Damage:
    with asker.field("damage"):
        text = asked.damage.strip()
        if text[:2].isalpha():
            return damage.Damage(asker.rules.micro.weapons[weapon_named(text, asker.rules.micro)].dice)
        return damage.parse_damage(text)


def roll_damage(asked: Hit, asker: PeopleAsker) -> tuple[Faces, Working]:
    """The dice to be placed, and how they came about."""
    return damage.roll_damage(_damage(asked, asker), asker.roll("damage"))


def _first_blood(
    asked: WoundQuestion, asker: PeopleAsker, stats: Stats, dice: Faces, seen: list[int]
) -> tuple[Placement, ...]:
    if asked.assign:
        raise IllegalError(f"{asker.label('assign')}: This is first blood, so chance places the dice, not the victim.")
    if not asked.stat:
        roll = asker.roll("random stat")
        return damage.first_blood(stats, dice, lambda now: damage.rolled_stat(now, roll, seen))
    with asker.field("stat"):
        picks = [STATS.index(stat_named(text)) for text in asked.stat]

        def pick_stat(now: Stats) -> int:
            while picks:
                # A stat at zero is rolled again.
                if now[index := picks.pop(0)]:
                    return index
            if len(living(now)) == 1:
                return living(now)[0]
            raise MalformedError(f"Too few stats: {len(asked.stat)} given, and the overflow needs one above zero.")

        placements = damage.first_blood(stats, dice, pick_stat)
        if picks and placements and any(placements[-1].after):
            raise MalformedError(f"Too many stats: {len(asked.stat)} given, and {len(asked.stat) - len(picks)} needed.")
        return placements


def _later_wound(asked: WoundQuestion, asker: PeopleAsker, stats: Stats, dice: Faces) -> tuple[Placement, ...]:
    if asked.stat:
        raise IllegalError(f"{asker.label('stat')}: This is not first blood, so the victim places the dice.")
    if not asked.assign:
        return damage.automatic(stats, dice)
    with asker.field("assign"):
        return damage.assigned(stats, dice, [stat_named(text) for text in asked.assign])


def wound(asked: WoundQuestion, asker: PeopleAsker) -> Answer:
    rules, before = asker.rules.classic, victim_of(asked, asker)
    if before.dead:
        raise IllegalError(f"{asker.label('current')}: With three zeros they are already dead.")
    (dice, rolled), seen = roll_damage(asked, asker), list[int]()
    first = healing.is_first_blood(before, asked.errata)
    stats = before.current
    placements = _first_blood(asked, asker, stats, dice, seen) if first else _later_wound(asked, asker, stats, dice)
    after = healing.wounded(before, placements, rules)
    how = "First blood" if first else "The victim's choice" if asked.assign else "The automatic choice"
    notes = [f"{how}: {damage.describe(placements)}." if placements else "A total of 0 or less is no wound."]
    effect = healing.suggested_effect(after, rules) if asked.doubles and placements and not after.dead else None
    notes += [*_outlook(after), *([f"Natural doubles. A suggestion: {effect}."] if effect else [])]
    facts = {**_facts(after), "first_blood": first, "damage": sum(dice), "placements": placements, "effect": effect}
    headline = f"{format_stats(stats)} becomes {format_stats(after.current)}: {after.state.replace('-', ' ')}"
    return Answer(headline, facts, notes, [rolled, *map(damage.stat_working, seen)])


def _facts(wounds: Wounds) -> dict[str, object]:
    stats = {"stats": wounds.current, "full": wounds.full, "checks": wounds.for_checks}
    written: dict[str, object] = {key: format_stats(value) for key, value in stats.items()}
    return written | {"state": wounds.state, "zeros": wounds.current.count(0)}


def _outlook(wounds: Wounds) -> list[str]:
    if wounds.dead:
        return []
    out = [f"Out for {format_span(wounds.out_for)}."] if wounds.out_for else []
    which = "current" if wounds.weakened else "full"
    return [*out, f"Checks and load use the {which} stats, {format_stats(wounds.for_checks)}."]


def recover(asked: RecoverQuestion, asker: PeopleAsker) -> Answer:
    rules, hurt = asker.rules.classic, victim_of(asked, asker)
    care = asked.care
    if asker.odds_only and care == "facility" and hurt.serious and not hurt.dead:
        days = dice_odds(rules.facility_dice)
        return Answer(
            f"Healed in {rules.facility_dice}D days", {"days": days}, charts=[spread("Days in the facility", days)]
        )
    with asker.field("care"):
        after, admitted = healing.under_care(hurt, care, rules, asker.roll("days of care"))
    if (seconds := seconds_asked(asked, asker)) is None:
        seconds = hurt.out_for
    if hurt.dead:
        return Answer("Dead: three zeros do not recover", {**_facts(hurt), "minutes": None})
    after, rallied = healing.fight_ended(after)
    after, passed = healing.elapse(after, seconds, rules)
    when = f"after {format_span(seconds)}" if seconds else "when the fight ends"
    coming = healing.timers(after, rules)
    notes = [*_outlook(after), *(f"{capitalised(timer.what)} in {format_span(timer.seconds)}." for timer in coming)]
    if after.serious and care != "facility":
        notes.append(f"Only Medical-{rules.facility_skill} in a facility heals this, in {rules.facility_dice}D days.")
    elif after.current != after.full and care == "rest":
        notes.append(f"A medic (Medical-{rules.medic_skill} and a kit) needs only {format_span(rules.medic)}.")
    minutes = seconds / MINUTE if seconds % MINUTE else seconds // MINUTE
    facts = {**_facts(after), "minutes": minutes, "next_seconds": coming[0].seconds if coming else None}
    return Answer(f"{format_stats(after.current)} {when}", facts, notes, [*admitted, *rallied, *passed])


def odds(asked: OddsQuestion, asker: PeopleAsker) -> Answer:
    victim, rolled = victim_of(asked, asker), _damage(asked, asker)
    first = healing.is_first_blood(victim, asked.errata)
    with asker.field("damage"):
        after = dict(stats_odds(victim.current, rolled, first))
    hit, notes = Fraction(1), ["First blood: chance places the dice." if first else "Placed by the automatic choice."]
    if asked.modifier is not None:
        hit = attack.hit_chance((Modifier("modifier", asked.modifier),), asker.rules.classic)
        after = {stats: chance * hit for stats, chance in after.items()}
        after[victim.current] = after.get(victim.current, Fraction(0)) + 1 - hit
        notes.append(f"The throw hits {percent(hit)} of the time, and misses are counted.")
    by_zeros = mapped(after, lambda stats: stats.count(0))
    zeros = [by_zeros.get(count, Fraction(0)) for count in range(4)]
    states = {str(state): chance for state, chance in zip(STATES, zeros, strict=True)}
    lost = mapped(after, lambda stats: sum(victim.current) - sum(stats))
    charts = [Chart("Afterwards", labelled(states)), spread("Points lost", dict(sorted(lost.items())))]
    facts = {"zeros": zeros, "states": states, "first_blood": first, "hit": hit}
    return Answer(
        f"{rolled} on {format_stats(victim.current)}: {percent(1 - zeros[0])} to go down", facts, notes, (), charts
    )


WOUND = Calculator(
    "wound",
    "One wound. First blood falls by chance, and after that the victim places each die.",
    WoundQuestion,
    wound,
    "the damage dice, then one for each random stat of first blood",
)
RECOVER = Calculator(
    "recover",
    "Waking and recovery.",
    RecoverQuestion,
    recover,
    "five, for a serious wound's days in a facility",
    odds=True,
)
ODDS = Calculator(
    "odds", "The exact chance that one wound leaves none, one, two or three stats at zero.", OddsQuestion, odds
)
