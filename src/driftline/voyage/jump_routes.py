"""Routes from star to star, with their stops for fuel: the best, the cheapest and the safest."""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import heappop, heappush
from typing import Literal, assert_never, get_args

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.errors import IllegalError, fold
from driftline.core.words import counted
from driftline.voyage.fuel import Grade, hydrogen_prices
from driftline.voyage.jump import fuel_for_jump
from driftline.voyage.tables import Rulebook
from driftline.voyage.worlds import Cell, Starmap, World, parsecs, steps_within

Source = Grade | Literal["gas-giant", "water"]
Policy = Literal["refined", "port", "wilderness"]
Aim = Literal["best", "cheapest", "safest"]

AIMS: tuple[Aim, ...] = get_args(Aim)
POLICIES: dict[Policy, tuple[Source, ...]] = {
    "refined": ("refined",),
    "port": ("refined", "unpurified"),
    "wilderness": ("refined", "unpurified", "water", "gas-giant"),
}
SOURCE_WORDS: dict[Source, str] = {
    "refined": "Buy refined fuel",
    "unpurified": "Buy unpurified fuel",
    "water": "Crack water",
    "gas-giant": "Skim the gas giant",
}
# In parsecs.
LARGEST_TANK = 60
# A hull that is not given is the scout's.
USUAL_TONS = 100

# A route's cost is one number, whose digits in this base are compared in turn. From the lowest they are its parsecs,
# its jumps, and then its credits, or its amber zones, fills of unpurified fuel and red zones.
_JUMP = 1 << 20
_CREDIT = _AMBER = _JUMP**2
_UNPURIFIED, _RED = _JUMP**3, _JUMP**4
_ZONES = {"amber": _AMBER, "red": _RED}


class Drive(Struct, frozen=True, kw_only=True):
    """A ship, as far as a route cares. `tank` is in parsecs, and `sources` are where it will take fuel."""

    jump: int
    tank: int
    sources: tuple[Source, ...]
    tons: float = USUAL_TONS
    purifier: bool = False


class Start(Struct, frozen=True, kw_only=True):
    """With so many parsecs of fuel `aboard`, and the `sources` that it can reach before it leaves."""

    cell: Cell
    aboard: int
    unpurified: bool = False
    sources: tuple[Source, ...] = ()


class Stop(Struct, frozen=True, kw_only=True):
    """The jump to a world, and the fuel taken on there. The first has no jump, and no `world` in an empty hex."""

    cell: Cell
    world: World | None
    parsecs: int
    on_unpurified: bool
    fuel: Source | None
    tons: float
    cost: int


class JumpRoute(Struct, frozen=True, kw_only=True):
    """`cost` is that of the fuel which is bought before the last jump."""

    stops: tuple[Stop, ...]
    jumps: int
    parsecs: int
    days: float
    cost: int
    risky_jumps: int
    amber: int
    red: int


def zone_of(world: World) -> str | None:
    """Red or amber. The Zhodani call them forbidden and unabsorbed."""
    return {"red": "red", "forbidden": "red", "amber": "amber", "unabsorbed": "amber"}.get(world.zone or "")


def sources_at(book: Rulebook, world: World) -> dict[Source, int]:
    """Each with its price a ton, the cleanest and quickest first. An unknown digit gives no fuel."""
    found = dict[Source, int](hydrogen_prices(book.voyage, world.starport).items())
    if world.hydrographics:
        found["water"] = 0
    if world.gas_giants:
        found["gas-giant"] = 0
    return found


def avoided(starmap: Starmap, words: Iterable[str], near: World | None = None) -> set[Cell]:
    """Each word is `red`, `amber` or a world, or several of them parted by commas."""
    cells: set[Cell] = set()
    for word in (part.strip() for typed in words for part in typed.split(",") if part.strip()):
        if (zone := fold(word)) in _ZONES:
            cells.update(cell for cell, world in starmap.cells.items() if world.zone and zone_of(world) == zone)
        else:
            cells.add(starmap.cell_of(starmap.find(word, near)))
    return cells


