"""Small pieces of English."""


def counted(count: int, noun: str) -> str:
    """`1 square`, `1,200 squares`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
