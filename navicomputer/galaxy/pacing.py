"""A search that can be paused and taken up again, by whoever next asks for it. What it finds never goes by its pauses.

Rules ask for a search's `result`, which runs it to its end. A window can't wait that long, so it asks through
`promptly` or `in_steps`, which break off the asking, and ask again once the search is over.

A limit on a search counts routes and never time, so that a plot replays to the same route.
"""

from collections import OrderedDict
from collections.abc import Callable, Generator, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial, wraps
from time import perf_counter
from typing import Any, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
P = ParamSpec("P")
Searching = Generator[None, None, T]
"""It pauses every millisecond or so."""

PROMPT_SECONDS = 0.015
"""How long `promptly` waits for searches."""


class Search(Generic[T]):
    def __init__(self, work: Searching[T]) -> None:
        self._work = work
        self.is_over = self._slow = False
        self._found: T
        self._error: Exception | None = None

    def run(self) -> Searching[None]:
        """To its end, whether that is a result or an error."""
        while not self.is_over:
            try:
                next(self._work)
            except StopIteration as stop:
                self._found, self.is_over = stop.value, True
            except Exception as error:
                self._error, self.is_over = error, True
            else:
                yield

    def steps(self) -> Searching[T]:
        yield from self.run()
        if self._error:
            raise self._error
        return self._found

    def result(self) -> T:
        asking, steps = _asking.get(), self.steps()
        if asking:
            asking.met.append(self)
        began = perf_counter()
        try:
            # One that has run out of time before gets no more, since every panel asks in turn.
            while not (asking and self._slow and not self.is_over):
                next(steps)
                self._slow |= bool(asking and perf_counter() - began > asking.seconds)
        except StopIteration as stop:
            found: T = stop.value
            return found
        finally:
            if asking:
                asking.seconds -= perf_counter() - began
        raise StillSearchingError(self)


class StillSearchingError(Exception):
    """Not a `Refusal`, so that no rule takes it for there being no route."""

    def __init__(self, search: Search[Any]) -> None:
        self.search = search


class KeptSearches:
    """The latest few, and any that is still held elsewhere."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._all: WeakValueDictionary[Hashable, Search[Any]] = WeakValueDictionary()
        self._latest: OrderedDict[Search[Any], None] = OrderedDict()

    def of(self, key: Hashable, begin: Callable[[], Searching[T]]) -> Search[T]:
        if (search := self._all.get(key)) is None:
            search = self._all[key] = Search(begin())
        self._latest[search] = None
        self._latest.move_to_end(search)
        if len(self._latest) > self._most:
            self._latest.popitem(last=False)
        return search


def kept(most: int) -> Callable[[Callable[P, Searching[T]]], Callable[P, Searching[T]]]:
    """As `lru_cache`, for a part of a search. Those who ask at once share the work."""

    def keep(work: Callable[P, Searching[T]]) -> Callable[P, Searching[T]]:
        searches = KeptSearches(most)

        @wraps(work)
        def shared(*args: P.args, **named: P.kwargs) -> Searching[T]:
            return searches.of((args, *named.items()), partial(work, *args, **named)).steps()

        return shared

    return keep


@dataclass
class _Asking:
    seconds: float
    met: list[Search[Any]] = field(default_factory=list)


_asking: ContextVar[_Asking | None] = ContextVar("asking", default=None)


def promptly(ask: Callable[[], T], met: list[Search[Any]]) -> T:
    """Raises `StillSearchingError` rather than wait long. Ask again with the same `met`, which keeps its searches."""
    earlier = len(met)
    token = _asking.set(_Asking(PROMPT_SECONDS, met))
    try:
        return ask()
    except StillSearchingError:
        if not earlier or met[earlier - 1] in met[earlier:]:
            raise
    finally:
        _asking.reset(token)
    # It searches a chart that it makes anew each time, so putting it off again would never end.
    return ask()


def in_steps(ask: Callable[[], T]) -> Searching[T]:
    """For what needs searches and changes nothing, since it may be begun more than once."""
    met: list[Search[Any]] = []
    while True:
        try:
            return promptly(ask, met)
        except StillSearchingError as unfinished:
            search = unfinished.search
        yield
        yield from search.run()
        yield
