"""`trials`."""

import secrets
from collections import deque
from typing import TYPE_CHECKING, Annotated

import typer

from driftline.cli.app import PLAY, app
from driftline.cli.options import Json, RulesFile, Seed, library_with
from driftline.cli.output import print_json, print_table, say, with_progress
from driftline.core.errors import MalformedError

if TYPE_CHECKING:
    from driftline.catalog.trials import Entrant
    from driftline.simulation.trials import Record

_MOST_GAMES = 100_000


@app.command(rich_help_panel=PLAY)
def trials(
    ships: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SHIP]...", help="Names or files; 4xfighter is four. With none, the shipyard's field."),
    ] = None,
    challenger: Annotated[str | None, typer.Option(metavar="SHIP", help="Meets each, outside the standings.")] = None,
    games: Annotated[int, typer.Option(min=1, max=_MOST_GAMES, help="For each pair.")] = 20,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Let the captain fly every ship against every other."""
    from driftline.catalog.trials import entrant_named, the_field
    from driftline.simulation.trials import bout, pairings, standings

    library, seed = library_with(rules), secrets.randbelow(10**9) if seed is None else seed
    if library.rules.options.stop_at_hit:
        raise MalformedError("--rules: bots cannot play a game that stops at the hit, since it needs a referee.")
    entrants, rival = ([entrant_named(library, each) for each in ships], None) if ships else the_field(library)
    rival = entrant_named(library, challenger) if challenger else rival
    names = [each.name for each in (*entrants, rival) if each]
    if len(names) < 2 or len(set(names)) < len(names):
        raise MalformedError("SHIP: name at least two ships, and each only once.")
    pairs = list(enumerate(pairings(entrants, rival)))
    bouts = {
        (first.name, second.name): deque(bout(library, first, second, games, seed + number), maxlen=1)[0]
        for number, (first, second) in with_progress(pairs, "Playing")
    }
    table = standings(entrants, bouts)
    if as_json:
        listed = {each.name: each for each in entrants}
        print_json(
            {
                "seed": seed,
                "standings": [{"name": n, "price": listed[n].price, **_facts(it)} for n, it in table.items()],
                "bouts": [{"name": a, "against": b, **_facts(record)} for (a, b), record in bouts.items()],
            }
        )
    else:
        _print(entrants, rival, table, bouts, seed)


def _facts(record: "Record") -> dict[str, object]:
    interval = [round(end, 4) for end in record.interval]
    return {**record._asdict(), "games": record.games, "score": round(record.score, 4), "interval": interval}


def _score(record: "Record") -> str:
    return "{:.0%} ({:.0%} to {:.0%})".format(record.score, *record.interval) if record.games else ""


def _print(
    entrants: list["Entrant"],
    rival: "Entrant | None",
    table: dict[str, "Record"],
    bouts: dict[tuple[str, str], "Record"],
    seed: int,
) -> None:
    prices = {each.name: "" if each.price is None else f"{each.price:,.1f}" for each in (*entrants, rival) if each}
    rows = [
        [
            name,
            prices[name],
            it.wins,
            it.draws,
            it.losses,
            _score(it),
            *([_score(bouts[rival.name, name])] if rival else []),
        ]
        for name, it in table.items()
    ]
    last = [f"{rival.name} scores"] if rival else []
    print_table(["Ship", "MCr", "Won", "Drawn", "Lost", "Score", *last], rows)
    played, fought, refused = (sum(getattr(it, key) for it in bouts.values()) for key in ("games", "fought", "refused"))
    say(
        "",
        *([f"{rival.name} costs MCr {prices[rival.name]}."] if rival and rival.price else []),
        "A draw counts half, and the intervals are 95%.",
        f"Games: {played}, with seed {seed}. With a hit: {fought}. Refused orders: {refused}.",
    )
