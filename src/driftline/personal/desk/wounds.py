"""Classic wounds, recovery and odds."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.answer import Answer, Chart, labelled, spread
from driftline.core.dice import Faces
from driftline.core.errors import IllegalError, MalformedError, pick
from driftline.core.odds import mapped, percent
from driftline.core.words import capitalised
from driftline.core.working import Modifier, Working
from driftline.personal.calendar import MINUTE, format_span, parse_span
from driftline.personal.classic import attack, damage
from driftline.personal.classic import wounds as healing
from driftline.personal.classic.damage import Placement
from driftline.personal.classic.odds import stats_odds
from driftline.personal.classic.stats import STATES, STATS, Stats, format_stats, living, parse_stats, stat_named
from driftline.personal.classic.wounds import CARES, Wounds
from driftline.personal.desk.answer import Desk
from driftline.personal.limits import MOST_TRAIT, within
from driftline.personal.micro.arms import weapon_named


class Victim(Struct, frozen=True, kw_only=True):
    stats: str
    current: str = ""


class Hit(Victim, frozen=True, kw_only=True):
    """`damage` is dice or a weapon. `errata` makes it first blood, as the first wound of a fight is by the errata."""

    damage: str
    errata: bool = False


class WoundQuestion(Hit, frozen=True, kw_only=True):
    """`stat` gives the random picks of first blood, and `assign` the victim's choices."""

    stat: tuple[str, ...] = ()
    assign: tuple[str, ...] = ()
    doubles: bool = False


def victim_of(asked: Victim, desk: Desk) -> Wounds:
    with desk.field("stats"):
        full = healing.wounds_of(parse_stats(asked.stats), None, desk.rules.classic).full
    with desk.field("current"):
        current = parse_stats(asked.current) if asked.current.strip() else None
        return replace(healing.wounds_of(full, current, desk.rules.classic), bloodied=False)


def _damage(asked: Hit, desk: Desk) -> damage.Damage:
    with desk.field("damage"):
        text = asked.damage.strip()
        if text[:2].isalpha():
            return damage.Damage(desk.rules.micro.weapons[weapon_named(text, desk.rules.micro)].dice)
        return damage.parse_damage(text)


def roll_damage(asked: Hit, desk: Desk) -> tuple[Faces, Working]:
    """The dice to be placed, and how they came about."""
    return damage.roll_damage(_damage(asked, desk), desk.roll("damage"))


def _first_blood(asked: WoundQuestion, desk: Desk, stats: Stats, dice: Faces, seen: list[int]) -> tuple[Placement, ...]:
    if asked.assign:
        raise IllegalError(f"{desk.label('assign')}: This is first blood, so chance places the dice, not the victim.")
    if not asked.stat:
        roll = desk.roll("random stat")
        return damage.first_blood(stats, dice, lambda now: damage.rolled_stat(now, roll, seen))
    with desk.field("stat"):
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


def _later_wound(asked: WoundQuestion, desk: Desk, stats: Stats, dice: Faces) -> tuple[Placement, ...]:
    if asked.stat:
        raise IllegalError(f"{desk.label('stat')}: This is not first blood, so the victim places the dice.")
    if not asked.assign:
        return damage.automatic(stats, dice)
    with desk.field("assign"):
        return damage.assigned(stats, dice, [stat_named(text) for text in asked.assign])


def wound(asked: WoundQuestion, desk: Desk) -> Answer:
    rules, before = desk.rules.classic, victim_of(asked, desk)
    if before.dead:
        raise IllegalError(f"{desk.label('current')}: With three zeros they are already dead.")
    (dice, rolled), seen = roll_damage(asked, desk), list[int]()
    first = healing.is_first_blood(before, asked.errata)
    stats = before.current
    placements = _first_blood(asked, desk, stats, dice, seen) if first else _later_wound(asked, desk, stats, dice)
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


class RecoverQuestion(Victim, frozen=True, kw_only=True):
    """With no `time`, until they wake or the fight ends."""

    care: str = "rest"
    time: str = ""


def recover(asked: RecoverQuestion, desk: Desk) -> Answer:
    rules, hurt = desk.rules.classic, victim_of(asked, desk)
    with desk.field("care"):
        care = CARES[CARES.index(pick(asked.care, CARES, "care"))]
        after, admitted = healing.under_care(hurt, care, rules, desk.roll("days of care"))
    with desk.field("time"):
        seconds = parse_span(asked.time) if asked.time.strip() else hurt.out_for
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


class OddsQuestion(Hit, frozen=True, kw_only=True):
    """With a `modifier`, the throw to hit is counted too."""

    modifier: int | None = None


def odds(asked: OddsQuestion, desk: Desk) -> Answer:
    victim, rolled = victim_of(asked, desk), _damage(asked, desk)
    first = healing.is_first_blood(victim, asked.errata)
    with desk.field("damage"):
        after = dict(stats_odds(victim.current, rolled, first))
    hit, notes = Fraction(1), ["First blood: chance places the dice." if first else "Placed by the automatic choice."]
    if asked.modifier is not None:
        with desk.field("modifier"):
            modifier = Modifier("modifier", within(asked.modifier, -MOST_TRAIT, MOST_TRAIT, "A modifier"))
        hit = attack.hit_chance((modifier,), desk.rules.classic)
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
