"""What the editor calls a scenario's keys. One that is not here is shown all the same, under its own name."""

from typing import Literal

from driftline.core.forms import Field
from driftline.intercept.rules.design import Crew
from driftline.intercept.rules.scenario import (
    Aim,
    Arrival,
    BodyEntry,
    Condition,
    Dispatch,
    Goal,
    Lesson,
    NewGoal,
    Scenario,
    Script,
    ShipEntry,
    SideEntry,
    Start,
    Trigger,
    ZoneEntry,
)

Named = Literal["card", "side", "ship", "body", "zone", "place", "step", "trigger"]

KINDS = {
    "land": "Land",
    "reach": "Reach a place",
    "fuel": "Take on fuel",
    "skim": "Skim and leave",
    "jump": "Jump",
    "escape": "Escape",
    "board": "Board a ship",
    "track": "Track a ship",
    "untracked": "Stay unseen",
    "survive": "Survive",
    "protect": "Protect a ship",
    "put-out": "Put a ship out",
    "hold": "Hold a place",
    "deny": "Stop the others",
    "points": "Score points",
    "steps": "Several steps",
    "waypoints": "Follow waypoints",
    "still": "Lie still",
}

_SHEETS = [(across, across + more) for across in range(25, 86, 10) for more in (0, 10, 20)]

