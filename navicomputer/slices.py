"""Long work is a generator that pauses every few milliseconds. The windows run it between frames."""

from collections.abc import Callable, Collection, Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Item = TypeVar("Item")
ITEMS_PER_SLICE = 100


class Progress(NamedTuple):
    doing: str
    share: float
    """Of that stage, from 0 to 1."""


Sliced = Generator[None, None, T]
Work = Generator[Progress, None, T]
"""Sliced work that tells how far it has got."""


def each(doing: str, items: Collection[Item], work: Callable[[Item], T]) -> Work[list[T]]:
    """Like `map`, with pauses."""
    results = []
    for done, item in enumerate(items):
        if not done % ITEMS_PER_SLICE:
            yield Progress(doing, done / len(items))
        results.append(work(item))
    return results


def on_a_thread(work: Callable[[], T]) -> Sliced[T]:
    """For one long call into a library, which can't be sliced and leaves Python free meanwhile."""
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    result = pool.submit(work)
    pool.shutdown(wait=False)
    while not wait([result], timeout=0.002).done:
        yield
    return result.result()


def finished(work: Generator[object, None, T]) -> T:
    """Runs it to its end without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
