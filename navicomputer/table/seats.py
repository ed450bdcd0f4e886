"""Who is looking, and all that they can ask for."""

from dataclasses import dataclass

from navicomputer.engine.model.answers import Answer


@dataclass(frozen=True)
class Seat:
    member: int | None = None
    """The id of one of the crew. None is the screen that the whole table watches."""


WHOLE_TABLE = Seat()


@dataclass(frozen=True)
class Punch:
    """Starts the countdown of a jump that is armed."""


@dataclass(frozen=True)
class Pick:
    """Looks at a system, by its position in the known map."""

    position: int


@dataclass(frozen=True)
class Propose:
    """Asks to go to a system. Nothing changes until the GM takes the proposal."""

    position: int


@dataclass(frozen=True)
class Reply:
    request: str
    """The id of the prompt that it answers."""
    answer: Answer | None = None
    """None has the program roll."""


Intent = Punch | Pick | Propose | Reply
