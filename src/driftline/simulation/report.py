"""A run as one page that needs nothing else: charts, and a map of where ships died."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt

from markupsafe import Markup

from driftline.draw.svg import picture, tag
from driftline.intercept.rules.grid import BOX, square_name
from driftline.intercept.rules.layout import lay_out
from driftline.simulation.games import Run
from driftline.simulation.tally import Tally, summary

_SIDES = ("#5fd0ff", "#ffab5e", "#9be28a", "#e79bff", "#ffe36e", "#ff8a9b")
_GREY, _LINE = "#9fb0cc", "#27365a"
_STYLE = Markup("""
body { margin: 0 auto; max-width: 70rem; padding: 1.5rem; background: #0a1020; color: #e6edf9;
  font: 16px/1.5 system-ui, sans-serif }
main { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr));
  align-items: start }
section { background: #111a30; border: 1px solid #27365a; border-radius: 12px; padding: 0 1.2rem 1rem;
  margin-bottom: 1rem }
h2 { font-size: 1rem } p { color: #9fb0cc } svg { width: 100%; fill: #e6edf9; font-size: 13px }
""")


def report(run: Run, tally: Tally) -> str:
    figures, scenario = summary(run, tally), run.setup.scenario
    title, games = f"{scenario.title or scenario.name}: {tally.games} games", max(1, tally.games)
    wins = [
        _bar(row, f"Side {side}", rate["rate"], _SIDES[row], rate["interval"])
        for row, (side, rate) in enumerate(figures["win_rates"].items())
    ]
    wins.append(_bar(len(wins), "Draws", tally.draws / games, _GREY))
    scores = [_bar(row, bot["name"], bot["rate"], _GREY, bot["interval"]) for row, bot in enumerate(figures["bots"])]
    charts = [
        _section("Wins, with 95% intervals", _bars(wins)),
        _section("Scores, with draws shared", _bars(scores)),
        _section("How games ended", _shares(figures["endings"].items(), games)),
        _section("What made the first track", _shares(figures["first_tracks"].items(), games)),
        _section("Damage by weapon", _shares(figures["damage_by_weapon"].items(), tally.damage.total())),
        _section(f"Turn of first contact (mean {figures['mean_turns_to_contact']})", _histogram(tally.first_contacts)),
        _section(f"Length in turns (mean {figures['mean_turns']})", _histogram(tally.lengths)),
    ]
    body = (
        tag("h1", title),
        tag("p", f"{' against '.join(run.bots)}{', changing sides each game' * run.swap}. Seed {run.seed}."),
        tag("main", tag("div", *charts), _section("Where ships died", _graveyard(run, tally))),
    )
    viewport = tag("meta", name="viewport", content="width=device-width, initial-scale=1")
    head = tag("head", tag("meta", charset="utf-8"), viewport, tag("title", title), tag("style", _STYLE))
    return f"<!doctype html>\n{tag('html', head, tag('body', *body), lang='en')}\n"


def _section(heading: str, chart: Markup) -> Markup:
    return tag("section", tag("h2", heading), chart)


def _bar(row: int, label: str, share: float, colour: str, interval: list[float] | None = None) -> Markup:
    marks = [
        tag("text", label, y=14),
        tag("text", f"{share:.0%}", x=480, y=14, text_anchor="end"),
        tag("rect", y=20, width=480, height=10, rx=3, fill=_LINE),
        tag("rect", y=20, width=480.0 * share, height=10, rx=3, fill=colour),
    ]
    if interval:
        low, high = (round(480 * end) for end in interval)
        marks.append(tag("path", d=f"M{low} 18v14m0-7H{high}m0-7v14", stroke="#fff", fill="none"))
    return tag("g", *marks, transform=f"translate(0 {40 * row})")


def _bars(rows: list[Markup]) -> Markup:
    return picture(480, 40 * len(rows), *rows) if rows else tag("p", "None.")


def _shares(counts: Iterable[tuple[str, int]], whole: int) -> Markup:
    return _bars([_bar(row, name, count / whole, _GREY) for row, (name, count) in enumerate(counts)])


def _histogram(counts: Counter[int]) -> Markup:
    if not counts:
        return tag("p", "None.")
    last, tallest = max(10, *counts), max(counts.values())
    width = 480 / last
    marks = []
    for turn in range(1, last + 1):
        x, height = (turn - 1) * width, 110 * counts[turn] / tallest
        tip = tag("title", f"Turn {turn}: {counts[turn]} games")
        marks.append(tag("rect", tip, x=x, y=110 - height, width=width * 0.85, height=height, fill=_SIDES[0]))
        if turn % -(-last // 12) == 0:
            marks.append(tag("text", str(turn), x=x + width * 0.42, y=128, text_anchor="middle", fill=_GREY))
    return picture(480, 132, *marks)


def _graveyard(run: Run, tally: Tally) -> Markup:
    space, sides = lay_out(run.setup), list(run.setup.scenario.sides)
    (width, height), unit = space.sheet, 14

    def centre(x: int, y: int) -> dict[str, float]:
        # A ship that drifted off the sheet is shown at the edge.
        return {
            "cx": unit * (min(max(x + width // 2, 0), width - 1) + 0.5),
            "cy": unit * (min(max(height // 2 - y, 0), height - 1) + 0.5),
        }

    lines = [f"M{x * unit} 0V{height * unit}" for x in range(0, width + 1, BOX)]
    lines += [f"M0 {y * unit}H{width * unit}" for y in range(0, height + 1, BOX)]
    marks = [tag("path", d="".join(lines), stroke=_LINE, fill="none")]
    for body in space.bodies:
        marks.append(
            tag(
                "circle",
                tag("title", body.name),
                r=unit * (max(body.solid, 0) + 0.6),
                fill="#51668f",
                **centre(*body.at),
            )
        )
    most = max(tally.deaths.values(), default=1)
    for (side, at), count in sorted(tally.deaths.items()):
        tip, index = tag("title", f"{count} of side {side} at {square_name(at, space.sheet)}"), sides.index(side)
        marks.append(_grave(index, 2.5 + 6 * sqrt(count / most), tip, **centre(*at)))
    for index, side in enumerate(sides):
        marks.append(_grave(index, 6, tag("title", side), cx=12.0 + 80 * index, cy=height * unit + 18.0))
        marks.append(tag("text", f"Side {side}", x=24 + 80 * index, y=height * unit + 22))
    return picture(width * unit, height * unit + 32, *marks)


def _grave(side: int, radius: float, tip: Markup, cx: float, cy: float) -> Markup:
    """Sides differ in shape as well as colour."""
    dashes = (None, None, "2 2")[side % 3]
    fill = _SIDES[side] if side % 3 == 0 else "none"
    return tag(
        "circle",
        tip,
        cx=cx,
        cy=cy,
        r=radius,
        fill=fill,
        stroke=_SIDES[side],
        stroke_dasharray=dashes,
        stroke_width=1.5,
        opacity=0.8,
    )
