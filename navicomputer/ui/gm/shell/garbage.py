"""Keeps Python's garbage collector from stalling the window.

A full collection reads every object that the program holds, which takes longer the larger the campaign is. So what has
lasted is set aside. It is still freed as soon as nothing refers to it, unless it is in a cycle: that leaves about 5 MB
of each campaign that has been closed, where collecting it would add 100 to 500 ms to opening the next.
On a large campaign, a collection paused the window for 50 to 77 ms without this, and for under 1 ms with it.
"""

import gc

_MANY = 10_000
"""Objects that take a few milliseconds to look through."""


def keep_pauses_short() -> None:
    """Call once the program has started."""
    gc.freeze()
    gc.callbacks.append(_set_aside_survivors)
    # Full collections come sooner, so that each has little to read.
    gc.set_threshold(700, 10, 1)
    gc.enable()


def _set_aside_survivors(phase: str, collection: dict[str, int]) -> None:
    # Python 3.14's incremental collector never reports generation 2, and it too can pause for 60 ms.
    if phase == "stop" and collection["generation"] > 0 and len(gc.get_objects()) > _MANY:
        gc.freeze()
