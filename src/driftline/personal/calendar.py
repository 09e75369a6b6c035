"""The Imperial calendar. A moment is the seconds since the start of day 001 of year 0."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from driftline.core.errors import MalformedError, quote
from driftline.core.words import counted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
LONGEST = 1000 * YEAR

_UNITS = {"year": YEAR, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_TYPED_UNITS = {
    **_UNITS,
    **{name[0]: seconds for name, seconds in _UNITS.items()},
    **{"yr": YEAR, "wk": WEEK, "hr": HOUR, "min": MINUTE, "sec": 1, "round": 15, "starship round": 20 * MINUTE},
}
_DATE = re.compile(r"(\d{1,3})[-–/](\d{1,5})(?:\s+(\d\d?):(\d\d)(?::(\d\d))?)?", re.ASCII)
_SPAN = re.compile(r"(\d{1,12}(?:\.\d{1,9})?)\s*(starship rounds?|[a-z]+)(?:\s*,)?\s*(?:and\s+)?", re.ASCII)


TimerKind = Literal["dying", "waking", "healing", "disease", "air", "hazard"]


class Timer(NamedTuple):
    """Something that will happen by itself. `urgent` says that someone may want to act before it does."""

    seconds: int
    kind: TimerKind
    what: str
    urgent: bool = False


def parse_date(text: str) -> int:
    """`001-1105`, or `001-1105 14:30`."""
    found = _DATE.fullmatch(text.strip())
    if not found:
        raise MalformedError(f"{quote(text)} is not an Imperial date. Write the day, then the year: 001-1105.")
    day, year, hour, minute, second = (int(part or 0) for part in found.groups())
    if not 1 <= day <= 365:
        raise MalformedError(f"{quote(text)}: days run from 001 to 365.")
    if hour > 23 or minute > 59 or second > 59:
        raise MalformedError(f"{quote(text)}: the time of day runs from 00:00 to 23:59.")
    return year * YEAR + (day - 1) * DAY + hour * HOUR + minute * MINUTE + second


def format_date(moment: int) -> str:
    year, rest = divmod(moment, YEAR)
    return f"{rest // DAY + 1:03d}-{year}"


def format_moment(moment: int) -> str:
    """The date and the time of day, with seconds only if there are any."""
    hour, rest = divmod(moment % DAY, HOUR)
    minute, second = divmod(rest, MINUTE)
    return f"{format_date(moment)} {hour:02d}:{minute:02d}" + (f":{second:02d}" if second else "")


def parse_span(text: str) -> int:
    """The seconds in `3 days`, `1h 30m` or `4 rounds`."""
    rest, seconds = " ".join(text.lower().split()), 0
    while True:
        found = _SPAN.match(rest)
        unit = found and (_TYPED_UNITS.get(found[2]) or _TYPED_UNITS.get(found[2].removesuffix("s")))
        if not found or not unit or found[2] == "ms":
            raise MalformedError(f"{quote(text)} is not a length of time. Write it like '3 days' or '1h 30m'.")
        seconds += int(Decimal(found[1]) * unit)
        rest = rest[found.end() :]
        if not rest:
            return check_span(seconds)


def check_span(seconds: int) -> int:
    if not 0 <= seconds <= LONGEST:
        raise MalformedError(f"A length of time runs from 0 to {format_span(LONGEST)}.")
    return seconds


def format_span(seconds: int) -> str:
    """`1 day 2 hours`. Weeks are used only when they come out whole."""
    parts = []
    for name, unit in _UNITS.items():
        if name == "week" and seconds % WEEK:
            continue
        count, seconds = divmod(seconds, unit)
        if count:
            parts.append(counted(count, name))
    return " ".join(parts) or "no time"


def format_roughly(seconds: int) -> str:
    """For a glance: `4 min 30 s`, `3 h`, `2 days`. Beyond ten minutes it is rounded to the nearest."""
    if seconds >= 36 * HOUR:
        return counted(round(seconds / DAY), "day")
    if seconds >= 10 * MINUTE:
        (large, small), units = divmod(round(seconds / MINUTE), 60), ("h", "min")
    else:
        (large, small), units = divmod(seconds, MINUTE), ("min", "s")
    return " ".join(f"{count} {unit}" for count, unit in zip((large, small), units, strict=True) if count) or "0 s"


def format_period(seconds: int) -> str:
    """What follows "every": `hour`, `2 days`."""
    span = format_span(seconds)
    return span.removeprefix("1 ") if span.count(" ") == 1 else span
