"""Printing a ship card."""

from driftline.cli.output import print_table, say
from driftline.core.working import mark
from driftline.intercept.calculators.card import panels
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.tables import Rules


def print_card(rules: Rules, card: Card) -> None:
    for panel in panels(rules, card):
        say("")
        print_table([panel.title, ""], [[each.label, each.value + mark(each.origin)] for each in panel.entries])
