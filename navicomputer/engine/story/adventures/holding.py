"""Loading the tables whose entries may wait. One that waits is checked, and kept as it is until it is begun."""

from collections.abc import Iterator, Sequence
from typing import Any

from navicomputer.engine.model.adventure import BlockadeEntry, Mistake
from navicomputer.engine.model.played import WaitingEntry
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.story.adventures import places, timed
from navicomputer.engine.story.adventures.entries import Change, Loaded, Loader, at_entry, each_of, name_key
from navicomputer.engine.story.play_record import jobs_in_hand, record
from navicomputer.refusal import Refusal

KINDS = {"deadlines": "Deadline", "jobs": "Job", "ships": "Ship", "blockades": "Blockade"}
"""By their tables in an adventure."""
PLACES = ("at", "to", "origin", "offered_at", "system")


def known_names(world: World) -> set[str]:
    """The `name_key` of all that is prepared, or was."""
    state, played = world.state, world.state.played
    every_event = (*state.planned.events, *played.events)
    over: tuple[Any, ...] = (*every_event, *state.deadlines, *played.deadlines, *played.jobs, *played.starts)
    things = (*over, *state.rivals, *jobs_in_hand(state), *played.waiting.entries, *played.begun.entries)
    blockades = state.edits.blockades.plus(state.planned.blockades).plus(played.lifted)
    names = (*(each.name for each in things), *(each.label for each in every_event), *blockades.names)
    return set(map(name_key, names))


def put_in_play(loader: Loader, table: str, entries: Sequence[Any]) -> Iterator[Loaded]:
    if table == "ships":
        return timed.loading_ships(loader, entries)
    if table == "deadlines":
        return timed.loading_deadlines(loader, entries)
    load: Any = timed.load_job if table == "jobs" else places.load_blockade
    return each_of(table, entries, lambda entry: load(loader, entry), "name" if table == "jobs" else "")


def _tried(loader: Loader, table: str, entry: WaitingEntry) -> tuple[WaitingEntry, Loaded]:
    """Refuses one that could not be begun now. Its places are given as the chart names them."""
    trial = Loader(Play(loader.world), loader.calendar, loader.pictures)
    loaded = next(put_in_play(trial, table, [entry.but(waiting=False)]))
    if isinstance(entry, BlockadeEntry):
        return entry.but(**{key: loaded.name for key in places.SORTS if getattr(entry, key)}), loaded
    return entry.but(**{key: loader.system(name, key) for key, name in entry if key in PLACES and name}), loaded


def hold(loader: Loader, table: str, entry: WaitingEntry) -> Loaded:
    played, kind = loader.world.state.played, KINDS[table]
    is_played = played.begun.without(table, entry.name) != played.begun
    if not is_played:
        entry, loaded = _tried(loader, table, entry)
        is_played = loaded.change is not Change.NEW
    if is_played:
        return Loaded(kind, entry.name, "It is in play, or is over", True, Change.PLAYED)
    change = Change.NEW if played.waiting.without(table, entry.name) == played.waiting else Change.REPLACES
    record(loader.play, waiting=played.waiting.plus(table, entry))
    return Loaded(kind, entry.name, "It waits until it is begun", True, change)


def loading(loader: Loader, table: str, entries: Sequence[WaitingEntry]) -> Iterator[Loaded]:
    """Puts some in play, and keeps those that wait."""
    at_once, seen = [index for index, entry in enumerate(entries) if not entry.waiting], set[str]()
    try:
        for loaded in put_in_play(loader, table, [entries[index] for index in at_once]):
            record(loader.play, waiting=loader.world.state.played.waiting.without(table, loaded.name))
            yield loaded
    except Mistake as mistake:
        mistake.index = None if mistake.index is None else at_once[mistake.index]
        raise
    for index, entry in enumerate(entries):
        with at_entry(table, index):
            if entry.waiting and name_key(entry.name) in seen:
                raise Refusal(f"{entry.name} is listed twice.")
            if entry.waiting:
                seen.add(name_key(entry.name))
                yield hold(loader, table, entry)
