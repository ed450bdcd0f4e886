"""Which of the campaign's timed things each entry stands for, and whether the file has changed its time."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from navicomputer.engine.model.adventure import Timed
from navicomputer.engine.story.adventures.entries import Loader, at_entry

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Known(Generic[T]):
    thing: T
    identity: Hashable
    key: str
    """In `Played.counted_from`."""
    time: int | None
    """As it was prepared."""
    over: bool = False
    next_time: int | None = None
    """Where that is not `time`, since it has repeated."""
    content: Hashable = None
    """It tells apart those of one identity and time."""


class Wanted(NamedTuple):
    identity: Hashable
    timed: Timed
    content: Hashable = None


@dataclass(frozen=True)
class Timing(Generic[T]):
    old: Known[T] | None
    time: int | None
    """None where it keeps the time that it has, or has none."""
    counted_from: int


def timings(
    loader: Loader, table: str, entries: Sequence[Wanted], known: Iterable[Known[T]], key: str = ""
) -> list[Timing[T]]:
    """One for each entry. `key` is where in an entry its time is written."""
    namesakes, places = defaultdict[Hashable, list[Known[T]]](list), defaultdict[Hashable, list[int]](list)
    for each in known:
        namesakes[each.identity].append(each)
    for index, entry in enumerate(entries):
        places[entry.identity].append(index)
    found: dict[int, Timing[T]] = {}
    for identity, indexes in places.items():
        found |= _paired(loader, table, key, {index: entries[index] for index in indexes}, namesakes[identity])
    return [found[index] for index in range(len(entries))]


def _paired(
    loader: Loader, table: str, key: str, entries: dict[int, Wanted], known: list[Known[T]]
) -> dict[int, Timing[T]]:
    """First by their times, as the file that brought them counts and as each kind of export does; then in order."""
    now, began = loader.world.now, loader.world.state.played.began
    found: dict[int, Timing[T]] = {}
    groups = defaultdict[int, list[Known[T]]](list)
    for each in known:
        groups[loader.counted_from(each.key)].append(each)
    taken: set[Known[T]] = set()
    passes = [(origin, group, False) for origin, group in groups.items()] + [(began, known, False), (now, known, True)]
    for by_content, (origin, candidates, from_now) in product((True, False), passes) if known else ():
        waiting = defaultdict[Hashable, deque[Known[T]]](deque)
        for each in (each for each in candidates if each not in taken):
            time = max(now, each.next_time or each.time) if from_now and each.time is not None else each.time
            waiting[time, by_content and each.content].append(each)
        for index in (index for index in entries if index not in found):
            with at_entry(table, index, key):
                same = waiting[loader.time(entries[index].timed, origin), by_content and entries[index].content]
            if same:
                taken.add(old := same.popleft())
                found[index] = Timing(old, None, origin)
    indexes, left = [index for index in entries if index not in found], [each for each in known if each not in taken]
    # With fewer in the file than in the campaign, nothing says which were meant, so the file's are added.
    olds = iter(left if len(indexes) >= len(left) else ())
    for index in indexes:
        with at_entry(table, index, key):
            found[index] = _changed(loader, entries[index].timed, next(olds, None))
    return found


def _changed(loader: Loader, entry: Timed, old: Known[T] | None) -> Timing[T]:
    now = loader.world.now
    if old:
        origin = loader.counted_from(old.key)
        time = loader.time(entry, origin)
        if old.over or time is None or (time < now and entry.date is not None):
            return Timing(old, None, origin)
        if time > now:
            return Timing(old, time, origin)
    return Timing(old, loader.time_to_come(entry), now)
