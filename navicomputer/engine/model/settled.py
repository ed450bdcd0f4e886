"""What the GM has answered before the question comes."""

from enum import StrEnum

from pydantic import Field

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.ship import Values
from navicomputer.frozen import Frozen
from navicomputer.marks import GameTime


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WAVED_OFF = "waved off"


class Settled(Frozen):
    at: GameTime
    procedure: str
    came_as: str
    """A digest of the question as it would have been put. One that comes any other way is asked again."""
    left_as: str
    """The same, after the GM's changes."""
    course: GameTime | None = None
    """When the ship's course was plotted. The answer lapses with that course."""
    args: Values = Field(default_factory=dict)
    """With the GM's changes."""
    answers: dict[str, Answer] = Field(default_factory=dict)
    rerolls: int = 0
    verdict: Verdict | None = None
    """None for a plain roll or choice, and for a mishap that the GM has changed and has yet to judge."""
    played_out: bool = False
    put_off: int = 0
    """Seconds."""
