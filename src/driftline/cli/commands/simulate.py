"""`simulate`."""

import os
import secrets
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from driftline.cli.app import PLAY, app
from driftline.cli.options import DataFolder, Json, RulesFile, Seed, library_with
from driftline.cli.output import print_json, print_table, say, write_file
from driftline.core.errors import MalformedError, naming

if TYPE_CHECKING:
    from driftline.simulation.games import Run
    from driftline.simulation.tally import Tally

_MOST_GAMES = 10_000_000
_GAMES_WORTH_A_PROCESS = 10
_INTERRUPTED = 130


@app.command(rich_help_panel=PLAY)
def simulate(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A name from `driftline scenarios`, or a file.")],
    games: Annotated[int, typer.Option(min=1, max=_MOST_GAMES, help="How many to play.")] = 100,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="One for each side, or one for all: a name, module:Class or a URL.")
    ] = "cadet",
    swap: Annotated[bool, typer.Option("--swap", help="Move the bots round one side each game.")] = False,
    diceless: Annotated[bool, typer.Option("--diceless", help="Play the diceless option.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes. The default is one to a core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a page of charts.")] = None,
    save: Annotated[
        list[int] | None, typer.Option(metavar="N", min=1, help="Keep game number N, to watch on the table.")
    ] = None,
    seed: Seed = None,
    rules: RulesFile = None,
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """Let bots play a scenario many times. Ctrl-C prints the figures so far."""
    from driftline.simulation.tally import summary

    run = _plan(scenario, bots, secrets.randbelow(10**9) if seed is None else seed, swap, diceless, rules)
    if save and max(save) > games:
        raise MalformedError(f"--save: there is no game {max(save)} in a run of {games}.")
    if report and not report.parent.is_dir():
        raise MalformedError(f"--report: there is no folder {report.parent}.")
    began = time.perf_counter()
    tally = _play(run, games, min(games, jobs or _usual_jobs(games)), scheduler)
    figures = summary(run, tally) | {"seconds": round(time.perf_counter() - began, 3)}
    if tally.games < games:
        figures["interrupted"] = True
    elif save:
        figures["saved"] = _save(run, save, data)
    if as_json:
        print_json(figures)
    else:
        _print(figures, swap)
    if report:
        from driftline.simulation import report as pages

        write_file(report, pages.report(run, tally))
    if tally.games < games:
        raise typer.Exit(_INTERRUPTED)


def _usual_jobs(games: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, games // _GAMES_WORTH_A_PROCESS))


def _plan(scenario: str, bots: str, seed: int, swap: bool, diceless: bool, rules: Path | None) -> "Run":
    from driftline.catalog.plugins import load_bot
    from driftline.simulation.games import Run

    library = library_with(rules)
    setup = library.setup(library.scenario_or_file(scenario), diceless=diceless)
    if setup.referee:
        raise MalformedError("--rules: bots cannot play a game that stops at the hit, since it needs a referee.")
    seats, names = setup.scenario.seats, tuple(name.strip() for name in bots.split(","))
    with naming("--bots"):
        if len(names) not in (1, len(seats)):
            raise MalformedError(f"{setup.scenario.name} has sides {', '.join(seats)}: name one bot, or {len(seats)}.")
        for name in names:
            load_bot(name)
    return Run(setup, names * len(seats) if len(names) == 1 else names, seed, swap)


def _play(run: "Run", games: int, jobs: int, scheduler: str | None) -> "Tally":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from driftline.simulation.executors import tallies
    from driftline.simulation.tally import Tally

    total, shown = Tally(), 0.0
    # It is refreshed by hand because a refreshing thread is not safe to fork beside.
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, disable=not sys.stderr.isatty()
    )
    try:
        with bar, closing(tallies(run, games, jobs, scheduler)) as batches:
            task = bar.add_task("Playing", total=games)
            for batch in batches:
                total = total.plus(batch)
                if time.monotonic() > shown + 0.1:
                    shown = time.monotonic()
                    bar.update(task, completed=total.games, refresh=True)
    except KeyboardInterrupt:
        pass
    return total


def _save(run: "Run", numbers: list[int], data: Path | None) -> list[dict[str, Any]]:
    """Play each game again through a table, with the same dice, so that it is stored like any other."""
    from driftline.catalog.games import kind_named
    from driftline.simulation.games import play
    from driftline.store import Store
    from driftline.table import Table
    from driftline.table.messages import HUMAN
    from driftline.web.network import DEFAULT_PORT, own_url

    saved = []
    with closing(Store(data)) as store, closing(Table(store, kind_named)) as table:
        for number in dict.fromkeys(numbers):
            players = run.players(number)
            title = f"{run.setup.scenario.name} {number}: {' against '.join(run.bots[bot] for bot in players.values())}"
            seats = dict.fromkeys(players, HUMAN)
            game = table.start("intercept", run.setup, seats, title=title, seed=run.seed_for(number))
            for decision in play(run, number):
                if decision.order is not None:
                    prompt = table.sitting(game.id).awaited()[decision.seat]
                    table.order(game.id, decision.seat, prompt, decision.order)
            token = next(iter(game.tokens.values()))
            url = f"{own_url('127.0.0.1', DEFAULT_PORT)}/play/{game.id}#{token}"
            saved.append({"game": number, "id": game.id, "url": url})
    return saved


def _rate(rate: dict[str, Any]) -> list[str]:
    return [f"{rate['rate']:.1%}", "{:.1%} to {:.1%}".format(*rate["interval"])]


def _print(figures: dict[str, Any], swap: bool) -> None:
    games = figures["games"]
    stopped = ", then stopped by Ctrl-C" if figures.get("interrupted") else ""
    say(f"{figures['scenario']}: {games} games in {figures['seconds']:.1f} s with seed {figures['seed']}{stopped}.", "")
    if not games:
        return
    rows = [[side, wins, *_rate(figures["win_rates"][side])] for side, wins in figures["wins"].items()]
    print_table(["Side", "Wins", "Rate", "95% interval"], [*rows, ["Draws", figures["draws"], "", ""]])
    if swap:
        say("")
        bots = [[bot["name"], bot["wins"], *_rate(bot)] for bot in figures["bots"]]
        print_table(["Bot", "Wins", "Score, draws shared", "95% interval"], bots)
    say("")
    print_table(["How games ended", "Games"], figures["endings"].items())
    contact, damage = figures["mean_turns_to_contact"], figures["damage_by_weapon"]
    shares = ", ".join(f"{kind} {rows / sum(damage.values()):.0%}" for kind, rows in damage.items())
    firsts = ", ".join(f"{sensor} {count}" for sensor, count in figures["first_tracks"].items())
    say(
        "",
        f"Mean length: {figures['mean_turns']:.1f} turns. "
        + (f"First contact: turn {contact:.1f}." if contact else "No contact was made."),
        f"Decided by the clock: {figures['decided_by_clock'] / games:.0%}. Draws: {figures['draws'] / games:.0%}.",
        f"First tracks: {firsts or 'none'}.",
        f"Games with a track: {figures['games_with_track']}. With a hit: {figures['games_with_hit']}.",
        f"Damage by weapon: {shares or 'none'}.",
        f"Refused orders: {figures['refused_orders']}. Self-inflicted losses: {figures['self_inflicted_losses']}.",
        *(
            f"Game {game['game']} is saved. While `driftline play` runs: {game['url']}"
            for game in figures.get("saved", ())
        ),
    )
