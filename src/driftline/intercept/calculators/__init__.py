"""One rule at a time, for people playing on paper. The commands and the Tools page are both made from this list."""

from driftline.core.calculator import Calculator
from driftline.intercept.calculators import flight, gunnery, harm, rolls, search

CALCULATORS: tuple[Calculator, ...] = (
    flight.DISTANCE,
    flight.DRIFT,
    rolls.TASK,
    search.SENSE,
    gunnery.BEAM,
    gunnery.MISSILE,
    gunnery.RAM,
    gunnery.DEFENCE,
    harm.LOCATION,
    harm.DAMAGE,
    harm.AEROBRAKE,
    harm.DEBRIS,
    harm.HEAT,
)
