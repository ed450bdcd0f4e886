"""How a trip will go from this moment, if its plots succeed and nothing goes wrong."""

from collections.abc import Callable
from typing import NamedTuple

from navicomputer.gametime import duration


class Spread(NamedTuple):
    """A figure that may be still to be rolled, or secret."""

    least: int
    usual: int
    most: int

    @classmethod
    def of(cls, value: int) -> "Spread":
        return cls(value, value, value)

    @classmethod
    def total(cls, *parts: "Spread") -> "Spread":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def is_exact(self) -> bool:
        return self.least == self.most

    def through(self, change: Callable[[int], int]) -> "Spread":
        """The change may turn the order round."""
        return Spread(*sorted(map(change, self)))

    def text(self, written: Callable[[int], str] = "{:,}".format) -> str:
        return " to ".join(dict.fromkeys((written(self.least), written(self.most))))

    def either_side(self, above: str, below: str) -> str:
        """Of a time that may be negative: `2h to 3h late`, or `between 1h late and 2h to spare`."""
        if self.least < 0 <= self.most:
            return f"between {duration(-self.least)} {below} and {duration(self.most)} {above}"
        return f"{self.through(abs).text(duration)} {below if self.least < 0 else above}"


class Timing(NamedTuple):
    wait: int
    """Until the first jump: the plotting, and whatever else must come first."""
    jumps: tuple[int, ...]
    """The seconds of each that is fuelled as one."""
    stopped: int = 0
    """The time between them, in all."""
    carries_on: bool = False
    """The first is fuelled as more of the ship's last jump."""

    @property
    def seconds(self) -> int:
        return self.wait + sum(self.jumps) + self.stopped


class Timetable(NamedTuple):
    quickest: Timing
    usual: Timing
    slowest: Timing

    @classmethod
    def of(cls, wait: Spread, *jumps: int, stopped: int = 0, carries_on: bool = False) -> "Timetable":
        return cls(*(Timing(seconds, jumps, stopped, carries_on) for seconds in wait))

    @property
    def wait(self) -> Spread:
        return Spread(*(each.wait for each in self))

    @property
    def seconds(self) -> Spread:
        """Until the ship arrives."""
        return Spread(*(each.seconds for each in self))

    def after(self, wait: Spread) -> "Timetable":
        return Timetable(*(each._replace(wait=seconds) for each, seconds in zip(self, wait, strict=True)))

    def later_by(self, more: Spread) -> "Timetable":
        return self.after(Spread.total(self.wait, more))
