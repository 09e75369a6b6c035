"""`scenarios`, `ships` and `values`: what is built in, and a check of a user's own files."""

from typing import Annotated

import typer
from msgspec.structs import asdict

from driftline.catalog.overrides import read_overrides
from driftline.catalog.values import RULE_SETS, rules_file, table_values
from driftline.cli.app import FILES, PLAY, app
from driftline.cli.cards import print_card
from driftline.cli.options import Json, RulesFile, library_with
from driftline.cli.output import print_json, print_table, say
from driftline.core.errors import pick
from driftline.core.toml import toml_value
from driftline.intercept.calculators.card import signatures_at, title_of
from driftline.intercept.rules.attack import weapon_name
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Scenario
from driftline.intercept.rules.tables import Rules


def _scenario_facts(scenario: Scenario) -> dict[str, object]:
    return {
        **{key: getattr(scenario, key) for key in ("name", "title", "summary", "turns", "scale", "sun", "sheet")},
        "sides": scenario.seats,
        "ships": {name: [entry.card for entry in side.ships] for name, side in scenario.sides.items()},
    }


@app.command(rich_help_panel=PLAY)
def scenarios(
    name: Annotated[str | None, typer.Argument(metavar="[SCENARIO]", help="A name, or a file to check.")] = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """List the scenarios, or show one."""
    library = library_with(rules)
    names = library.scenario_names() if name is None else [library.scenario_or_file(name)]
    found = [library.scenario(each) for each in names]
    if as_json:
        print_json({"scenarios": [_scenario_facts(scenario) for scenario in found]})
    elif name is None:
        rows = [[each.name, ", ".join(each.seats), each.turns, each.summary] for each in found]
        print_table(["Scenario", "Sides", "Turns", ""], rows)
    else:
        _print_scenario(found[0])


def _print_scenario(scenario: Scenario) -> None:
    bodies = [f"{body.name}, a {body.kind.replace('-', ' ')}" for body in scenario.bodies]
    say(
        *filter(None, [scenario.title or scenario.name, scenario.summary]),
        f"{scenario.turns} turns at {scenario.scale} scale, on {scenario.sheet[0]} x {scenario.sheet[1]} squares. "
        f"Sun factor {scenario.sun}. Bodies: {'; '.join(bodies) or 'none'}.",
        "",
    )
    rows = [
        [f"{name} {side.title}", ", ".join(entry.card for entry in side.ships), side.brief]
        for name, side in scenario.sides.items()
    ]
    print_table(["Side", "Ships", "Brief"], rows)


def _card_facts(rules: Rules, card: Card) -> dict[str, object]:
    signatures = signatures_at(rules, card.design, rules.signatures.habitable_sun, card.design.drive.g)
    return {**asdict(card.design), "crew": card.crew, "signatures": signatures}


@app.command(rich_help_panel=PLAY)
def ships(
    name: Annotated[str | None, typer.Argument(metavar="[CARD]", help="A name, or a file to check.")] = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """List the ship cards, or show one."""
    library = library_with(rules)
    cards = list(map(library.card, library.card_names())) if name is None else [library.card_or_file(name)]
    if as_json:
        print_json({"ships": [_card_facts(library.rules, card) for card in cards]})
    elif name is None:
        print_table(["Card", "Size", "Hull", "Drive", "DAB", "Weapons"], map(_row, cards))
        say("", "Most of these are house values. `driftline ships CARD` shows a whole card, with the origin of each.")
    else:
        say(*filter(None, [title_of(cards[0].design.name), cards[0].design.summary]))
        print_card(library.rules, cards[0])


def _row(card: Card) -> list[object]:
    design, names = card.design, [weapon_name(weapon) for weapon in card.design.weapons]
    weapons = ", ".join(f"{names.count(name)} × {name}" for name in dict.fromkeys(names))
    return [design.name, design.size, design.hull, f"{design.drive.kind} {design.drive.g:g}G", design.dab, weapons]


@app.command(rich_help_panel=FILES)
def values(
    names: Annotated[list[str] | None, typer.Argument(metavar="[SET]...", help=f"{', '.join(RULE_SETS)}.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="The published values too.")] = False,
    as_toml: Annotated[bool, typer.Option("--toml", help="Print a rules file to edit.")] = False,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """List every inferred and house value, with the key that overrides it."""
    chosen = [pick(name, RULE_SETS, "rule set") for name in names or RULE_SETS]
    found = [
        value
        for value in table_values(read_overrides(rules))
        if value.path[0] in chosen and (everything or value.origin != "published")
    ]
    if as_json:
        print_json({"values": [{"key": each.key, "value": each.value, "origin": each.origin} for each in found]})
    elif as_toml:
        say(*rules_file(found))
    else:
        print_table(["Key", "Value", "Origin"], [[each.key, toml_value(each.value), each.origin] for each in found])
        say("", "To change one, put a line such as `intercept.sensors.range = 40` in a file, and give it to --rules.")
