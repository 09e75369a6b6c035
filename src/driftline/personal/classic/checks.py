"""Throws and characteristic checks. The wound rules say which stats a check uses; its dice are a house rule."""

from typing import Literal, get_args

from driftline.core.ehex import from_ehex
from driftline.core.working import Modifier
from driftline.personal.classic.wounds import Wounds
from driftline.personal.micro.tasks import Grade, Task, best_first

Characteristic = Literal["str", "dex", "end", "int", "edu", "soc"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)


def characteristic(name: Characteristic, upp: str, wounds: Wounds) -> int:
    index = CHARACTERISTICS.index(name)
    return wounds.for_checks[index] if index < 3 else from_ehex(upp[index : index + 1] or "0") or 0


def check(name: Characteristic, level: int, modifier: int, price: int) -> Task:
    """2D, at or under the characteristic. A plus is help, and so comes off the dice."""
    helped = (Modifier("modifier", -modifier),) if modifier else ()
    return Task(f"{name.upper()} {level} or under", helped, (Grade(level, price=price),), under=True)


def throw(skill: str, level: int, grades: tuple[Grade, ...], modifier: int, fails_on: int) -> Task:
    skilled = (Modifier(skill, level),) if skill else ()
    helped = (Modifier("modifier", modifier),) if modifier else ()
    return Task("Throw", (*skilled, *helped), best_first(grades), fails_on)
