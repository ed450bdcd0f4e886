"""The GM's secrets, a kind to a file. Every file here is found, and is applied at the table with the secrets alone.

A file defines any of:

- `in_the_world(world)`, which returns the world to start from;
- `before_the_plot(table)`, which acts through `table.pace`;
- `in_flight(table, frame)`, called in hyperspace on frames 1, 2, 3, 7, 9 and 12, at which both tables hold the clock.

None may name a ruleset, or do what the crew is meant to see.
"""

import pkgutil
from importlib import import_module


def hooks(name):
    modules = (import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    return [getattr(module, name) for module in modules if hasattr(module, name)]
