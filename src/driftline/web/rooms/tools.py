"""The Tools page: each of Intercept's calculators as a form."""

import secrets

from markupsafe import Markup
from msgspec import Struct

from driftline.core.dice import KeyedDice, Roller, ScriptedDice, typed_faces
from driftline.core.errors import pick
from driftline.draw.paper.course import course_picture
from driftline.intercept.calculators import CALCULATORS, flight, rolls
from driftline.intercept.calculators.questions import Desk, ask, fields_of, read_question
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
    return visit.page("tools/page.html", tools=[(each, fields_of(each.question)) for each in _TOOLS.values()])


@route("POST", "/api/tools/{calculator}", Access.PUBLIC, body=Calculation)
def calculate(visit: Visit) -> Markup:
    """One of Intercept's rules, as HTML. It reads and changes nothing that is saved."""
    calculator, asked = _TOOLS[pick(visit.path["calculator"], _TOOLS, "calculator")], visit.body(Calculation)
    labels = {field.name: field.ask.label for field in fields_of(calculator.question)}
    typed = {pick(name, labels, "field"): text for name, text in asked.fields.items()}
    faces = typed_faces(asked.dice, digits=4 if calculator is rolls.DICE else 1)
    real = ScriptedDice(faces) if faces else None
    roll = Roller(real or KeyedDice(secrets.token_bytes(32)), calculator.name) if real or asked.roll else None
    desk = Desk(visit.site.library.rules, roll, labels.__getitem__)
    question = read_question(calculator, typed, desk)
    answer, picture = ask(calculator, question, desk), None
    if real:
        real.finish()
    if calculator is flight.DRIFT:
        course = flight.drifted(question, desk)
        picture = course_picture(course.space, course.squares[1:])
    return render("tools/answer.html", answer=answer, picture=picture, **HELPERS)


ROOM = Room(routes=(page, calculate), nav=Nav("Tools", "/tools", place=40))