class JumpPlanner:
    """A search by A* over worlds and the parsecs of fuel that a ship leaves them with."""

    def __init__(
        self, book: Rulebook, starmap: Starmap, drive: Drive, start: Start, end: World, avoid: Collection[Cell] = ()
    ) -> None:
        self._book, self._starmap, self._drive, self._start, self._end = book, starmap, drive, start, end
        self._goal = starmap.cell_of(end)
        self._avoid = set(avoid) - {self._goal}
        self._tons = drive.tons * fuel_for_jump(book, 1) / 100

    def routes(self) -> dict[Aim, JumpRoute]:
        return {aim: self.route(aim) for aim in AIMS}

    def route(self, aim: Aim) -> JumpRoute:
        if self._starmap.distance(self._start.cell, self._end) is None:
            raise IllegalError(
                f"No route to {self._end.label}: it is in another sector, at an unknown range. "
                "Add both sectors' metadata, which gives each its X and Y."
            )
        if self._start.cell == self._goal:
            return self._route_along(aim, [(self._goal, 0)])
        if (path := self._search(aim)) is None:
            raise IllegalError(f"No route to {self._end.label}: {self._why_none()}")
        return self._route_along(aim, path)

    def _source(self, aim: Aim, world: World, allowed: Collection[Source]) -> tuple[Source, int] | None:
        """The one that a ship would choose there, and its price for a parsec."""
        prices = {source: price for source, price in sources_at(self._book, world).items() if source in allowed}
        if not prices:
            return None
        source = min(prices, key=prices.__getitem__) if aim == "cheapest" else next(iter(prices))
        return source, round(prices[source] * self._tons)

    def _toll(self, aim: Aim, world: World, allowed: Collection[Source]) -> tuple[int, int] | None:
        """What filling up adds to a route's cost: once, and for each parsec taken on."""
        if (found := self._source(aim, world, allowed)) is None:
            return None
        match aim:
            case "best":
                return 0, 0
            case "cheapest":
                return 0, found[1] * _CREDIT
            case "safest":
                return _UNPURIFIED * (found[0] != "refined" and not self._drive.purifier), 0
            case _:
                assert_never(aim)

    def _tolls(self, aim: Aim) -> Callable[[World], tuple[int, int] | None]:
        """Worlds are of few kinds, as far as fuel goes."""
        known: dict[object, tuple[int, int] | None] = {}

        def toll(world: World) -> tuple[int, int] | None:
            if (kind := (world.starport, not world.hydrographics, not world.gas_giants)) not in known:
                known[kind] = self._toll(aim, world, self._drive.sources)
            return known[kind]

        return toll

    def _search(self, aim: Aim) -> list[tuple[Cell, int]] | None:
        """Each hex of the way, with the fuel that the ship leaves it with."""
        jump, tank, goal, start = self._drive.jump, self._drive.tank, self._goal, self._start
        # The worlds that are still worth reaching. One that has been left with a full tank is not.
        worlds = self._starmap.cells.copy()
        for cell in self._avoid - {start.cell}:
            worlds.pop(cell, None)
        in_reach = [steps_within(min(jump, left)) for left in range(tank + 1)]
        toll_at, zones = self._tolls(aim), _ZONES if aim == "safest" else None
        # `least_cost` is that of leaving with a full tank, which no costlier arrival can better.
        most_left, least_cost = dict[Cell, int](), dict[Cell, int]()
        frontier: list[tuple[int, int, Cell, int, _Trail]] = []

        def offer(cost: int, cell: Cell, left: int, trail: _Trail) -> None:
            far = parsecs(cell, goal)
            heappush(frontier, (cost + far - (-far // jump) * _JUMP, -left, cell, cost, trail))

        here = worlds.get(start.cell)
        for toll, left in _fills(self._toll(aim, here, start.sources) if here else None, min(start.aboard, tank), tank):
            offer(toll, start.cell, left, ())
        while frontier:
            _, left, cell, cost, trail = heappop(frontier)
            left = -left
            # Whatever comes to a hex later has cost more, so it is of use only with more fuel.
            if most_left.get(cell, -1) >= left:
                continue
            most_left[cell], trail = left, (cell, left, trail)
            if cell == goal:
                return _unwound(trail)
            if left == tank:
                worlds.pop(cell, None)
            for far, step in in_reach[left]:
                if (there := cell + step) not in worlds:
                    continue
                arrived = cost + _JUMP + far
                if there == goal:
                    offer(arrived, there, left - far, trail)
                elif arrived < least_cost.get(there, arrived + 1):
                    world = worlds[there]
                    danger = zones.get(zone_of(world) or "", 0) if zones else 0
                    for toll, fuel in _fills(toll_at(world), left - far, tank):
                        if fuel == tank:
                            least_cost[there] = min(least_cost.get(there, arrived + toll), arrived + toll)
                        offer(arrived + danger + toll, there, fuel, trail)
        return None

    def _why_none(self) -> str:
        drive, start = self._drive, self._start
        reach = f"jump-{drive.jump}"
        if self._is_linked(self._avoid):
            tank = f"a tank of {counted(drive.tank, 'parsec')}"
            aboard = f", and {counted(start.aboard, 'parsec')} aboard" if start.aboard < drive.tank else ""
            way = "that is not avoided " * bool(self._avoid)
            return f"fuel is the cause. With {tank}{aboard}, every way {way}at {reach} runs dry between its stops."
        if self._avoid and self._is_linked(()):
            return f"range is the cause. At {reach}, every way there is by a world that is avoided."
        return f"range is the cause. No chain of worlds leads there at {reach}."

    def _is_linked(self, avoid: Collection[Cell]) -> bool:
        """With fuel everywhere."""
        unseen, ahead = self._starmap.cells.keys() - set(avoid), [self._start.cell]
        steps = [step for _, step in steps_within(self._drive.jump)]
        while ahead and self._goal in unseen:
            cell = ahead.pop()
            found = unseen.intersection([cell + step for step in steps])
            unseen -= found
            ahead += found
        return self._goal not in unseen

    def _route_along(self, aim: Aim, path: list[tuple[Cell, int]]) -> JumpRoute:
        drive, start, stops = self._drive, self._start, list[Stop]()
        last, left, unpurified = start.cell, min(start.aboard, drive.tank), start.unpurified
        for cell, fuel in path:
            world, far = self._end if cell == self._goal else self._starmap.cells.get(cell), parsecs(last, cell)
            stop = Stop(
                cell=cell, world=world, parsecs=far, on_unpurified=unpurified and far > 0, fuel=None, tons=0, cost=0
            )
            left -= far
            unpurified = unpurified and left > 0
            source = world and self._source(aim, world, drive.sources if stops else start.sources)
            if source and fuel > left and cell != self._goal:
                stop = replace(stop, fuel=source[0], tons=(fuel - left) * self._tons, cost=(fuel - left) * source[1])
                unpurified = unpurified or (source[0] != "refined" and not drive.purifier)
            stops.append(stop)
            last, left = cell, fuel
        zones, table = [zone_of(stop.world) for stop in stops[1:-1] if stop.world], self._book.voyage.jump
        return JumpRoute(
            stops=tuple(stops),
            jumps=len(stops) - 1,
            parsecs=sum(stop.parsecs for stop in stops),
            days=(len(stops) - 1) * table.days + sum(bool(stop.fuel) for stop in stops[1:]) * table.stop_days,
            cost=sum(stop.cost for stop in stops),
            risky_jumps=sum(stop.on_unpurified for stop in stops),
            amber=zones.count("amber"),
            red=zones.count("red"),
        )


# A hex, the fuel that it was left with, and the way to it.
_Trail = tuple[()] | tuple[Cell, int, "_Trail"]


def _unwound(trail: _Trail) -> list[tuple[Cell, int]]:
    path = []
    while trail:
        cell, left, trail = trail
        path.append((cell, left))
    return path[::-1]


def _fills(toll: tuple[int, int] | None, left: int, tank: int) -> Iterator[tuple[int, int]]:
    """The cost and the fuel of each way to leave a world. A ship fills up, unless going without may be better."""
    cost = toll[0] + toll[1] * (tank - left) if toll and left < tank else 0
    if toll:
        yield cost, tank
    if left and (cost or not toll):
        yield 0, left
