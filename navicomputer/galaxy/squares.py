"""The lettered grid. A point (x, y) lies in column floor(x), counting A as 0, and row floor(y)."""

import hashlib
import math
import re
import unicodedata
from typing import NamedTuple

COLUMNS = range(26)
ROWS = range(1, 27)
_SQUARE = re.compile(r"([A-Z])\s*[-‐‑‒–—−]?\s*([0-9]{1,2})")


class Square(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}-{self.row}"

    @property
    def centre(self) -> tuple[float, float]:
        return self.column + 0.5, self.row + 0.5


def square_named(text: str) -> Square | None:
    """Reads `R-16`, `r16` or `R 16`."""
    match = _SQUARE.fullmatch(unicodedata.normalize("NFKC", text).strip().upper())
    if not match or int(match[2]) not in ROWS:
        return None
    return Square(ord(match[1]) - ord("A"), int(match[2]))


def square_at(x: float, y: float) -> Square:
    return Square(math.floor(x), math.floor(y))


def spot_for(name: str, square: Square) -> tuple[float, float]:
    """A place in the square for a system that has no position: the same on every machine, whatever else is charted."""
    digest = hashlib.blake2b(name.casefold().encode(), digest_size=4).digest()
    across, down = (0.06 + 0.88 * int.from_bytes(half) / 0xFFFF for half in (digest[:2], digest[2:]))
    return round(square.column + across, 4), round(square.row + down, 4)


def squares_between(a: Square, b: Square, diagonal: int = 1) -> int:
    """King's moves; or, where a diagonal counts as two, a rook's steps."""
    across, down = abs(a.column - b.column), abs(a.row - b.row)
    return max(across, down) if diagonal == 1 else across + down


def line(a: Square, b: Square, diagonal: int = 1) -> tuple[Square, ...]:
    """The squares entered going straight from a to b: as many as `squares_between` counts, and the same both ways."""
    if b < a:
        return tuple(reversed((b, *line(b, a, diagonal))))[1:]
    moves = squares_between(a, b)
    entered = [a]
    for move in range(1, moves + 1):
        last = entered[-1]
        step = Square(
            math.floor(a.column + (b.column - a.column) * move / moves + 0.5),
            math.floor(a.row + (b.row - a.row) * move / moves + 0.5),
        )
        if squares_between(last, step, diagonal) == 2:
            entered.append(Square(step.column, last.row))
        entered.append(step)
    return tuple(entered[1:])
