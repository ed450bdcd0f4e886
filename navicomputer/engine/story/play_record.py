"""Keeping the record of what has been played, by comparing the state before and after each procedure."""

from collections.abc import Collection, Iterable
from itertools import compress
from operator import is_not
from typing import Any

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.deadlines import MOST_DEADLINES
from navicomputer.engine.model.planned import MOST_EVENTS
from navicomputer.engine.model.played import Start
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.galaxy.selection import ChartSelection

Changes = dict[str, Any]


def record(play: Play, **changes: Any) -> None:
    played = play.world.state.played
    if any(getattr(played, name) != value for name, value in changes.items()):
        play.set(played=played.but(**changes))


def jobs_in_hand(state: GameState) -> list[Job]:
    return [*(job for ship in state.fleet for job in ship.jobs), *state.offers]


def has_story(state: GameState) -> bool:
    if state.played.waiting.entries or state.played.begun.entries:
        return True
    return bool(state.planned.events or state.deadlines or state.rivals or state.played.jobs or jobs_in_hand(state))


def keep_record(before: World, play: Play) -> None:
    old, new = before.state, play.world.state
    changes = _chart(old, play.world) | _ships(old, new) | _events(old, new) | _deadlines(old, new) | _jobs(old, new)
    if has_story(new) and not has_story(old):
        changes["began"] = old.now
    record(play, **changes)


def _revealed(known: Iterable[str], were_secret: Iterable[str], public: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys((*known, *were_secret)) if name in public)


def _chart(old: GameState, world: World) -> Changes:
    new, changes = world.state, Changes()
    played = new.played
    if old.edits.hidden != new.edits.hidden:
        hidden, lanes = old.edits.hidden, {lane.name for lane in whole_chart(world).lanes}
        changes["revealed"] = ChartSelection(
            systems=_revealed(played.revealed.systems, hidden.systems, world.chart.systems),
            lanes=_revealed(played.revealed.lanes, hidden.lanes, lanes - set(new.edits.hidden.lanes)),
        )
    if old.territories != new.territories:
        secret, public = (
            [each.name for each in old.territories if each.secret],
            [each.name for each in new.territories if not each.secret],
        )
        changes["revealed_territories"] = _revealed(played.revealed_territories, secret, public)
    if (old.edits.blockades, old.planned.blockades) != (new.edits.blockades, new.planned.blockades):
        were, are = (state.edits.blockades.plus(state.planned.blockades) for state in (old, new))
        changes["once_secret"] = played.once_secret.plus(old.planned.blockades).minus(new.planned.blockades)
        changes["lifted"] = played.lifted.plus(were).minus(are)
    return changes


def _ships(old: GameState, new: GameState) -> Changes:
    """A ship's start follows its orders until the time comes for it to set off."""
    if old.rivals == new.rivals:
        return {}
    now, were, are = new.now, {each.name: each for each in old.rivals}, {each.name: each for each in new.rivals}
    added = are.keys() - were.keys() if len(are) > len(were) else set()
    starts = {each.name: each for each in new.played.starts if each.departs < now and each.name not in added}
    for name, rival in are.items():
        starts.setdefault(name, Start(name=name, orders=rival.orders, departs=rival.departs))
    secret = (name for name, each in were.items() if each.orders.secret)
    public = {name for name, each in are.items() if not each.orders.secret}
    return {
        "starts": tuple(starts[name] for name in sorted(starts)),
        "revealed_ships": _revealed(new.played.revealed_ships, secret, public),
    }


def _events(old: GameState, new: GameState) -> Changes:
    were, now = old.planned.events, new.planned.events
    if were == now:
        return {}
    if len(were) == len(now):
        # Usually just one has changed, in its place.
        differ = list(map(is_not, were, now))
        were, now = tuple(compress(were, differ)), tuple(compress(now, differ))
    are, first_dates, removed = {each.id: each for each in now}, dict(new.played.first_dates), []
    for was in were:
        date, event = was.when.date, are.get(was.id)
        if event is None and (was.done or was.id in first_dates):
            removed.append(was.but(done=True))
        elif event and was.every and date is not None and date <= old.now and event.when != was.when:
            first_dates.setdefault(was.id, date)
    return {"events": (*new.played.events, *removed)[-MOST_EVENTS:], "first_dates": first_dates}


def _deadlines(old: GameState, new: GameState) -> Changes:
    if len(new.deadlines) >= len(old.deadlines):
        return {}
    removed = [each for each in old.deadlines if each not in new.deadlines and not each.is_open(old.now)]
    return {"deadlines": (*new.played.deadlines, *removed)[-MOST_DEADLINES:]}


def _jobs(old: GameState, new: GameState) -> Changes:
    held = {job.name for job in jobs_in_hand(new)}
    ended = {job.name: job for job in (*new.played.jobs, *jobs_in_hand(old)) if job.name not in held}
    return {"jobs": tuple(ended.values())}
