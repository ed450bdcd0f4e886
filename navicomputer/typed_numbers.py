"""Reading a number that someone has typed. What could mean two things is not read."""

import re
from decimal import Decimal

from navicomputer.refusal import Refusal, Unread

_NUMBER = re.compile(r"([+-]?) ?((?:[1-9]\d{0,2}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{0,30})?|\.\d{1,30})(e[+-]?\d\d?| ?k)?")
_FOREIGN_THOUSANDS = re.compile(r"\.\d{3}$")


def _exact(text: str) -> Decimal | None:
    if not (found := _NUMBER.fullmatch(text.lower().replace("−", "-"))):
        return None
    sign, digits, power = found.groups("")
    return Decimal(sign + digits.replace(",", "") + power.strip().replace("k", "e3"))


def read_number(text: str) -> float | Unread:
    """`2.5`, `1,500`, `1.5k` or `2e30`."""
    number = _exact(text := text.strip())
    return Unread(text, "a number, written like 2.5 or 1,500") if number is None else float(number)


def read_whole(text: str, least: int, most: int) -> int | Unread:
    """`1500`, `1,500` or `1.5k`. `1.000` is one to some people and a thousand to others."""
    number = _exact(text := text.strip())
    if number is None or number != int(number) or _FOREIGN_THOUSANDS.search(text):
        return Unread(text, "a whole number, written like 25, 1,500 or 1.5k" if most > 1500 else "a whole number")
    return int(number) if least <= number <= most else Unread(text, f"a whole number from {least:,} to {most:,}")


def whole(text: str, least: int, most: int) -> int:
    """For a box that has no model to refuse for it."""
    if isinstance(number := read_whole(text, least, most), Unread):
        raise Refusal(f"{number.typed!r} is not {number.wanted}.")
    return number
