"""Says in words how one world differs from another: the same lines make a mishap's preview and its log entry."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pydantic import BaseModel

from navicomputer.engine.model.fields import Editor
from navicomputer.engine.model.ship import Fault
from navicomputer.engine.model.terms import plain
from navicomputer.engine.model.world import World
from navicomputer.gametime import duration


class Topic(Enum):
    """Each is one entry in the log."""

    SHEET = auto()
    CLEARED = auto()
    SUFFERED = auto()
    CREW = auto()


class Change(NamedTuple):
    topic: Topic
    figures: str
    """For the GM."""
    told: str
    """As part of a line in the crew's log. Empty if it isn't worth one."""


def written(model: BaseModel, name: str) -> str:
    """One field's value, for people."""
    value = getattr(model, name)
    if value is None or value == "":
        return "none"
    if Editor.DURATION in type(model).model_fields[name].metadata:
        return duration(value, units=4)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return plain(value) if isinstance(value, int) else str(value)


def _changed_fields(before: BaseModel, after: BaseModel) -> Iterator[tuple[str, str]]:
    """Each as the GM reads it, and as the crew does."""
    for name, field in type(before).model_fields.items():
        if getattr(before, name) != (value := getattr(after, name)):
            title, now = field.title or name, written(after, name)
            told = "" if isinstance(value, bool) else f"{_lowered(title)} now {now}"
            yield f"{title}: {written(before, name)} → {now}", told


def field_changes(before: BaseModel, after: BaseModel) -> Iterator[str]:
    return (figures for figures, _ in _changed_fields(before, after))


def _lowered(words: str) -> str:
    return words[:1].lower() + words[1:]


def damage_named(fault: Fault) -> str:
    """As it reads after a colon: `hyperdrive`, `hull breach`."""
    return _lowered(fault.subject or fault.label)


def _suffered(fault: Fault, mishaps: Sequence[str]) -> Change:
    """Damage named after one of `mishaps` isn't named again."""
    if (fault.mishap or fault.label) in mishaps:
        return Change(Topic.SUFFERED, fault.effect and f"Effect: {fault.effect}", "")
    return Change(Topic.SUFFERED, fault.label + (f" ({fault.effect})" if fault.effect else ""), _lowered(fault.label))


def changes_to_ship(before: World, after: World, mishaps: Sequence[str] = ()) -> Iterator[Change]:
    """What the crew can see for themselves, but for credits."""
    old, new, ruleset = before.ship, after.ship, before.ruleset
    if old is new or old.id != new.id:
        return
    for figures, told in _changed_fields(before.sheet(ruleset.sheet), after.sheet(ruleset.sheet)):
        yield Change(Topic.SHEET, figures, told)
    fresh = [fault for fault in new.faults if fault not in old.faults]
    worsened = {damage_named(fault) for fault in fresh}
    for fault in old.faults:
        if fault not in new.faults:
            name = damage_named(fault)
            yield Change(Topic.CLEARED, f"Cleared: {name}", "" if name in worsened else name)
    yield from (change for fault in fresh if (change := _suffered(fault, mishaps)).figures)
    was = {member.id: member for member in old.crew}
    for member in new.crew:
        if member.id in was and member != was[member.id]:
            for figures, told in _changed_fields(was[member.id].read(ruleset.skills), member.read(ruleset.skills)):
                yield Change(Topic.CREW, f"{member.name}, {figures}", told and f"{member.name}'s {told}")


def is_harmed(before: World, after: World) -> bool:
    if before.ship.id != after.ship.id:
        return False
    was = {gauge.label: gauge.share_left for gauge in before.ruleset.gauges(before)}
    fell = any(gauge.share_left < was.get(gauge.label, 0) for gauge in after.ruleset.gauges(after))
    return fell or after.ship.faults_ever > before.ship.faults_ever


def ship_changes(before: World, after: World) -> list[str]:
    return [change.figures for change in changes_to_ship(before, after)]


def travel_changes(before: World, after: World) -> Iterator[str]:
    """For the GM alone."""
    old, new = before.ship, after.ship
    if old.voyage and not new.voyage:
        yield f"The ship leaves hyperspace: {new.place.name}"
    elif old.place != new.place:
        yield f"The ship is now at: {new.place.name}"
    if old.voyage and new.voyage and (delay := new.voyage.arrives - old.voyage.arrives):
        yield f"It arrives {duration(abs(delay))} {'later' if delay > 0 else 'sooner'}"
    if old.course and not new.course and new.place.point != old.course.route.destination.point:
        yield "The course is lost"
    elif old.voyage and not new.voyage and new.course:
        if met := after.blockades.met_by(new.course.route, after.chart):
            yield f"The rest of the course runs into the blockade of {' and '.join(met)}"
        else:
            grounded = after.ruleset.grounded(after)
            yield grounded or f"The course can be resumed, with {duration(new.course.seconds)} to go"
    until = new.busy_until
    if until and until not in (old.busy_until, new.voyage and new.voyage.arrives):
        yield f"It takes {duration(until - after.now)}"
