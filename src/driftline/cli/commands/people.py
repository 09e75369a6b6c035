"""`micro` and `classic`: the rules for people, one at a time."""

from driftline.catalog.people import people_rules
from driftline.cli.app import PEOPLE, group
from driftline.cli.calculators import add_command
from driftline.personal.calculators import CLASSIC, MICRO, combat, lookups

micro = group("micro", "Micro Traveller: characters, tasks, attacks, hazards, healing and look-ups.", PEOPLE)
classic = group("classic", "Classic Traveller wounds: damage, recovery and odds.", PEOPLE)

for _calculator in MICRO:
    add_command(micro, _calculator, people_rules, negative_arguments=_calculator in (lookups.TECH, lookups.RANGE))
for _calculator in CLASSIC:
    add_command(classic, _calculator, people_rules)
add_command(micro, combat.GROUPS, people_rules, switch="micro")
add_command(classic, combat.GROUPS, people_rules, switch="classic")
