"""The state of a kind of system, where a ship may have several."""

from navicomputer.engine.crew.view import PlayerView
from navicomputer.engine.model.status import Condition, Part


def condition_of(view: PlayerView, part: Part) -> Condition:
    """That of the best system of the kind, since one that works is enough."""
    conditions = (system.condition for system in view.ship.systems if system.part is part)
    return min(conditions, key=lambda condition: condition.severity, default=Condition.OK)


def is_out(view: PlayerView, part: Part) -> bool:
    fitted = [system for system in view.ship.systems if system.part is part]
    return bool(fitted) and all(system.is_out for system in fitted)
