"""The Tools page: each of Intercept's calculators as a form."""

from typing import Any

from markupsafe import Markup
from msgspec import Struct

from driftline.core.dice import typed_faces
from driftline.core.errors import pick
from driftline.core.forms import form_of, read_question
from driftline.draw.paper.course import course_picture
from driftline.intercept.calculators import CALCULATORS, flight, rolls
from driftline.web.calculators import asking
from driftline.web.pages import render
from driftline.web.people import HELPERS
from driftline.web.room import Access, Nav, Room, route
from driftline.web.visit import Visit

_TOOLS = {calculator.name: calculator for calculator in (rolls.DICE, *CALCULATORS)}


class Calculation(Struct):
    """`fields` are the options of the `calc` command, as typed. With neither `roll` nor `dice`, it gives the odds."""

    fields: dict[str, str]
    roll: bool = False
    dice: str = ""


@route("GET", "/tools", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    return visit.page("tools/page.html", tools=[(each, form_of(each.question)) for each in _TOOLS.values()])


@route("POST", "/api/tools/{calculator}", Access.PUBLIC, body=Calculation)
def calculate(visit: Visit) -> Markup:
    """One of Intercept's rules, as HTML. It reads and changes nothing that is saved."""
    calculator, asked = _TOOLS[pick(visit.path["calculator"], _TOOLS, "calculator")], visit.body(Calculation)
    faces = typed_faces(asked.dice, digits=4 if calculator is rolls.DICE else 1)
    with asking(calculator, visit.site.library.rules, faces, odds_only=not (faces or asked.roll)) as asker:
        question: Any = read_question(calculator.question, asked.fields, asker.label)
        answer, picture = calculator.answer(question, asker), None
    if calculator is flight.DRIFT:
        course = flight.drifted(question, asker)
        picture = course_picture(course.space, course.squares[1:])
    return render("tools/answer.html", answer=answer, picture=picture, **HELPERS)


ROOM = Room(routes=(page, calculate), nav=Nav("Tools", "/tools", place=40))
