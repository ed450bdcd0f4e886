"""What the loaders of all an adventure's tables share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeVar

from navicomputer.dates.calendar import Calendar
from navicomputer.dates.reading import read_date
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.adventure import Mistake, Timed
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.squares import Square, square_named
from navicomputer.gametime import parse_duration
from navicomputer.refusal import Refusal

E = TypeVar("E")


class Change(StrEnum):
    NEW = "New"
    REPLACES = "Replaces"
    PLAYED = "Stays as played"


def replacing(something: object) -> Change:
    return Change.REPLACES if something else Change.NEW


class Loaded(NamedTuple):
    """A line of the preview."""

    kind: str
    name: str
    detail: str = ""
    secret: bool = False
    change: Change = Change.NEW


@contextmanager
def at_key(key: str) -> Iterator[None]:
    try:
        yield
    except Mistake:
        raise
    except Refusal as refusal:
        raise Mistake(str(refusal), key=key) from refusal


@contextmanager
def at_entry(table: str, index: int | None = None, key: str = "") -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Mistake(str(refusal), table, index, key or getattr(refusal, "key", "")) from refusal


def each_of(table: str, entries: Sequence[E], load: Callable[[E], Loaded], once_by: str = "") -> Iterator[Loaded]:
    """`once_by` is the key that tells the entries apart, where no two may be the same thing."""
    seen: set[str] = set()
    for index, entry in enumerate(entries):
        with at_entry(table, index):
            loaded = load(entry)
            if once_by and loaded.name in seen:
                raise Mistake(f"{loaded.name} is listed twice.", key=once_by)
        seen.add(loaded.name)
        yield loaded


def name_key(name: str) -> str:
    """A name in another script folds to nothing."""
    return fold(name) or name


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def squares_named(texts: Sequence[str], key: str) -> tuple[Square, ...]:
    if wrong := [text for text in texts if not square_named(text)]:
        raise Mistake(f"{wrong[0]!r} is no square. They run from A-1 to Z-26.", key=key)
    return tuple(filter(None, map(square_named, texts)))


@dataclass(frozen=True)
class Loader:
    play: Play
    calendar: Calendar
    """The one that the adventure's dates are written in."""
    pictures: Mapping[str, str]
    origins: dict[str, int] = field(default_factory=dict)
    """What this import adds to `Played.counted_from`."""

    @property
    def world(self) -> World:
        return self.play.world

    def system(self, name: str, key: str) -> str:
        with at_key(key):
            return whole_chart(self.world).find(name.strip()).id

    def length(self, text: str, key: str) -> int:
        with at_key(key):
            return parse_duration(text, self.calendar.spans)

    def counted_from(self, key: str) -> int:
        played = self.world.state.played
        return played.counted_from.get(key, played.began)

    def time(self, entry: Timed, origin: int) -> int | None:
        """As it reads at that moment. None for an entry that gives no time."""
        if entry.date is not None:
            with at_key("date"):
                return read_date(entry.date, self.calendar, origin)
        return None if entry.after is None else origin + self.length(entry.after, "after")

    def time_to_come(self, entry: Timed) -> int | None:
        now, moment = self.world.now, self.calendar.moment
        if (time := self.time(entry, now)) is not None and time < now:
            raise Mistake(f"{moment(time)} has passed. It is now {moment(now)}.", key="date")
        return time
