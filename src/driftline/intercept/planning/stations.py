"""Whose decision each is, when a side's people are at stations. It is Intercept's `core.stations.Stations`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import assert_never

from msgspec.structs import asdict, replace

from driftline.core.errors import IllegalError
from driftline.core.stations import Call
from driftline.intercept.messages import prompts
from driftline.intercept.messages.orders import (
    Attack,
    Command,
    Defend,
    Fire,
    Missiles,
    Move,
    Order,
    Place,
    Reaction,
    SetStanding,
)
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import check_fire
from driftline.intercept.planning.standing import check_defence
from driftline.intercept.planning.volleys import plan_missiles
from driftline.intercept.rules.grid import Square, on_sheet, square_name
from driftline.intercept.rules.ship import Ship, Volley
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.weapons import alike, ready_launchers

Part = Fire | Defend | Missiles

_TITLES = {"sensors": "sensor operator"}
# Who may give each standing order, besides whoever commands.
_STANDING = {
    **dict.fromkeys(("pilot", "pilot_pool", "docking"), ("pilot",)),
    **dict.fromkeys(("jump", "hand_over"), ("pilot", "engineer")),
    **dict.fromkeys(("defend_with_sand", "defend_with_lasers", "defence_pool", "aim"), ("gunner",)),
    "repair": ("engineer",),
    "plan": ("sensors",),
}
REACTIONS: dict[Reaction, str] = {
    "pilot": "pilot",
    "launch": "gunner",
    "defence": "gunner",
    "location": "gunner",
    "repair": "engineer",
}
# Who types a roll of real dice, by its purpose. Any other is the engineer's, since it is of harm to the ship.
_ROLLS = {
    **dict.fromkeys(("Pilot task", "docking"), "pilot"),
    **dict.fromkeys(("attack", "defence", "hit location", "damage"), "gunner"),
    "Sense task": "sensors",
}


def station(ship: str, post: str) -> str:
    return f"{ship}.{post}"


def gunner_of(ship: Ship, weapon: int) -> str:
    return station(ship.id, f"{ship.design.weapons[weapon].mount}-gunner")


def guide_of(view: View, volley: Volley) -> str:
    """A volley is steered by the gunner of its first launcher."""
    return gunner_of(view.ships[volley.ship], volley.weapons[0])


def _gunners(ship: Ship, weapons: Iterable[int]) -> list[str]:
    """A weapon that the ship does not have is left for the rules to refuse."""
    return list(dict.fromkeys(gunner_of(ship, index) for index in weapons if index < len(ship.design.weapons)))


def _at(ships: Iterable[Ship], *posts: str) -> Call:
    """Any holder of one of these posts on one of these ships."""
    found: list[str] = []
    for ship in ships:
        for post in posts:
            found += _gunners(ship, range(len(ship.design.weapons))) if post == "gunner" else [station(ship.id, post)]
    return Call(tuple(found))


def _each(stations: Iterable[str]) -> Call:
    return Call(tuple(dict.fromkeys(stations)), shared=True)


def _makers(view: View, ship: Ship, attack: Attack) -> list[str]:
    if attack.ram:
        return [station(ship.id, "pilot")]
    if attack.volley:
        return [guide_of(view, view.volleys[attack.volley])] if attack.volley in view.volleys else []
    return _gunners(ship, attack.weapons)


def _theirs(ship: Ship, weapons: Iterable[int], stations: Collection[str]) -> tuple[int, ...]:
    return tuple(index for index in weapons if gunner_of(ship, index) in stations)


def _attacks_of(view: View, ship: Ship, attacks: Iterable[Attack], stations: Collection[str]) -> tuple[Attack, ...]:
    return tuple(
        replace(attack, weapons=_theirs(ship, attack.weapons, stations))
        for attack in attacks
        if any(maker in stations for maker in _makers(view, ship, attack))
    )


def _massed(ship: Ship, parts: Iterable[Fire]) -> Fire:
    """Like weapons that different gunners fire at one target make one volley."""
    weapons, attacks = ship.design.weapons, list[Attack]()
    for part in parts:
        earlier = [place for place, attack in enumerate(attacks) if attack.weapons]
        for attack in part.attacks:
            for place in earlier if attack.weapons else ():
                other = attacks[place]
                same_aim = (other.target, other.burst) == (attack.target, attack.burst)
                if same_aim and alike(weapons[other.weapons[0]], weapons[attack.weapons[0]]):
                    together = tuple(sorted(other.weapons + attack.weapons))
                    attacks[place] = replace(other, weapons=together, pool=other.pool + attack.pool)
                    earlier.remove(place)
                    break
            else:
                attacks.append(attack)
    return Fire(attacks=tuple(attacks))


def _dice_in(part: Part) -> int:
    if isinstance(part, Fire):
        return sum(attack.pool for attack in part.attacks)
    return part.pool if isinstance(part, Defend) and part.weapons else 0


def _standing_needs(view: View, change: SetStanding) -> Iterator[Call]:
    """Anybody may take up real dice or stop Repeat. Starting it would pass over the others' decisions."""
    for name, value in asdict(change).items():
        if value is None or name == "real_dice" or (name == "repeat" and not value):
            continue
        if name == "ask":
            changed = [post for each, post in REACTIONS.items() if (each in value) != (each in view.standing.ask)]
            yield from (_at(view.ships.values(), post) for post in changed)
        elif name in ("jump", "hand_over"):
            named = {*value} ^ {*getattr(view.standing, name)}
            yield from (_at([ship], *_STANDING[name]) for ship in view.ships.values() if ship.id in named)
        else:
            yield _at(view.ships.values(), *_STANDING.get(name, ()))


