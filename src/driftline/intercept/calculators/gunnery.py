"""Beam and missile attacks, ramming, and the defence against them."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.answer import Answer, Chart, labelled
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Field
from driftline.core.odds import chance_of, mapped, percent
from driftline.core.words import term
from driftline.core.working import Modifier, Working, total_of
from driftline.intercept.calculators.questions import ShipAsker, calculator
from driftline.intercept.calculators.rolls import (
    TASK_DICE,
    CrewDamage,
    Diceless,
    Dm,
    DualRole,
    Pool,
    Skill,
    check_working,
    damaged,
    given,
    in_order,
    try_task,
)
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.attack import (
    AttackRoll,
    Gunnery,
    Shot,
    aim,
    as_hit,
    defence_task,
    force_in_words,
    lowered,
)
from driftline.intercept.rules.design import MOST_WEAPONS, Weapon, beam_rating, ratings_of
from driftline.intercept.rules.hits import penetrates
from driftline.intercept.rules.ramming import impact, ram_roll
from driftline.intercept.rules.tasks import Task, damage_modifiers
from driftline.intercept.rules.terms import HITS, BeamKind, Hit, Level, MissileKind, WeaponKind

Size = Annotated[int, Field("Target's Size", "From its card.", 0, 30, value="9")]
Vector = Annotated[int, Field("Attack vector", "The distance between the two squares of last turn.", 0, 999, value="4")]
Arm = Annotated[int | None, Field("Target's ARM", "To see which hits get through.", 0, 999, rare=True)]
PowerDamage = Annotated[Level, Field("Power damage", "It hampers all that needs power.", rare=True)]


_RATINGS = "5, 10, 20 or 100 MW; a meson gun's 100 or 1000; a gun's light or heavy; or one from your rules."
_USUAL_RATING = "10MW"
Against = Literal["beam", "missile", "meson", "nuclear"]
_GUARDS: dict[Against, WeaponKind] = {"beam": "sand", "missile": "laser", "meson": "meson-screen", "nuclear": "damper"}


class _Guns(Struct, frozen=True, kw_only=True):
    skill: Skill = 0
    pool: Pool = 0
    volley: Annotated[int, Field("Volley", "How many like weapons fire.", 1, MOST_WEAPONS)] = 1
    dm: Dm = 0
    crew_damage: CrewDamage = "none"
    surface_damage: Annotated[Level, Field("Surface damage", "Of the ship that fires.", rare=True)] = "none"
    dual_role: DualRole = False
    diceless: Diceless = False


class _Attack(_Guns, frozen=True, kw_only=True):
    size: Size
    target_drifting: Annotated[bool, Field("Target drifting")] = False
    arm: Arm = None


class BeamQuestion(_Attack, frozen=True, kw_only=True):
    range: Annotated[int, Field("Range", "In squares.", 0, 999, value="3")]
    beam: Annotated[BeamKind, Field("Beam")] = "laser"
    laser: Annotated[str, Field("Rating", _RATINGS, hint="The usual", aliases=("mw", "rating"))] = ""
    attacker_drifting: Annotated[bool, Field("Attacker drifting")] = False
    underpowered: Annotated[bool, Field("Underpowered", "An underpowered ship that is thrusting.")] = False
    power_damage: PowerDamage = "none"


class MissileQuestion(_Attack, frozen=True, kw_only=True):
    range: Annotated[int, Field("Range", "From the drift square: the thrust that it uses.", 0, 999, value="4")]
    vector: Vector = 2
    missile: Annotated[MissileKind, Field("Missile", aliases=("type",))] = "snap"
    cold_start: Annotated[bool, Field("Cold start", "A Regular or Cruise missile with less G.", rare=True)] = False
    nuclear: Annotated[bool, Field("Nuclear", "Less G, and far more damage.", rare=True)] = False
    burst: Annotated[bool, Field("Proximity burst", "A nuclear missile's.", rare=True)] = False
    homing: Annotated[bool, Field("Homing", "Less G, and the seeker's skill for the gunner's.", rare=True)] = False


class RamQuestion(Struct, frozen=True, kw_only=True):
    size: Annotated[int, Field("Rammer's Size", "The target of its Pilot task.", 0, 30, value="8")]
    dab: Annotated[int, Field("Rammer's DAB", "From its card.", -99, 999, value="22")]
    target_dab: Annotated[int, Field("Target's DAB", "From its card.", -99, 999, value="22")]
    vector: Vector = 2
    skill: Skill = 0
    pool: Pool = 0
    target_drifting: Annotated[bool, Field("Target drifting")] = False
    dm: Dm = 0
    arm: Arm = None
    crew_damage: CrewDamage = "none"
    hull_damage: Annotated[Level, Field("Hull damage", "Of the rammer.", rare=True)] = "none"
    diceless: Diceless = False


class DefenceQuestion(_Guns, frozen=True, kw_only=True):
    hit: Annotated[Hit, Field("Hit", "The degree of the hit to be lowered.", value="good")]
    against: Annotated[Against, Field("Against", "In this order, with sand, lasers, a screen or a damper.")] = "beam"
    vector: Vector = 2
    power_damage: PowerDamage = "none"


def _gunnery(question: _Guns, weapon: Weapon, power: Level, asker: ShipAsker) -> Gunnery:
    crew, surface = question.crew_damage, question.surface_damage
    check_working(
        asker, crew_damage=crew, surface_damage=surface, power_damage=power if weapon.traits.needs_power else "none"
    )
    return Gunnery(
        weapon=weapon,
        count=question.volley,
        skill=Modifier("Gunner skill", question.skill),
        damage=damaged(crew=crew, surface=surface, power=power),
        distracted=question.dual_role,
    )


def _with_dm(task: Task, question: _Guns | RamQuestion) -> Task:
    return replace(task, modifiers=(*task.modifiers, *given(modifier=question.dm)))


def _beam(question: BeamQuestion, asker: ShipAsker) -> Answer:
    if question.underpowered and question.attacker_drifting:
        raise IllegalError(f"{asker.label('underpowered')}: it counts only while thrusting, and this attacker drifts.")
    rules, kind = asker.rules, question.beam
    usual = _USUAL_RATING if _USUAL_RATING in (ratings := ratings_of(rules, kind)) else next(iter(ratings))
    with asker.field("laser"):
        weapon = Weapon(mount="top", kind=kind, rating=beam_rating(rules, kind, question.laser or usual))
    shot = Shot(
        gunnery=_gunnery(question, weapon, question.power_damage, asker),
        range=question.range,
        size=question.size,
        target_drifting=question.target_drifting,
        attacker_drifting=question.attacker_drifting,
        underpowered=question.underpowered,
    )
    return _attack(question, shot, asker)


def _missile(question: MissileQuestion, asker: ShipAsker) -> Answer:
    if question.cold_start and TRAITS[question.missile].direct:
        raise MalformedError(f"{asker.label('cold_start')}: only Regular and Cruise missiles start cold.")
    if question.burst and not question.nuclear:
        raise MalformedError(f"{asker.label('burst')}: only a nuclear missile makes one.")
    weapon = Weapon(mount="top", kind=question.missile, nuclear=question.nuclear, homing=question.homing)
    shot = Shot(
        gunnery=_gunnery(question, weapon, "none", asker),
        range=question.range,
        size=question.size,
        vector=question.vector,
        cold=question.cold_start,
        burst=question.burst,
        target_drifting=question.target_drifting,
    )
    return _attack(question, shot, asker)


def _ram(question: RamQuestion, asker: ShipAsker) -> Answer:
    rules, crew, hull = asker.rules, question.crew_damage, question.hull_damage
    check_working(asker, crew_damage=crew, hull_damage=hull)
    hampered = damage_modifiers(rules, damaged(hull=hull, crew=crew), "hull", "crew")
    pilot = Task("Pilot", question.size, (Modifier("Pilot skill", question.skill), *hampered))
    answer = _hit(question, ram_roll(rules, pilot, question.dab, question.vector, question.target_drifting), asker)
    back = total_of(impact(rules, question.target_dab, question.vector))
    note = f"Both Hulls take the hit. The rammer's is struck with {force_in_words(back, back)}."
    return answer._replace(facts={**answer.facts, "recoil": back}, notes=[*answer.notes, note])


def _attack(question: _Attack, shot: Shot, asker: ShipAsker) -> Answer:
    with asker.field("range"):
        aimed = aim(asker.rules, shot)
    return _hit(question, aimed, asker)


def _hit(question: _Attack | RamQuestion, aimed: AttackRoll, asker: ShipAsker) -> Answer:
    task = _with_dm(aimed.task, question)
    tried = try_task(asker, task, question.pool)
    hit = tried.result and as_hit(tried.result)
    chance = f"{percent(tried.success)} to hit: the dice need {task.needs}"
    facts = tried.facts | {"hit": tried.result and bool(hit), "pen": aimed.pen, "dam": aimed.dam}
    notes = [f"It was {chance}."] if tried.result else []
    notes.append(f"{force_in_words(aimed.pen, aimed.dam)}.")
    if question.arm is not None:
        through = [degree for degree in HITS if penetrates(asker.rules, aimed.pen, question.arm, degree)]
        facts["penetrating"] = odds = chance_of(tried.odds, lambda result: result in through)
        notes.append(
            f"A {term(through[0])} hit or better gets through ARM {question.arm}: {percent(odds)}."
            if through
            else f"This cannot hurt ARM {question.arm}."
        )
    workings = [tried.working]
    if len(aimed.dam_terms) > 1 or aimed.dam_terms[0].origin != "published":
        workings.append(Working(label="On the target", modifiers=aimed.dam_terms, total=aimed.dam))
    headline = f"A {term(hit)} hit" if hit else "A miss" if tried.result else chance
    return Answer(headline, facts, notes, workings, [tried.chart])


def _defence(question: DefenceQuestion, asker: ShipAsker) -> Answer:
    rules, weapon = asker.rules, Weapon(mount="top", kind=_GUARDS[question.against])
    task = defence_task(rules, _gunnery(question, weapon, question.power_damage, asker), question.vector)
    tried = try_task(asker, _with_dm(task, question), question.pool)
    left = {result: lowered(rules, question.hit, result) or "miss" for result in tried.odds}
    odds = in_order(
        mapped(tried.odds, lambda result: str(left[result])), ("miss", *HITS[: HITS.index(question.hit) + 1])
    )
    hit = tried.result and left[tried.result]
    outcome = (
        "The attack misses"
        if hit == "miss"
        else f"It {'stays' if hit == question.hit else 'becomes'} a {term(hit or '')} hit"
    )
    return Answer(
        outcome if hit else f"{percent(odds['miss'])} to stop it altogether",
        tried.facts | {"hit": hit, "hits": odds},
        [f"How far a defence lowers a hit is a {rules.origin('defence.lowers.fair')} value."],
        [tried.working],
        [Chart("The hit becomes", labelled(odds))],
    )


BEAM = calculator("beam", "A beam's roll to hit, with its PEN and DAM.", BeamQuestion, _beam, TASK_DICE)
MISSILE = calculator("missile", "A missile's roll to hit, with its PEN and DAM.", MissileQuestion, _missile, TASK_DICE)
RAM = calculator("ram", "A ship's roll to ram, with what strikes each Hull.", RamQuestion, _ram, TASK_DICE)
DEFENCE = calculator(
    "defence", "Sand, lasers, a screen or a damper against a hit.", DefenceQuestion, _defence, TASK_DICE
)
