"""The one builder of commands: a calculator's fields become its options."""

from collections.abc import Callable
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer

from driftline.catalog.overrides import Overrides, read_overrides
from driftline.cli.answers import print_answer
from driftline.cli.app import NEGATIVE_ARGUMENTS
from driftline.cli.options import Json, RealDice, RulesFile, Seed, numbers, rolling
from driftline.cli.output import write_file
from driftline.core.calculator import Asker, Calculator
from driftline.core.forms import Field, form_of, read_question

OddsOnly = Annotated[bool, typer.Option("--odds", help="Show the odds, and roll nothing.")]
Picture = Annotated[Path | None, typer.Option("--svg", metavar="FILE", help="Draw it.")]

_METAVARS = {"whole": "N", "number": "N", "choice": "WORD"}


def add_command(
    group: typer.Typer,
    calculator: Calculator,
    rules_of: Callable[[Overrides], object],
    *,
    switch: str = "",
    negative_arguments: bool = False,
    draw: Callable[[Any, Asker[Any]], str] | None = None,
) -> None:
    """`switch` settles the field that switches others, and only those that then apply are options."""
    form = form_of(calculator.question)
    settled = {key: switch for key, field in form.items() if switch and field.switches}
    offered = {
        key: field for key, field in form.items() if key not in settled and (not switch or field.applies(switch))
    }

    def command(**options: Any) -> None:
        rules, real = rules_of(read_overrides(options["rules"])), options.get("real")
        typed = {key: _typed(field, options[key]) for key, field in offered.items()}
        with rolling(real, options.get("seed")) as dice:
            odds_only, count = options.get("odds", False), len(numbers(real or "", "--dice"))
            asker = Asker(calculator.name, rules, dice, lambda key: _name(key, form[key]), odds_only, count)
            question: Any = read_question(calculator.question, typed | settled, asker.label)
            answer = calculator.answer(question, asker)
        if draw and options["svg"]:
            write_file(options["svg"], draw(question, asker))
        print_answer(answer, options["as_json"])

    shared = [
        ("odds", OddsOnly, False, calculator.odds),
        ("real", RealDice, None, calculator.dice),
        ("seed", Seed, None, calculator.dice or calculator.simulates),
        ("svg", Picture, None, draw),
        ("rules", RulesFile, None, True),
        ("as_json", Json, False, True),
    ]
    parameters = [_option(key, field) for key, field in offered.items()]
    parameters += [_parameter(name, annotation, default) for name, annotation, default, wanted in shared if wanted]
    command.__dict__["__signature__"] = Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    group.command(
        calculator.name,
        help=calculator.summary + (f"\n\n--dice takes {calculator.dice}." if calculator.dice else ""),
        context_settings=NEGATIVE_ARGUMENTS if negative_arguments else None,
    )(command)


def _name(key: str, field: Field) -> str:
    return field.positional.rstrip(".") or f"--{key.replace('_', '-')}"


def _typed(field: Field, given: Any) -> object:
    return " ".join(given) if field.positional.endswith("...") else given


def _option(key: str, field: Field) -> Parameter:
    """Values arrive as text, so that a command and a form are read, and refused, in the same way."""
    listed = f"One of {', '.join(dict(field.choices))}." if field.choices else ""
    text = " ".join(filter(None, [f"{field.label}.", field.help, listed]))
    names = [_name(key, field), *(f"--{alias}" for alias in field.aliases)]
    if field.kind == "flag":
        return _parameter(key, Annotated[bool, typer.Option(*names, help=text)], False)
    several = field.many == "repeated" or field.positional.endswith("...")
    metavar = _METAVARS.get(field.kind, "TEXT")
    if field.positional:
        how = typer.Argument(metavar=names[0], help=text)
    else:
        how = typer.Option(*names, metavar=f"{metavar},..." if field.many == "parted" else metavar, help=text)
    default = Parameter.empty if field.required else None if several else field.default or None
    return _parameter(key, Annotated[list[str] | None, how] if several else Annotated[str | None, how], default)


def _parameter(name: str, annotation: Any, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
