import pytest
from msgspec import to_builtins

from driftline.catalog.campaigns import commerce_rules, house_rules, stranger_tables
from driftline.catalog.careers import career_rules
from driftline.catalog.library import Library
from driftline.catalog.overrides import Overrides
from driftline.catalog.people import people_rules
from driftline.catalog.values import table_values
from driftline.catalog.voyages import rulebook
from driftline.core.errors import DriftlineError
from driftline.formats.gurps.tables import Tables
from driftline.shipyard.specification import is_specification
from driftline.shipyard.tables import YardTables
from tests.catalog import house_values

NUMBERS = [value for value in table_values() if type(value.value) in (int, float) and "cards" not in value.path[1:]]


def test_the_manuals_list_is_up_to_date():
    written = house_values.PAGE.read_text(encoding="utf-8")
    assert written == house_values.page(), "docs/house-values.md is out of date. Run scripts/house-values."


def test_the_list_leaves_out_only_what_the_author_published(cli):
    ours = {each["key"]: (each["value"], each["origin"]) for each in cli.json("values")["values"]}
    every = {each["key"]: each["origin"] for each in cli.json("values --all")["values"]}
    assert ours["intercept.pilot.default"] == (5, "inferred")
    assert ours["intercept.sensors.range"][1] == "house"
    assert {every[key] for key in every.keys() - ours.keys()} == {"published"}
    assert {key.split(".")[0] for key in ours} == {*house_values.TITLES, *house_values.OUR_OWN, "cards"}
    assert "micro." not in cli.text("values intercept gurps")
    assert "Did you mean 'intercept'?" in cli.refusal("values intersept")


def test_the_printed_rules_file_changes_nothing(cli, tmp_path):
    (tmp_path / "rules.toml").write_text(cli.text("values --all --toml"), encoding="utf-8")
    assert cli.json(f"values --all --rules {tmp_path}/rules.toml") == cli.json("values --all")


def in_play(overrides, section, name):
    """What the rules read, and the place of a value's own key in its path."""
    if section == "cards":
        library = Library(overrides)
        if is_specification(library.tree(section, name)):
            return library.specification(name)[0], 2
        card = library.card(name)
        return {**to_builtins(card.design), "crew": card.crew}, 2
    if section == "scenarios":
        return Library(overrides).scenario(name), 2
    if section in ("micro", "classic"):
        return getattr(people_rules(overrides), section), 1
    if section == "campaign":
        return house_rules(overrides), 1
    if section == "career":
        return career_rules(overrides), 1
    if section == "commerce":
        return commerce_rules(overrides), 1
    if section == "strangers":
        return stranger_tables(overrides), 1
    if section == "shipyard":
        return overrides.load(section, YardTables), 1
    if section == "gurps":
        return overrides.load(section, Tables), 1
    return getattr(rulebook(overrides), section), 1


@pytest.mark.parametrize("section", [*house_values.TITLES, *house_values.OUR_OWN, "cards"])
def test_every_number_is_overridden_by_its_key(section):
    chosen = [value for value in NUMBERS if value.path[0] == section]
    assert chosen
    for value in chosen:
        assert any(arrives(value, other) for other in (value.value + 1, value.value - 1, value.value / 2)), value.key


def arrives(value, other):
    try:
        found, start = in_play(Overrides.parse(f"{value.key} = {other}", "rules.toml"), *value.path[:2])
    except DriftlineError:
        return False
    for key in value.path[start:]:
        found = {str(k): v for k, v in found.items()}[key] if isinstance(found, dict) else getattr(found, key)
    return found == other


def test_an_override_is_a_house_value_unless_it_says_otherwise():
    text = "intercept.pilot.docking = 3\nintercept.pilot.default = { published = 6 }"
    rules = Library(Overrides.parse(text, "rules.toml")).rules
    assert (rules.origin("pilot.docking"), rules.origin("pilot.default")) == ("house", "published")
