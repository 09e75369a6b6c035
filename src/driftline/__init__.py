"""A referee for Traveller tabletop games.

The names in `__all__` are the public Python API; every other module may change. They are imported when first used,
so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from driftline.catalog.plugins import load_bot
    from driftline.core.errors import DriftlineError, IllegalError, MalformedError, StaleError
    from driftline.core.game import Bot, Result
    from driftline.intercept.messages.view import View
    from driftline.intercept.planning.moves import is_safe, move_options
    from driftline.intercept.rules.grid import distance
    from driftline.simulation.battle import Battle

__all__ = [
    "Battle",
    "Bot",
    "DriftlineError",
    "IllegalError",
    "MalformedError",
    "Result",
    "StaleError",
    "View",
    "distance",
    "is_safe",
    "load_bot",
    "move_options",
]

_HOMES = {
    "catalog.plugins": ("load_bot",),
    "core.errors": ("DriftlineError", "IllegalError", "MalformedError", "StaleError"),
    "core.game": ("Bot", "Result"),
    "intercept.messages.view": ("View",),
    "intercept.planning.moves": ("is_safe", "move_options"),
    "intercept.rules.grid": ("distance",),
    "simulation.battle": ("Battle",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"driftline.{module}"), name)
        raise AttributeError(f"module 'driftline' has no attribute {name!r}")
