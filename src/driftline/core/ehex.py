"""Traveller's extended hex: 0-9, then A-Z without I and O."""

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
HIGHEST = len(DIGITS) - 1

_VALUES = {digit: value for value, upper in enumerate(DIGITS) for digit in (upper, upper.lower())}


def from_ehex(digit: str) -> int | None:
    """The digit's value, or None if it is not extended hex."""
    return _VALUES.get(digit)


def to_ehex(value: int) -> str:
    if not 0 <= value <= HIGHEST:
        raise ValueError(f"{value} has no extended hex digit")
    return DIGITS[value]
