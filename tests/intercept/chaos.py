"""A player that sends random legal orders, using only its view."""

from contextlib import suppress

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.messages import orders
from driftline.intercept.planning.attacks import check_fire
from driftline.intercept.planning.moves import check_place, is_safe, move_options
from driftline.intercept.planning.scans import check_scans
from driftline.intercept.planning.volleys import plan_missiles
from driftline.intercept.rules.grid import FACINGS, distance, vectors_within
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.jump import why_no_jump
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.ship import Stance
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import AREAS, SENSORS
from driftline.intercept.rules.weapons import ready_launchers

REACTIONS = ("pilot", "launch", "defence", "location", "repair")


def random_standing(random):
    return orders.SetStanding(
        ask=tuple(reaction for reaction in REACTIONS if random.random() < 0.5),
        pilot=random.choice(["auto", "default", "roll"]),
        pilot_pool=random.randrange(2),
        docking=random.choice(["ask", "agree", "refuse"]),
        real_dice=random.random() < 0.3,
        repeat=random.random() < 0.1,
    )


def random_order(view, random):
    for _ in range(8):
        with suppress(IllegalError):
            if order := CHOOSERS[view.prompt.kind](view, view.prompt, random):
                return order
    return view.prompt.default


def place(view, prompt, random):
    zone = random.choice(prompt.zones)
    at = random.randint(zone.west, zone.east), random.randint(zone.south, zone.north)
    order = orders.Place(at=at, facing=random.choice(FACINGS))
    check_place(view, prompt.zones, order)
    return order


def helm(view, prompt, random):
    ship = view.ships[prompt.ship]
    jump = random.random() < 0.2 and not why_no_jump(ship)
    drag = random.randint(0, prompt.most_drag)
    return orders.Declare(roll=True, pool=random.randint(0, pool_left(ship)), drag=drag, jump=jump)


def move(view, prompt, random):
    """Mostly safe, and mostly towards the others, so that games come to blows."""
    ship = view.ships[prompt.ship]
    base = orders.Move(
        stance=Stance(popped_in=random.random() < 0.1, power=random.random() < 0.9, radiators=random.random() < 0.5),
        roll=random.random() < 0.1,
        facing=random.choice(FACINGS) if random.random() < 0.2 else None,
        landing=random.choice(["sunside", "darkside"]),
    )
    if craft := craft_aboard(ship, view.ships.values()):
        base = replace(base, launch=tuple(it.id for it in craft if random.random() < 0.4))
    options = move_options(view, ship, base)
    if random.random() < 0.95:
        options = [option for option in options if is_safe(view, ship, option.plot)]
    if not options:
        return None
    goal = next((track.course.at for track in view.tracks.values()), (0, 0))
    options.sort(key=lambda option: distance(option.plot.course.at, goal) + 2 * distance(option.plot.course.vector))
    carriers = [it.id for it in view.ships.values() if it.design.hangar and it.id != ship.id and not it.record.gone]
    return replace(random.choice(options[:5]).move, dock=random.choice([None, *view.tracks, *carriers]))


def missiles(view, prompt, random):
    def course():
        return random.choice(
            [{"thrust": random.choice(vectors_within(1))}, *({"home": label} for label in view.tracks)]
        )

    launch = [
        orders.Launch(ship=ship.id, weapons=ready_launchers(ship)[:1], cold=random.random() < 0.3, **course())
        for ship in view.ships.values()
        if ready_launchers(ship) and random.random() < 0.6
    ]
    order = orders.Missiles(launch=tuple(launch), steer=tuple(orders.Steer(volley=v, **course()) for v in view.volleys))
    plan_missiles(view, order)
    return order


def scan(view, prompt, random):
    scans = []
    for sensor in random.sample(SENSORS[:3] if random.random() < 0.8 else SENSORS, 2):
        ship = random.choice(list(view.ships.values()))
        at = random.choice([ship.course.at, (0, 0), *(contact.at for contact in view.contacts[-3:])])
        scans.append(Scan(ship.id, sensor, random.choice(AREAS + AREAS[2:]), at, random.randint(0, pool_left(ship))))
    order = orders.Scans(scans=tuple(scans))
    check_scans(view, order)
    return order


def attack(view, prompt, random):
    ship = view.ships[prompt.ship]
    chosen = [replace(option, pool=random.randrange(2)) for option in prompt.options if random.random() < 0.8]
    nuclear = {index for index, weapon in enumerate(ship.design.weapons) if weapon.nuclear}
    chosen = [replace(it, burst=random.random() < 0.5) if nuclear & {*it.weapons} else it for it in chosen]
    order = orders.Fire(attacks=(*chosen, *(ram for ram in prompt.rams[:1] if random.random() < 0.1)))
    check_fire(view, ship, order)
    return order


CHOOSERS = {
    "place": place,
    "helm": helm,
    "move": move,
    "missiles": missiles,
    "scan": scan,
    "attack": attack,
    "defend": lambda view, prompt, random: orders.Defend(weapons=prompt.weapons[: random.randrange(3)]),
    "locate": lambda view, prompt, random: orders.Locate(part=random.choice(prompt.parts)),
    "repair": lambda view, prompt, random: orders.Repair(parts=(random.choice(prompt.parts),)),
    "dock": lambda view, prompt, random: orders.Consent(agree=random.random() < 0.5),
    "roll": lambda view, prompt, random: orders.Rolls(dice=tuple(random.randint(1, 6) for _ in range(prompt.count))),
    "effects": lambda view, prompt, random: prompt.default,
}
