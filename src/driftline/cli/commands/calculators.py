"""Intercept's `calc` commands. Each takes the fields of its calculator's question as options."""

from collections.abc import Iterator
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer

from driftline.catalog.library import Library
from driftline.catalog.overrides import read_overrides
from driftline.cli.answers import print_answer
from driftline.cli.app import NEGATIVE_ARGUMENTS, calc
from driftline.cli.options import Json, RealDice, RulesFile, Seed, rolling
from driftline.cli.output import write_file
from driftline.core.dice import Roller
from driftline.intercept.calculators import CALCULATORS, flight
from driftline.intercept.calculators.questions import Calculator, Desk, Field, ask, fields_of, read_question

OddsOnly = Annotated[bool, typer.Option("--odds", help="Show the odds, and roll nothing.")]
Picture = Annotated[Path | None, typer.Option("--svg", metavar="FILE", help="Draw the course.")]


def _name(field: Field) -> str:
    return field.ask.label.upper() if field.ask.positional else f"--{field.name.replace('_', '-')}"


def _parameter(field: Field) -> Parameter:
    """Values arrive as text, so that a command and a form are read, and refused, in the same way."""
    words = [f"{field.ask.label}.", field.ask.help, f"One of {', '.join(field.choices)}." if field.choices else ""]
    text, names = " ".join(filter(None, words)), [_name(field), *(f"--{alias}" for alias in field.ask.aliases)]
    annotation: Any
    default: object = Parameter.empty if field.required else None if field.default is None else str(field.default)
    if field.kind is bool:
        annotation, default = Annotated[bool, typer.Option(*names, help=text)], False
    elif field.ask.positional:
        annotation = Annotated[str, typer.Argument(metavar=names[0], help=field.ask.help)]
    else:
        metavar = "WORD" if field.choices else "TEXT" if field.kind is str else "N"
        annotation = Annotated[str | None, typer.Option(*names, metavar=metavar, help=text)]
    return Parameter(field.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _parameters(calculator: Calculator) -> Iterator[Parameter]:
    yield from map(_parameter, fields_of(calculator.question))
    shared: dict[str, tuple[Any, object]] = {}
    if calculator.dice:
        shared |= {"odds": (OddsOnly, False), "real": (RealDice, None), "seed": (Seed, None)}
    if calculator is flight.DRIFT:
        shared["svg"] = (Picture, None)
    shared |= {"rules": (RulesFile, None), "as_json": (Json, False)}
    for name, (annotation, default) in shared.items():
        yield Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _add(calculator: Calculator) -> None:
    fields = fields_of(calculator.question)
    names = {field.name: _name(field) for field in fields}

    def command(**options: Any) -> None:
        rules = Library(read_overrides(options["rules"])).rules
        with rolling(options.get("real"), options.get("seed")) as dice:
            desk = Desk(rules, None if options.get("odds") else Roller(dice, calculator.name), names.__getitem__)
            question = read_question(calculator, options, desk)
            answer = ask(calculator, question, desk)
        if options.get("svg"):
            from driftline.draw.paper.course import course_picture

            course = flight.drifted(question, desk)
            write_file(options["svg"], course_picture(course.space, course.squares[1:]))
        print_answer(answer, options["as_json"])

    parameters = list(_parameters(calculator))
    command.__dict__["__signature__"] = Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    calc.command(
        calculator.name,
        help=calculator.summary + (f"\n\n--dice takes {calculator.dice}." if calculator.dice else ""),
        context_settings=NEGATIVE_ARGUMENTS if any(field.ask.positional for field in fields) else None,
    )(command)


for _calculator in CALCULATORS:
    _add(_calculator)
