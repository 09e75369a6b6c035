"""Makes docs/house-values.md from the data files. scripts/house-values runs it."""

from pathlib import Path

from driftline.catalog.values import table_values
from driftline.core.toml import toml_key, toml_value

PAGE = Path(__file__).parents[2] / "docs/house-values.md"
HEAD = """\
# Inferred and house values

<!-- Written by scripts/house-values from the data files. Change those, not this page. -->

Every value in Driftline's tables has one of three origins, and the working of each roll shows the last two.

| Origin | Meaning |
|---|---|
| published | The game's author gave it. These are not listed here. |
| inferred | It follows from values that the author gave. |
| house | Ours. The published posts give none. |

Each key below overrides its value. Put it in a file, and give that file to `--rules`:

```toml
intercept.sensors.range = 40
intercept.attack.beam_target.4 = { published = 17 }
cards.scout.dab = 21
```

```console
$ driftline values intercept
$ driftline values --all --toml
```

The second command prints a whole rules file to edit. [Scenario, card and rules files](scenario-files.md) has the
format. A table keyed by numbers is read "from this number upward".
"""
TITLES = {
    "intercept": "Intercept",
    "gurps": "GURPS Spaceships conversion",
    "voyage": "Voyages",
    "micro": "Micro Traveller",
    "classic": "Classic wounds",
}
OUR_OWN = {
    "shipyard": "The shipyard",
    "strangers": "People and beasts",
    "campaign": "Campaigns",
    "commerce": "Work and money",
    "career": "Careers",
    "scenarios": "Scenarios",
}


def table(headings, rows):
    return [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]


def card_cell(value):
    if value is None:
        return ""
    if value.path[2] == "weapons":
        shown = "; ".join(" ".join(map(str, weapon.values())) for weapon in value.value)
    else:
        shown = toml_value(value.value).strip('"')
    return {"published": f"**{shown}**", "inferred": f"*{shown}*", "house": shown}[value.origin]


def own_row(section):
    theirs = [value for value in table_values() if value.path[0] == section and value.origin != "house"]
    return [OUR_OWN[section], f"`driftline values {section}`", ", ".join(f"`{value.key}`" for value in theirs)]


def page():
    values, lines = table_values(), [HEAD]
    for section, title in TITLES.items():
        ours = [value for value in values if value.path[0] == section and value.origin != "published"]
        rows = [[f"`{value.key}`", f"`{toml_value(value.value)}`", value.origin] for value in ours]
        lines += [f"## {title}", "", *table(["Key", "Value", "Origin"], rows), ""]
    lines += ["## Our own systems", "", "These are ours almost throughout, as is the shipyard's fleet.", ""]
    lines += [*table(["Tables", "Listed by", "Values that are not ours"], map(own_row, OUR_OWN)), ""]
    cards = {(value.path[1], value.path[2:]): value for value in values if value.path[0] == "cards"}
    names = list(dict.fromkeys(name for name, key in cards if key == ("size",)))
    keys = sorted({key for name, key in cards if name in names}, key=lambda key: (len(key), key))
    rows = [[f"`{toml_key(key)}`", *(card_cell(cards.get((name, key))) for name in names)] for key in keys]
    legend = "The key is `cards.NAME.KEY`. **Bold** values are published, *italic* inferred, and the rest house values."
    return "\n".join(
        [*lines, "## Ship cards", "", f"{legend}\nA blank takes the default.", "", *table(["Key", *names], rows), ""]
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
