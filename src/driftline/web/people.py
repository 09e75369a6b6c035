"""What the People page and the fight's pages share."""

from driftline.draw.people.charts import histogram, interval
from driftline.personal.calculators.questions import armor_choices, hazard_choices, named, weapon_choices
from driftline.personal.calendar import format_period, format_roughly
from driftline.personal.classic.stats import STATS, format_stats
from driftline.personal.micro.arms import title, weapon_title

HELPERS = {
    "histogram": histogram,
    "interval": interval,
    "span": format_roughly,
    "period": format_period,
    "STATS": STATS,
    "ehex": format_stats,
    "title": title,
    "weapon_title": weapon_title,
    "named": named,
    "weapon_choices": weapon_choices,
    "armor_choices": armor_choices,
    "hazard_choices": hazard_choices,
}

_QUICK_WORK = 2400
_MOST_QUICK_FIGHTS = 500


def quick_fights(people: int) -> int:
    """As many simulated fights as someone will wait for."""
    return min(_MOST_QUICK_FIGHTS, _QUICK_WORK // max(1, people))
