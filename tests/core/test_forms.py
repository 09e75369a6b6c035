from typing import Annotated, Literal

import pytest
from msgspec import Struct

from driftline.core.errors import MalformedError
from driftline.core.forms import Field, form_of, read_field, read_question


class Order(Struct, kw_only=True):
    tons: Annotated[int, Field("Tons", "", 10, 5000)]
    share: Annotated[float | None, Field("Share", "", 0, 100)] = None
    hull: Annotated[Literal["open-frame", "streamlined"], Field("Hull")] = "streamlined"
    crew: Annotated[tuple[int, ...], Field("Crew", "", 0, 9)] = ()
    armed: Annotated[bool, Field("Armed")] = False


def read(**typed):
    return read_question(Order, typed, str.title)


def test_a_field_takes_its_kind_choices_and_default_from_its_struct():
    form = form_of(Order)
    assert [(field.kind, field.required) for field in form.values()][:2] == [("whole", True), ("number", False)]
    assert (form["hull"].value, form["hull"].choices[0]) == ("streamlined", ("open-frame", "Open frame"))


def test_text_and_json_read_alike():
    typed = read(tons=" 1,200", share="12,5%", hull="Open Frame", crew="1, 2 3", armed="on")
    assert typed == read(tons=1200, share=12.5, hull="open-frame", crew=[1, 2, 3], armed=True)
    assert typed == Order(tons=1200, share=12.5, hull="open-frame", crew=(1, 2, 3), armed=True)


def test_a_blank_takes_the_default():
    assert read(tons="10", share="", hull=" ", crew="", armed="") == Order(tons=10)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"tons": ""}, "Tons: this is needed"),
        ({"tons": "9"}, "Tons: give a whole number from 10 to 5,000, not '9'"),
        ({"tons": "10.5"}, "Tons: give a whole number"),
        ({"tons": [10]}, "Tons: .* is not one word or number"),
        ({"share": "nan"}, "Share: give a number"),
        ({"hull": "open-fram"}, "Hull: .*Did you mean 'open-frame'"),
        ({"crew": [1, None]}, "Crew: an item of this list is empty"),
        ({"armed": "perhaps"}, "Armed: Unknown answer"),
        ({"ton": "10"}, "Unknown field 'ton'"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(typed, refusal):
    with pytest.raises(MalformedError, match=refusal):
        read(**{"tons": "10"} | typed)


def test_a_line_is_no_longer_than_its_field():
    with pytest.raises(MalformedError, match="at most 3 characters"):
        read_field(Field("Code", longest=3), "four")
