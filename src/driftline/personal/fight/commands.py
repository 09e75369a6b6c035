"""What seats may do without being asked."""

from typing import assert_never

from msgspec.structs import replace

from driftline.core.errors import IllegalError, fold, pick
from driftline.core.game import REFEREE
from driftline.core.working import Working
from driftline.personal.classic.damage import parse_damage, roll_damage
from driftline.personal.fight import aftercare, blows
from driftline.personal.fight import messages as m
from driftline.personal.fight.actions import give_up
from driftline.personal.fight.overrides import override
from driftline.personal.fight.people import Person
from driftline.personal.fight.run import FightJob, Run
from driftline.personal.fight.scene import FightScene, Held
from driftline.personal.fight.setup import MOST_SEATS, enlist
from driftline.personal.limits import MOST_POINTS, name_of, within
from driftline.personal.micro import hazards
from driftline.personal.micro.arms import layer_named, proof_against, title, weapon_named


def carry_out(run: Run, seat: str, command: m.Command) -> None:
    _check_allowed(run, seat, command)
    match command:
        case m.UseRealDice():
            others = tuple(other for other in run.scene.progress.real_dice if other != seat)
            run.note(real_dice=(*others, seat) if command.on else others)
            who = "The referee" if seat == REFEREE else seat
            run.say(f"{who} {'rolls real dice' if command.on else 'lets the table roll'}.")
        case m.Surrender():
            for person in run.scene.people.values():
                if person.seat == seat and person.conscious and not person.surrendered:
                    give_up(run, person)
        case m.Tend():
            helper = run.scene.person(command.helper)
            if seat not in (helper.seat, run.terms.director):
                raise IllegalError(f"You do not play {helper.name}.")
            aftercare.tend(run, helper, command)
        case m.Treat():
            aftercare.treat(run, command)
        case m.Repair():
            aftercare.repair(run, command)
        case _:
            _as_referee(run, command)


def _check_allowed(run: Run, seat: str, command: m.Command) -> None:
    if isinstance(command, m.RefereeCommand) and seat != REFEREE:
        raise IllegalError("Only the referee may do that.")
    if isinstance(command, m.Treat | m.Repair) and seat != run.terms.director:
        raise IllegalError("Only whoever runs the fight may arrange that.")
    if isinstance(command, m.Tend | m.Treat | m.Repair) and run.scene.progress.phase == "fighting":
        raise IllegalError("That must wait until the fighting is over.")


def _as_referee(run: Run, command: m.RefereeCommand) -> None:
    match command:
        case m.Add():
            known = run.scene.people
            run.scene = enlist(run.scene, command.recruit)
            names = [person.name for key, person in run.scene.people.items() if key not in known]
            run.say(f"The referee adds {', '.join(names)}.", "referee")
        case m.Invite():
            _invite(run, command)
        case m.Remove():
            gone = run.scene.person(command.person)
            people = {key: person for key, person in run.scene.people.items() if key != gone.id}
            run.scene = FightScene(run.terms, people, run.scene.progress)
            run.say(f"The referee removes {gone.name}.", "referee")
        case m.Override():
            override(run, command)
        case m.Harm():
            _harm(run, run.scene.person(command.person), command.damage)
        case m.Hazard():
            if run.terms.system != "micro":
                raise IllegalError("Hazards belong to Micro Traveller. In Classic, deal some dice of damage.")
            for key in dict.fromkeys(run.scene.person(named).id for named in command.people):
                _hazard(run, run.scene.people[key], command)
        case m.SetModifier():
            weapon, armor = weapon_named(command.weapon, run.micro), layer_named(command.armor, run.micro).name
            case = (weapon, armor, pick(command.range, run.classic.ranges, "range"))
            blows.remember_modifier(run, case, command.value)
            run.say(f"The referee sets {' / '.join(map(title, case))} to {command.value:+d}.", "referee")
        case m.EndFight():
            if run.scene.progress.phase != "fighting":
                raise IllegalError("Nobody is fighting.")
            # Hits that have been rolled still land.
            run.halts = True
            blows.land(run)
        case _:
            assert_never(command)


def _invite(run: Run, command: m.Invite) -> None:
    seat, seats = name_of(command.seat, "A player's name"), run.terms.seats
    if fold(seat) in map(fold, seats):
        raise IllegalError(f"{seat} already has a seat. Give this player another name.")
    if len(seats) >= MOST_SEATS:
        raise IllegalError(f"A fight has at most {MOST_SEATS} seats.")
    run.terms = replace(run.terms, seats=(*seats, seat))
    run.scene = replace(run.scene, terms=run.terms)
    run.say(f"{seat} joins the table.", "referee")
    if command.person:
        override(run, m.Override(command.person, seat=seat))


def _harm(run: Run, victim: Person, text: str) -> None:
    micro, plain = run.terms.system == "micro", text.strip()
    dice: tuple[int, ...]
    if plain.isascii() and plain.isdigit():
        dice, workings = (within(int(plain[:9]), 1, MOST_POINTS, "Damage"),), tuple[Working, ...]()
    else:
        dice, rolled = roll_damage(parse_damage(text), run.roll("damage", victim))
        workings = (rolled,)
    run.say(f"The referee deals {sum(dice)} damage to {victim.name}.", "referee", workings, on=victim.id)
    if dice and micro:
        blows.lose_points(run, victim, sum(dice))
    elif dice:
        run.then(FightJob("wound", victim.id, held=Held(victim.id, dice=dice)))


def _hazard(run: Run, person: Person, command: m.Hazard) -> None:
    name = hazards.hazard_named(command.hazard, run.micro)
    if command.stop:
        health = person.health
        for stopped in hazards.covered_by(name, run.micro):
            health = hazards.sheltered(health, stopped)
        run.update(person, body=health)
        run.say(f"{person.name} is safe from {title(name)}.", "referee", on=person.id)
    elif layer := proof_against(name, person.armor, run.micro):
        run.say(f"{person.name}'s {title(layer)} keeps out {title(name)}.", "referee", on=person.id)
    elif name == "disease":
        health, workings = hazards.risk_disease(person.health, run.micro.disease, run.roll("disease", person))
        run.update(person, body=health)
        run.say(f"{person.name} {'is' if health.illness else 'is not'} infected.", "referee", workings, on=person.id)
    elif name in hazards.SUDDEN:
        damage = hazards.sudden_damage(name, command.amount, command.gravity, run.micro)
        points = hazards.destroying(person.health) if damage is None else damage
        run.say(f"{person.name} takes {points} from the {name}.", "referee", on=person.id)
        if points:
            blows.lose_points(run, person, points)
    elif lasting := hazards.fallout_at(command.amount, run.micro) if name == "fallout" else name:
        run.update(person, body=hazards.exposed(person.health, lasting))
        rate = hazards.describe(run.micro.exposures[lasting])
        run.say(f"{person.name} is exposed to {title(lasting)}: {rate}.", "referee", on=person.id)
    else:
        run.say(f"So little fallout does {person.name} no harm.", "referee", on=person.id)
