"""Refuses tables whose values are each valid, and cannot work together."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, get_args

from driftline.core.errors import MalformedError, naming, pick
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import DEGREES, LEVELS, MissileKind, Rocket


def check_rules(rules: Rules) -> None:
    _check_rising("margins", rules.margins, DEGREES[1:])
    _check_rising("damage.levels", rules.damage.levels, LEVELS[1:])
    _check_rows("missiles", rules.missiles, get_args(MissileKind))
    _check_rows("signatures.rockets", rules.signatures.rockets, get_args(Rocket))
    _check_rows("repair.target", rules.repair.target, LEVELS[1:-1])


def _check_rows(key: str, table: Iterable[str], rows: tuple[str, ...]) -> None:
    with naming(f"key 'intercept.{key}'"):
        for row in table:
            pick(row, rows, "row")


def _check_rising(key: str, table: Mapping[Any, int], rows: tuple[str, ...]) -> None:
    _check_rows(key, table, rows)
    for lower, higher in pairwise(rows):
        if table[higher] <= table[lower]:
            raise MalformedError(
                f"key 'intercept.{key}': '{higher}' is {table[higher]}, and must be above '{lower}', {table[lower]}."
            )
