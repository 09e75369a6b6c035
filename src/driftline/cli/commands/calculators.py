"""Intercept's `calc` commands."""

from driftline.catalog.library import Library
from driftline.cli.app import calc
from driftline.cli.calculators import add_command
from driftline.intercept.calculators import CALCULATORS, flight
from driftline.intercept.calculators.questions import ShipAsker


def _course(question: flight.DriftQuestion, asker: ShipAsker) -> str:
    from driftline.draw.paper.course import course_picture

    course = flight.drifted(question, asker)
    return course_picture(course.space, course.squares[1:])


for _calculator in CALCULATORS:
    add_command(
        calc,
        _calculator,
        lambda overrides: Library(overrides).rules,
        negative_arguments=_calculator is flight.DISTANCE,
        draw=_course if _calculator is flight.DRIFT else None,
    )
