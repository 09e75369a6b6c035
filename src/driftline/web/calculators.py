"""Asking a calculator from a page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from driftline.core.calculator import Asker, Calculator
from driftline.core.dice import KeyedDice, ScriptedDice, new_secret
from driftline.core.forms import form_of

R = TypeVar("R")


@contextmanager
def asking(calculator: Calculator, rules: R, faces: list[int], odds_only: bool) -> Iterator[Asker[R]]:
    """With these real dice, or else fresh ones. Any that are left over are refused."""
    form, real = form_of(calculator.question), ScriptedDice(faces)
    dice = real if faces else KeyedDice(new_secret())
    yield Asker(calculator.name, rules, dice, lambda key: form[key].label, odds_only, len(faces))
    real.finish()
