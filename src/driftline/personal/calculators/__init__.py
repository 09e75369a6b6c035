"""One rule at a time, answered with its working. The commands and the People page are both made from these."""

from driftline.personal.calculators import combat, hazards, lookups, recovery, tasks, wounds

MICRO = (
    tasks.NEW,
    tasks.TASK,
    combat.ATTACK,
    combat.DUEL,
    hazards.HAZARD,
    recovery.HEAL,
    recovery.REPAIR,
    lookups.LIST,
    lookups.TECH,
    lookups.RANGE,
    lookups.DATE,
)
CLASSIC = (wounds.WOUND, wounds.RECOVER, wounds.ODDS)
