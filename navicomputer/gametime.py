"""Game time is whole seconds. This reads and writes it for people."""

import re
from fractions import Fraction

from navicomputer.refusal import Refusal

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST = 10_000_000 * DAY

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_PART = r"(\d{1,12}(?:\.\d{1,9})?)\s*(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)[\s,]*"


def parse_duration(text: str) -> int:
    """Reads `90m`, `6h`, `3d 4h` or `1.5 days`."""
    cleaned = text.strip().lower()
    if not re.fullmatch(f"(?:{_PART})+", cleaned):
        raise Refusal(f"{text!r} is not a length of time. Write it like 90m, 6h or 3d 4h.")
    seconds = round(sum(Fraction(number) * _UNITS[unit[0]] for number, unit in re.findall(_PART, cleaned)))
    if seconds > LONGEST:
        raise Refusal(f"{text!r} is too long: the limit is {LONGEST // DAY:,} days.")
    return seconds


def duration(seconds: float, units: int = 2) -> str:
    """`3d 4h`: the largest unit and those just under it, cut off rather than rounded."""
    left = int(abs(seconds))
    counts: list[tuple[int, str]] = []
    for unit, size in _UNITS.items():
        count, left = divmod(left, size)
        if count or counts:
            counts.append((count, unit))
    text = " ".join(f"{count}{unit}" for count, unit in counts[:units] if count) or "0s"
    return f"−{text}" if seconds <= -1 else text


def moment(time: float) -> str:
    """`Day 3, 14:20`. A campaign begins at the start of day 1."""
    day, second = divmod(int(time), DAY)
    return f"Day {day + 1}, {second // HOUR:02}:{second % HOUR // MINUTE:02}"
