"""Any design that fits gives a card that loads and plays a legal game."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.catalog.trials import trial_setup
from driftline.formats.card_file import card_file
from driftline.intercept.rules.terms import MOUNTS
from driftline.shipyard.assessment import assess
from driftline.shipyard.guess import specification_from
from driftline.shipyard.specification import FORM, specification_file
from driftline.shipyard.weapons import weapon_choices
from tests.bots.arena import Game
from tests.shipyard.slipway import LIBRARY, YARD, spec

WEAPONS = [*dict(weapon_choices(YARD)), "1MW", "37.5MW", "10000GW"]
TONS = st.sampled_from([10, 30, 100, 400, 3000, 60_000, 10**6])
TURRETS = st.fixed_dictionaries(
    {"mount": st.sampled_from(MOUNTS), "weapons": st.lists(st.sampled_from(WEAPONS), min_size=1, max_size=3)},
    optional={"count": st.sampled_from([2, 25, 300]), "magazine": st.sampled_from([0, 1, 12, 999])},
)


def values(field):
    if field.kind == "choice":
        return st.sampled_from(list(dict(field.choices)))
    if field.kind == "flag":
        return st.booleans()
    return (st.integers if field.kind == "whole" else st.floats)(field.least, min(field.most, 30))


CHOICES = st.fixed_dictionaries(
    {"tons": TONS, "turrets": st.lists(TURRETS, max_size=5)},
    optional={key: values(field) for key, field in FORM.items() if key not in ("name", "summary", "tons")},
)


@st.composite
def fitting(draw):
    """A draw that does not fit is given up one choice at a time, and so ends near the edge of what does."""
    keys = draw(CHOICES)
    spare = [key for key in draw(st.permutations(list(keys))) if key not in ("tons", "turrets")]
    while faults := assess(YARD, spec(**keys)).faults:
        if keys["turrets"] and (not spare or faults[0].key.startswith(("turrets", "surface"))):
            keys["turrets"].pop()
        else:
            del keys[spare.pop()]
    return spec(**keys)


@given(CHOICES, st.floats(0, 100))
def test_any_design_at_all_can_be_assessed_and_guessed_again(keys, load):
    ship = assess(YARD, spec(**keys), load)
    assert ship.card.design.drive.g <= 12
    assert specification_from(YARD, ship.card).tons == keys["tons"]


@settings(max_examples=30)
@given(fitting(), st.sampled_from([0, 40, 100]))
def test_a_design_that_fits_loads_as_a_specification_and_as_a_card_and_plays_a_legal_game(chosen, load):
    library, card = Library(), assess(YARD, chosen, load).card
    assert library.card(library.add_card(specification_file(chosen), "spec.toml")) == assess(YARD, chosen).card
    loaded = library.card(library.add_card(card_file(card), "card.toml"))
    assert replace(loaded.design, origins={}) == card.design
    assume(not chosen.unmanned)
    setup = trial_setup(library, loaded, LIBRARY.card("corsair"))
    # A refused order raises.
    game = Game(replace(setup, scenario=replace(setup.scenario, turns=5)), "captain", "cadet")
    assert game.orders("B", "move")
