"""What is wrong with a file, and where."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_EXAMPLES = 3


class Where(NamedTuple):
    source: str
    """Such as `worlds.csv, row`."""
    number: int

    def __str__(self) -> str:
        return f"{self.source} {self.number}" if self.number else self.source


class Problem(NamedTuple):
    where: Where
    text: str
    skipped: bool = False
    """Nothing of the row came in."""
    column: str = ""
    """The field whose value is at fault."""

    def __str__(self) -> str:
        return f"{self.where}: {self.text}"


class Problems(list[Problem]):
    @property
    def skipped(self) -> list[Problem]:
        return [problem for problem in self if problem.skipped]

    def skip(self, where: Where, why: str, column: str = "") -> None:
        self.append(Problem(where, why, True, column))

    def note(self, where: Where, what: str, column: str = "") -> None:
        self.append(Problem(where, what, column=column))


def summed_up(problems: Sequence[Problem], most: int, skipped: bool) -> tuple[Problem, ...]:
    """Where one column has more than `most` skipped rows, or notes, a few stand for them all."""
    keys = [(it.where.source, it.column if it.skipped == skipped else "") for it in problems]
    counts, seen, kept = Counter(keys), Counter[tuple[str, str]](), []
    for problem, key in zip(problems, keys, strict=True):
        seen[key] += 1
        if not key[1] or counts[key] <= most or seen[key] < _EXAMPLES:
            kept.append(problem)
        elif seen[key] == _EXAMPLES:
            more = (
                f"There are {counts[key] - _EXAMPLES:,} more like this. If the wrong column is read as "
                f"{problem.column}, say so in the preview, or with --column, such as --column ignore=HEADING."
            )
            kept.append(problem._replace(text=f"{problem.text} {more}"))
    return tuple(kept)


def quoted(text: str) -> str:
    """Someone's text, cut to fit in a message."""
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"
