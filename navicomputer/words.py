"""Small pieces of English."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """`1 square`, `1,200 squares`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def first_few(names: Sequence[str], most: int, between: str = ", ") -> str:
    """`Hoth, Ilum and 12 more`."""
    return between.join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
