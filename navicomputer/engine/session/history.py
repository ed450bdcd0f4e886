"""What a campaign needs from the file that keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from navicomputer.engine.model.log import Event, LogFilter
from navicomputer.engine.session.packing import Packed
from navicomputer.galaxy.chart import Chart

UNDO_STEPS = 200


@dataclass(frozen=True)
class Step:
    """A named action and the state after it."""

    number: int
    name: str
    chart: str
    state: Packed
    """As JSON: an undo reads one, so opening a campaign needn't read them all."""
    log_length: int
    merges_with: str | None = None


class Archive(Protocol):
    def history(self) -> tuple[list[Step], int]:
        """The steps kept, oldest first, and the number of the current one."""

    def record(self, step: Step, events: Sequence[Event], chart: Chart) -> None:
        """Makes the step current and the last, with those events ending its log. Older steps than undo reaches go."""

    def seconds_since_saving(self) -> float: ...

    def move_to(self, number: int) -> None: ...

    def chart(self, chart_id: str) -> Chart: ...

    def add_picture(self, image: bytes) -> str:
        """Gives the id of that image file. It is saved with the first action that puts the id in the state."""

    def picture(self, picture: str) -> bytes | None:
        """None if it has been lost."""

    def events(self, last: int, wanted: LogFilter, most: int | None = None) -> list[tuple[int, Event]]:
        """Numbered from 1. Newest first, starting from number `last`."""
