"""Makes docs/house-values.md from the data files. scripts/house-values runs it."""

from collections import defaultdict
from pathlib import Path

from driftline.catalog.values import table_values
from driftline.core.toml import toml_key, toml_value

PAGE = Path(__file__).parents[2] / "docs/house-values.md"
HEAD = """\
# Inferred and house values

<!-- Written by scripts/house-values from the data files. Change those, not this page. -->

A value in Driftline's tables is **published** by the game's author, **inferred** from values that he gave, or a
**house** value of our own. This page lists the last two, and the working of each roll marks them.

To override one, join its table and its key in a [rules file](scenario-files.md#a-rules-file). A table keyed by
numbers is read "from this number upward".

```toml
intercept.sensors.range = 40
intercept.attack.beam_target.4 = { published = 17 }
cards.scout.dab = 21
```

```console
$ driftline values intercept
$ driftline values --all --toml
```
"""
TITLES = {
    "intercept": "Intercept",
    "gurps": "GURPS Spaceships conversion",
    "voyage": "Voyages",
    "micro": "Micro Traveller",
    "classic": "Classic wounds",
}
OUR_OWN = ("shipyard", "strangers", "campaign", "commerce", "career", "scenarios")
CARDS = """\
## Ship cards

Most of a card's values are ours. The **Ships** page marks each, and `driftline values cards` lists their keys.
"""


def table(headings, rows):
    return [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]


def table_rows(values):
    """A row for each table, with its house values and then its inferred ones."""
    tables = defaultdict(lambda: {"house": [], "inferred": []})
    for value in values:
        depth = min(2, len(value.path) - 1)
        cells = tables[toml_key(value.path[:depth])]
        cells[value.origin].append(f"`{toml_key(value.path[depth:])}` {toml_value(value.value)}")
    return [[f"`{name}`", *(", ".join(cell) for cell in cells.values())] for name, cells in tables.items()]


def own_row(section):
    theirs = [value for value in table_values() if value.path[0] == section and value.origin != "house"]
    return [f"`driftline values {section}`", ", ".join(f"`{value.key}`" for value in theirs)]


def page():
    values, lines = table_values(), [HEAD]
    for section, title in TITLES.items():
        ours = [value for value in values if value.path[0] == section and value.origin != "published"]
        lines += [f"## {title}", "", *table(["Table", "House", "Inferred"], table_rows(ours)), ""]
    lines += ["## Our own systems", "", "These are ours almost throughout, as is the shipyard's fleet.", ""]
    lines += [*table(["Listed by", "Values that are not ours"], map(own_row, OUR_OWN)), ""]
    return "\n".join([*lines, CARDS])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
