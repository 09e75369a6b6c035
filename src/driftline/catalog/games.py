"""The kinds of game that a table can run."""

from importlib import import_module
from typing import cast

from driftline.core.errors import pick
from driftline.core.game import Kind

# Each module has a `KIND`. It is imported when first played, because some bots need NumPy.
_MODULES = {"intercept": "driftline.catalog.battles", "fight": "driftline.catalog.fights"}


def kind_named(name: str) -> Kind:
    return cast(Kind, import_module(_MODULES[pick(name, _MODULES, "kind of game")]).KIND)
