"""The event log. An entry is secret unless it has words for the crew."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import Field, PositiveInt

from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.terms import Tally
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal

_AS_TYPED = str.maketrans("−–—‘’“”", "---''\"\"")

PRIVATE = "private"
"""The key of an entry's `detail` that holds `PrivateWords`."""


class PrivateWords(Frozen):
    """What has passed between the GM and some of the crew alone."""

    text: str
    names: tuple[str, ...]
    ids: tuple[int, ...] = ()
    """Of those who were aboard the entry's ship, so that the words outlast a change of name."""
    caller: str = ""
    from_player: bool = False


class LogEdits(Frozen):
    told: dict[PositiveInt, str] = Field(default_factory=dict)
    """By an entry's number, what the crew's log says instead. Empty hides it from them."""
    evenings: tuple[PositiveInt, ...] = ()
    """The number of the first entry of each, in order."""

    def evening(self, number: int, log_length: int) -> range:
        """The numbers of its entries. Evenings are counted from 1."""
        if not self.evenings:
            raise Refusal("No evening has been marked in this campaign's log.")
        if not 1 <= number <= len(self.evenings):
            raise Refusal(f"There is no evening {number}. The last is evening {len(self.evenings)}.")
        return range(self.evenings[number - 1], (*self.evenings, log_length + 1)[number])


class Kind(StrEnum):
    TRAVEL = "travel"
    ROLL = "roll"
    MISHAP = "mishap"
    EVENT = "event"
    SHIP = "ship"
    DATA = "data"
    COMMS = "comms"
    NOTE = "note"


class Event(Frozen):
    time: int
    kind: Kind
    text: str
    """For the GM."""
    public: str | None = None
    """What the crew's log says of it, if anything."""
    tallies: tuple[Tally, ...] = ()
    detail: Values = Field(default_factory=dict)
    """Figures for programs, such as a mishap's roll. Secret."""
    ship: int = 0
    """The id of the ship that was being flown."""

    def as_told(self) -> "Event":
        """The entry as the crew's log has it."""
        return Event(time=self.time, kind=self.kind, text=self.public or "", public=self.public)


def searchable(text: str) -> str:
    """Without case or accents, and with the signs that a keyboard has."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_AS_TYPED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@dataclass(frozen=True)
class LogFilter:
    words: str = ""
    """Each must be somewhere in the entry, if only as part of a word."""
    kind: Kind | None = None
    secret: bool | None = None
    """True keeps what the crew has no line of; False keeps what it has."""
    having: str | None = None
    """A key that the entry's `detail` must have."""
    ship: int | None = None
    numbers: range | None = None
    told: Mapping[int, str] = field(default_factory=dict)
    """The GM's rewordings, which the campaign fills in. Entries are judged and given as reworded."""
