"""The root command, and the groups that several command modules add to."""

import typer

# Panels of the help page.
PLAY = "Play"
CALCULATE = "Dice and calculators"
PEOPLE = "People"
FILES = "Files and paper"

# Lets a positional such as -7,0 through, which would otherwise read as an option.
NEGATIVE_ARGUMENTS = {"ignore_unknown_options": True}
HELP_OPTIONS = ["-h", "--help"]

app = typer.Typer(
    help="A referee for Traveller tabletop games. With no command it starts the table.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": HELP_OPTIONS},
)


def group(name: str, summary: str, panel: str) -> typer.Typer:
    commands = typer.Typer(help=summary, no_args_is_help=True)
    app.add_typer(commands, name=name, rich_help_panel=panel)
    return commands


calc = group("calc", "One rule at a time, for playing on paper.", CALCULATE)
imports = group("import", "Read a sector, characters, ships or an exported game.", FILES)