class ShipStations:
    def titles(self, view: View) -> dict[str, str]:
        titles = {}
        for ship in view.ships.values():
            for key in _at([ship], "pilot", "sensors", "gunner", "engineer").stations:
                post = key.rpartition(".")[2]
                title = _TITLES.get(post, post.replace("-", " "))
                titles[key] = f"the {title} of {ship.name}" if len(view.ships) > 1 else f"the {title}"
        return titles

    def call(self, view: View) -> Call:
        prompt, ships = view.prompt, view.ships
        match prompt:
            case prompts.PlacePrompt() | prompts.HelmPrompt() | prompts.MovePrompt() | prompts.DockPrompt():
                return _at([ships[prompt.ship]], "pilot")
            case prompts.ScanPrompt():
                return _at([ship for ship in ships.values() if ship.crewed], "sensors")
            case prompts.MissilePrompt():
                flying = [guide_of(view, each) for each in view.volleys.values() if not ships[each.ship].record.gone]
                ready = [gunner_of(ship, index) for ship in ships.values() for index in ready_launchers(ship)]
                return _each([*flying, *ready])
            case prompts.AttackPrompt():
                offered = prompt.options + prompt.rams
                return _each(maker for attack in offered for maker in _makers(view, ships[prompt.ship], attack))
            case prompts.DefendPrompt():
                return _each(_gunners(ships[prompt.ship], prompt.weapons))
            case prompts.LocatePrompt():
                if prompt.target in ships:
                    return _at([ships[prompt.target]], "engineer")
                return Call(tuple(key for ship in ships.values() for key in _gunners(ship, ship.duty.weapons)))
            case prompts.RepairPrompt():
                return _at([ships[prompt.ship]], "engineer")
            case prompts.RollPrompt():
                return _at([ships[prompt.ship]], _ROLLS.get(prompt.purpose, "engineer"))
            case prompts.EffectsPrompt() | None:
                return Call()
            case _:
                assert_never(prompt)

    def part(self, view: View, stations: Collection[str], given: Sequence[Part]) -> View:
        """The ship's pool is short of the dice that other gunners have taken."""
        prompt = view.prompt
        if not isinstance(prompt, prompts.AttackPrompt | prompts.DefendPrompt):
            return view
        ship = view.ships[prompt.ship]
        ship = replace(ship, duty=replace(ship.duty, pool=ship.duty.pool + sum(map(_dice_in, given))))
        view = replace(view, ships=view.ships | {ship.id: ship})
        default = self.cut(view, stations, prompt.default)
        if isinstance(prompt, prompts.DefendPrompt):
            weapons = _theirs(ship, prompt.weapons, stations)
            return replace(view, prompt=replace(prompt, weapons=weapons, default=default))
        options, rams = (_attacks_of(view, ship, each, stations) for each in (prompt.options, prompt.rams))
        return replace(view, prompt=replace(prompt, options=options, rams=rams, default=default))

    def cut(self, view: View, stations: Collection[str], order: Part) -> Part:
        if isinstance(order, Missiles):
            launches = [
                replace(each, weapons=_theirs(view.ships[each.ship], each.weapons, stations)) for each in order.launch
            ]
            steered = [each for each in order.steer if guide_of(view, view.volleys[each.volley]) in stations]
            return Missiles(launch=tuple(each for each in launches if each.weapons), steer=tuple(steered))
        ship = _ship_asked(view)
        if isinstance(order, Fire):
            return Fire(attacks=_attacks_of(view, ship, order.attacks, stations))
        weapons = _theirs(ship, order.weapons, stations)
        return Defend(weapons=weapons, pool=min(order.pool, pool_left(ship)) if weapons else 0)

    def joined(self, view: View, parts: Sequence[Part]) -> Part:
        prompt = view.prompt
        if isinstance(prompt, prompts.AttackPrompt):
            fires = [part for part in parts if isinstance(part, Fire)]
            check_fire(view, view.ships[prompt.ship], Fire(attacks=sum((part.attacks for part in fires), ())))
            return _massed(view.ships[prompt.ship], fires)
        if isinstance(prompt, prompts.DefendPrompt):
            weapons = sorted(index for part in parts if isinstance(part, Defend) for index in part.weapons)
            defence = Defend(weapons=tuple(weapons), pool=sum(map(_dice_in, parts)))
            check_defence(view.ships[prompt.ship], prompt.weapons, defence)
            return defence
        orders = [part for part in parts if isinstance(part, Missiles)]
        order = Missiles(launch=sum((each.launch for each in orders), ()), steer=sum((o.steer for o in orders), ()))
        plan_missiles(view, order)
        return order

    def needs(self, view: View, sent: Order | Command) -> list[Call]:
        match sent:
            case SetStanding():
                return list(_standing_needs(view, sent))
            case Move() | Place():
                return list(_standing_needs(view, sent.standing)) if sent.standing else []
            case Fire():
                used = [maker for attack in sent.attacks for maker in _makers(view, _ship_asked(view), attack)]
            case Defend():
                used = _gunners(_ship_asked(view), sent.weapons)
            case Missiles():
                launches = [each for each in sent.launch if each.ship in view.ships]
                used = [key for each in launches for key in _gunners(view.ships[each.ship], each.weapons)]
                used += [guide_of(view, view.volleys[it.volley]) for it in sent.steer if it.volley in view.volleys]
            case _:
                return [Call()] if isinstance(sent, Command) else []
        return [_each(used)] if used else []

    def manning(self, view: View, held: Collection[str]) -> SetStanding | None:
        wanted = tuple(sorted(held))
        return None if view.over or wanted == view.standing.stations else SetStanding(stations=wanted)

    def place(self, view: View, at: Square) -> str:
        if not on_sheet(at, view.space.sheet):
            raise IllegalError("That square is off the sheet.")
        return square_name(at, view.space.sheet)


def _ship_asked(view: View) -> Ship:
    assert isinstance(view.prompt, prompts.AttackPrompt | prompts.DefendPrompt)
    return view.ships[view.prompt.ship]


STATIONS = ShipStations()
