import re
from pathlib import Path

import pytest

import driftline
from driftline.catalog.library import Library
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.terms import WEAPON_KINDS

RULES = Library().rules


@pytest.mark.parametrize("kind", WEAPON_KINDS)
def test_a_row_of_traits_has_the_table_and_the_defence_that_it_names(kind):
    traits = TRAITS[kind]
    assert (kind in RULES.missiles) == (traits.use in ("missile", "volley"))
    assert bool(traits.ratings and getattr(RULES, traits.ratings)) == (traits.use == "beam")
    assert traits.stopped_by is None or TRAITS[traits.stopped_by].defence


def test_nothing_tests_a_weapon_s_kind_by_name():
    by_name = re.compile(f"""(==|!=|"eq",| in [(\\[{{]) ?["']({"|".join(TRAITS)})["']""")
    files = [path for path in Path(driftline.__file__).parent.rglob("*") if path.suffix in (".py", ".html")]
    assert [path.name for path in files if by_name.search(path.read_text(encoding="utf-8"))] == []
