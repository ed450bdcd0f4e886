"""Who is looking, and all that they can ask for."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Seat:
    name: str | None = None
    """Of one of the crew, who keeps it from ship to ship. None is the screen that the whole table watches."""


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
    name: str = ""
    """The system's, in case the map has changed since it was picked."""
    route: str = ""
    options: dict[str, bool | int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class ProposeRepair:
    label: str


@dataclass(frozen=True)
class Reply:
    request: str
    """The id of the roll that it answers."""
    entered: tuple[int, ...] | None = None
    """Each numbered die's face, or a count of each symbol. None has the program roll."""


@dataclass(frozen=True)
class Vote:
    request: str
    choice: int


@dataclass(frozen=True)
class Buy:
    """Spends symbols. It lists all that is wanted, so a second tap buys no more."""

    request: str
    picked: tuple[str, ...]


@dataclass(frozen=True)
class PutThrough:
    """Puts on the screen a call that the comms has had first."""


@dataclass(frozen=True)
class Reveal:
    letter: int
    """Its position among the seat's own."""


@dataclass(frozen=True)
class Write:
    """To the GM alone."""

    text: str


Intent = Punch | Pick | Propose | ProposeRepair | Reply | Vote | Buy | PutThrough | Reveal | Write
