"""Sea trials: the battle in which designs are tried."""

from driftline.catalog.library import Library
from driftline.intercept.calculators.card import title_of
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import Facing
from driftline.intercept.rules.scenario import Scenario, Setup, ShipEntry, SideEntry

MOST_A_SIDE = 12
_APART = 14
_TURNS = 20


def trial_setup(library: Library, first: Card, second: Card, counts: tuple[int, int] = (1, 1)) -> Setup:
    """Side A has `first`. The sides mirror each other east and west, so that the sun favours neither.

    Each knows where the other starts and must still gain its track, so sensors and stealth count.
    """
    cards = {"first": first, "second": second}
    sides = {
        "A": _side("first", first, counts[0], -_APART // 2, "e"),
        "B": _side("second", second, counts[1], _APART // 2, "w"),
    }
    scenario = Scenario(
        name="sea-trials",
        title="Sea trials",
        summary=f"{sides['A'].title} against {sides['B'].title}, in open space.",
        turns=_TURNS,
        open_forces=True,
        split_movement=True,
        sides=sides,
    )
    return Setup(rules=library.rules, scenario=scenario, cards=cards)


def _side(key: str, card: Card, count: int, x: int, facing: Facing) -> SideEntry:
    closing = (1 if x < 0 else -1) * bool(card.design.drive.g)
    ships = tuple(
        ShipEntry(card=key, at=(x, index - count // 2), vector=(closing, 0), facing=facing) for index in range(count)
    )
    brief = "Track the other side and put it out of the fight."
    return SideEntry(title=title_of(card.design.name), brief=brief, ships=ships)