FIELDS: dict[type, dict[str, Field]] = {
    Scenario: {
        "title": Field("Title", wide=True),
        "summary": Field("Summary", kind="text"),
        "turns": Field("Turns"),
        "sun": Field("Sun", "Above 6 there is heat"),
        "sheet": Field("Sheet", choices=tuple((f"{x}, {y}", f"{x} × {y}") for x, y in _SHEETS)),
        "scale": Field("Scale"),
        "open_forces": Field("Open forces", "Every side is told the others' designs, and where they may start."),
        "split_movement": Field("Split movement", "A ship may turn and thrust twice in a move."),
        "name": Field("Name in commands", hint="the file's", rare=True),
        "bodies": Field("Places"),
        "zones": Field("Zones"),
    },
    BodyEntry: {
        "name": Field("Name"),
        "kind": Field("Kind"),
        "at": Field("Square"),
        "of": Field("Belongs to", hint="nothing"),
        "offers": Field("Fuel", hint="as usual"),
        "size": Field("Traveller size", "For its jump limit", hint="none"),
        "earth_masses": Field("Earth masses", "For its jump limit, in place of a size", hint="none"),
        "vector": Field("Drift"),
        "radii": Field("Inner and outer edge"),
        "zones": Field("Areas", wide=True),
        "air": Field("Atmosphere"),
    },
    ZoneEntry: {"at": Field("Square"), "within": Field("Within")},
    SideEntry: {
        "title": Field("Title", wide=True),
        "brief": Field("Orders", kind="text"),
        "passive": Field("Passive", "Nobody plays it, and its ships only drift."),
        "ships": Field("Ships"),
        "goals": Field("Ways to win"),
        "script": Field("Script", "The referee flies the side, until a trigger wakes it."),
    },
    Script: {
        "kind": Field("Its ships", wide=True),
        "waypoints": Field("Waypoints", wide=True),
        "speed": Field("Speed"),
        "body": Field("Round", hint="the nearest"),
        "watch": Field("Scanning", hint="nowhere"),
        "loop": Field("Round and round"),
    },
    Start: {"at": Field("Square"), "vector": Field("Vector"), "facing": Field("Facing", hint="inwards")},
    ShipEntry: {
        "card": Field("Design", wide=True),
        "name": Field("Name", hint="from its design", wide=True),
        "at": Field("Square", hint="none"),
        "zones": Field("Start zones", wide=True),
        "power": Field("Power on"),
        "tracked": Field("Tracked from the start"),
        "keeps": Field("As a station, keeps its", hint="nothing", rare=True),
        "aboard": Field("Carried by", hint="no ship", rare=True),
        "landed": Field("If landed", rare=True),
        "hydrogen": Field("Hydrogen, %", hint="full", rare=True),
        "water": Field("Water, %", rare=True),
        "ammonia": Field("Ammonia, %", rare=True),
        "methane": Field("Methane, %", rare=True),
        "reaction_mass": Field("Reaction mass", hint="full", most=1_000_000, rare=True),
        "ammunition": Field("Ammunition", "A number for each weapon", hint="full", rare=True),
        "prize": Field("Prize", "It scores by landing, in a game of points.", rare=True),
        "sells": Field("Sells hydrogen", "To any ship that docks with it.", rare=True),
        "crew": Field("Crew", "In place of its design's."),
        "damage": Field("Damage"),
    },
    Arrival: {"side": Field("Side", wide=True), "by_jump": Field("Comes by jump", "Every mass sensor sees it arrive.")},
    Crew: {
        "skill": Field("Skill"),
        "tactics": Field("Tactics"),
        "dual_role": Field("One crew for sensors and guns"),
    },
    Aim: {
        "zone": Field("Zone", hint="not set"),
        "body": Field("Body", hint="not set"),
        "ship": Field("Ship", hint="any"),
        "within": Field("Within"),
        "percent": Field("Hydrogen, %"),
        "turns": Field("For turns"),
        "turn": Field("Until turn", hint="the last"),
        "landed": Field("A prize landed"),
        "docked": Field("An enemy boarded"),
        "out": Field("An enemy put out"),
        "kind": Field("Task", rare=True),
        "hull": Field("Hull no worse than", rare=True),
        "at": Field("Square", hint="none", rare=True),
        "name": Field("Name", "What its side and the triggers call it", hint="none", rare=True),
    },
    Goal: {"steps": Field("Steps")},
    NewGoal: {"side": Field("Side"), "replaces": Field("In place of its other goals")},
    Trigger: {
        "name": Field("Name", hint="none"),
        "delay": Field("Turns of delay"),
        "wakes": Field("Wakes"),
        "when": Field("When"),
        "messages": Field("Messages"),
        "ships": Field("Reinforcements"),
        "goals": Field("New goals"),
    },
    Condition: {
        "turn": Field("A turn comes", hint="any"),
        "done": Field("A step is done", hint="not needed", wide=True),
        "tracked": Field("A ship is tracked", hint="not needed"),
        "by": Field("By", hint="any side"),
        "hit": Field("A ship is hit", hint="not needed"),
        "gone": Field("A ship is out", hint="not needed"),
        "after": Field("A trigger has fired", hint="not needed"),
    },
    Dispatch: {"text": Field("Text", kind="text"), "to": Field("To everyone, or only to")},
    Lesson: {"title": Field("Title", wide=True), "text": Field("Text", kind="text")},
}

# What one of them is called, where it is added or removed.
NOUNS: dict[type, str] = {
    BodyEntry: "place",
    ZoneEntry: "zone",
    SideEntry: "side",
    ShipEntry: "ship",
    Arrival: "reinforcement",
    Aim: "step",
    Goal: "goal",
    NewGoal: "new goal",
    Dispatch: "message",
    Crew: "crew of its own",
}

# The keys that hold the name of something else.
NAMES: dict[type, dict[str, Named]] = {
    BodyEntry: {"of": "body"},
    ShipEntry: {"card": "card", "aboard": "ship"},
    Arrival: {"side": "side"},
    Aim: {"ship": "ship", "body": "body", "zone": "zone"},
    NewGoal: {"side": "side"},
    Script: {"body": "body", "waypoints": "place", "watch": "place"},
    Condition: {"done": "step", "tracked": "ship", "by": "side", "hit": "ship", "gone": "ship", "after": "trigger"},
    Dispatch: {"to": "side"},
    Trigger: {"wakes": "side"},
}

# Giving one of these takes the others away.
RIVALS: dict[type, tuple[str, ...]] = {
    BodyEntry: ("size", "earth_masses"),
    ShipEntry: ("at", "zones", "aboard"),
    Aim: ("zone", "body", "at"),
}
