"""Designs for tests."""

from driftline.catalog.library import Library
from driftline.shipyard.assessment import assess
from driftline.shipyard.specification import read_specification

LIBRARY = Library()
YARD = LIBRARY.yard

CUTTER = """\
name = "Revenue cutter"
tons = 400
tl = 13
hull = "streamlined"
armour = 4
g = 4
jump = 3
computer = 3
sensors = "military"
staterooms = 12
low_berths = 4

[[turrets]]
mount = "left"
weapons = ["10MW", "10MW", "10MW"]

[[turrets]]
mount = "right"
weapons = ["10MW", "10MW", "10MW"]

[[turrets]]
mount = "top"
weapons = ["snap", "snap", "snap"]

[[turrets]]
mount = "bottom"
weapons = ["snap", "snap", "sand"]
"""


def spec(**keys):
    return read_specification({"tons": 1000, "tl": 15} | keys, "ship.toml")


def ship(load=100, **keys):
    return assess(YARD, spec(**keys), load)


def design(load=100, **keys):
    return ship(load, **keys).card.design


def turret(*weapons, **keys):
    return {"weapons": list(weapons), **keys}


def faults(**keys):
    return {fault.key: fault.amount for fault in ship(**keys).faults}
