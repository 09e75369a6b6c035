from typing import Annotated, Literal

from msgspec import Meta, Struct

from driftline.core.drafts import filled, read_draft
from driftline.core.forms import Field, form_of


class Gun(Struct):
    mount: Literal["top", "left"]
    shots: tuple[int, ...] = ()


class Tank(Struct, frozen=True):
    water: Annotated[float, Meta(ge=0, le=100)] = 0


class Boat(Struct):
    tons: Annotated[int, Meta(ge=10, le=500)]
    scoops: bool = True
    tank: Tank = Tank()
    guns: Annotated[tuple[Gun, ...], Meta(max_length=2)] = ()
    motto: str = ""


PATHS = ("guns", "guns.mount", "guns.shots", "tons", "scoops", "tank", "tank.water")
FORM = form_of(Boat, {path: Field(path.title()) for path in PATHS})


def test_a_form_descends_into_structs_and_rows_and_takes_the_limits_of_their_types():
    assert list(FORM) == ["guns", "tons", "scoops", "tank"]
    assert (FORM["tons"].least, FORM["tank"].parts["water"].most, FORM["guns"].most_rows) == (10, 100, 2)
    assert FORM["guns"].parts["mount"].choices == (("top", "Top"), ("left", "Left"))


def test_a_draft_reads_as_its_file_would_with_blanks_left_out_and_other_keys_untouched():
    draft = {"tons": "2 00", "scoops": False, "tank": {"water": ""}, "motto": 7}
    draft["guns"] = [{"mount": "Top", "shots": ["1", None, "", 3]}]
    document = {"tons": 200, "scoops": False, "tank": {}, "guns": [{"mount": "top", "shots": [1, 3]}], "motto": 7}
    assert read_draft(FORM, draft) == (document, {})


def test_each_half_typed_field_keeps_its_text_and_has_its_own_problem():
    draft = {"tons": "4", "tank": {"water": "1e"}, "guns": [{"mount": "top"}, {}]}
    document, problems = read_draft(FORM, draft)
    assert (document["guns"][0], set(problems)) == ({"mount": "top"}, {"tons", "tank.water", "guns.1.mount"})
    form = filled(FORM, draft, problems)
    assert (form["tons"].value, form["tons"].problem) == ("4", "Give a whole number from 10 to 500, not '4'.")
    assert form["tank"].parts["water"].value == "1e"
    assert [row["mount"].problem for row in form["guns"].rows] == ["", "This is needed."]
    assert form["scoops"].value == "yes"


def test_too_many_rows_are_a_problem():
    draft = {"tons": 10, "guns": [{"mount": "top"}] * 3}
    assert read_draft(FORM, draft).problems == {"guns": "There may be at most 2, not 3."}
