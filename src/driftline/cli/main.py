"""The entry point: finds the commands, and turns a refusal into a message and exit status 2."""

import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from typer import Context
from typer.main import get_command

from driftline.cli import commands
from driftline.cli.app import HELP_OPTIONS, app
from driftline.core.errors import DriftlineError
from driftline.core.text import printable


def _plain_flags(command: Any) -> None:
    """Typer's help would show a flag as taking a `<bool>`."""
    for parameter in command.get_params(Context(command, help_option_names=HELP_OPTIONS)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for inner in getattr(command, "commands", {}).values():
        _plain_flags(inner)


def _play_first(root: Any) -> None:
    """The help lists commands in the order of their modules, and a newcomer wants this one."""
    root.commands = {"play": root.commands["play"], **root.commands}


def main(arguments: Sequence[str] | None = None) -> None:
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name with an accent must not crash a console that lacks the letter.
        sys.stdout.reconfigure(errors="replace")
    try:
        command = get_command(app)
        _plain_flags(command)
        _play_first(command)
        command(list(sys.argv[1:] if arguments is None else arguments) or ["play"], prog_name="driftline")
    except DriftlineError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
