"""Logs what a procedure did to the ship: in figures for the GM, and in a few short lines for the crew."""

from collections.abc import Iterator, Sequence

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.status import Gauge
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.changes import Topic, changes_to_ship
from navicomputer.engine.procedures.play import Play

SHORT_LINE = 64
"""Letters, which is about one line of the cockpit's log."""


def log_changes(before: World, play: Play) -> None:
    mishaps = [str(event.detail["mishap"]) for event in play.events if "mishap" in event.detail]
    changes = [each for each in changes_to_ship(before, play.world, mishaps) if each.figures not in play.unlisted]
    for topic in Topic:
        if listed := [each for each in changes if each.topic is topic]:
            told = list(_gauge_moves(before, play.world)) if topic is Topic.SHEET else []
            line = in_one_line(told or [each.told for each in listed])
            if topic is Topic.CLEARED and line:
                line = f"Fixed: {line}"
            play.log(Kind.SHIP, "; ".join(each.figures for each in listed), line[:1].upper() + line[1:] or None)


def in_one_line(parts: Sequence[str]) -> str:
    """Each once, and as many as fit."""
    parts = list(dict.fromkeys(filter(None, parts)))
    for count in range(len(parts), 0, -1):
        line = ", ".join(parts[:count]) + (f", and {len(parts) - count} more" if count < len(parts) else "")
        if len(line) <= SHORT_LINE or count == 1:
            return line
    return ""


def _gauge_moves(before: World, after: World) -> Iterator[str]:
    was = {gauge.label: gauge.value for gauge in before.ruleset.gauges(before)}
    for gauge in after.ruleset.gauges(after):
        if gauge.value != was.get(gauge.label, gauge.value):
            yield _move(gauge, was[gauge.label])


def _move(gauge: Gauge, was: int) -> str:
    how = (
        "gone"
        if gauge.share_left == 0 == gauge.value
        else f"{'up' if gauge.value > was else 'down'} to {gauge.value:,}"
    )
    return f"{gauge.label.lower()} {how}"
