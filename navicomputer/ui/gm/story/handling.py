"""What the Story panel offers for each sort of thing: the fields that are edited in place, and the buttons."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.adventure import BlockadeEntry, DeadlineEntry, JobEntry, ShipEntry
from navicomputer.engine.model.chapters import Sort
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.dossiers import dossier_of
from navicomputer.engine.model.fields import Editor, Name, Paragraph, SystemName
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.rivals import Orders
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.procedure import Procedure
from navicomputer.engine.story import chapters, deadlines, events, job_board, jobs, rivals, territories, waiting, worlds
from navicomputer.engine.story.adventures.entries import name_key
from navicomputer.engine.story.prepared import BLOCKADES, Item
from navicomputer.frozen import Frozen
from navicomputer.galaxy.pages import LONGEST_TEXT, Page
from navicomputer.gametime import parse_duration
from navicomputer.refusal import checked
from navicomputer.ui.gm.map.brush import Brush
from navicomputer.ui.gm.map.dossier_commands import show_dossier
from navicomputer.ui.gm.map.editing import forms
from navicomputer.ui.gm.map.editing.territories import territory_form
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.story.event_editor import edit_event
from navicomputer.ui.gm.story.outline import Entry, Heading
from navicomputer.ui.gm.story.rivals import MishapForRival, give_orders, show_or_hide
from navicomputer.ui.widgets.form import ask

Values = dict[str, Any]
_MOST_LEADS = 5
_PREPARED_BY: dict[type, tuple[Procedure, *tuple[str, ...]]] = {
    DeadlineEntry: (waiting.prepare_deadline, "at", "after", "secret"),
    JobEntry: (waiting.prepare_job, "to", "after", "pay"),
    ShipEntry: (waiting.prepare_ship, "origin", "order", "to", "note"),
    BlockadeEntry: (waiting.prepare_blockade, "secret"),
}
"""For each kind of thing that waits, with the fields that are edited in place."""


@dataclass(frozen=True)
class Handling:
    actions: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """By their buttons' labels. A double click does the first, if that opens a form."""
    model: type[Frozen] = Frozen
    values: Values = field(default_factory=dict)
    """Of those of the model's fields that are edited in place."""
    save: Callable[[Values], Call] | None = None
    """It is given only the fields that have changed."""
    leads: str = ""
    """What begins or ends it, and what it begins or ends."""


class _EventText(Frozen):
    title: str = Field(default="", description="What you know it by. The crew sees its name.")
    name: Name
    line: Paragraph = Field(default="", description="The crew sees it.")
    note: Paragraph = Field(default="", description="The crew never sees it.")


class _Deadline(Deadline):
    at: SystemName = Field(default="", title="At")


class _Dossier(Frozen):
    description: Annotated[str, Editor.PARAGRAPH] = Field(default="", max_length=LONGEST_TEXT, title="Known")
    secrets: Annotated[str, Editor.PARAGRAPH] = Field(default="", max_length=LONGEST_TEXT)


def handling(view: MapView, entry: Entry) -> Handling:
    if isinstance(entry, Heading):
        return _chapter(view, entry.name) if entry.is_chapter else Handling()
    found = (_waiting if entry.waiting and entry.sort is not Sort.EVENT else _BY_SORT[entry.sort])(view, entry)
    return replace(found, leads=_leads(view.bridge.world, entry))


def _leads(world: World, item: Item) -> str:
    def by(lead: waiting.Lead) -> str:
        return f" ({lead.by})" if lead.by else ""

    is_event = item.sort is Sort.EVENT
    names = {name_key(name) for name in (item.name, item.thing.name if is_event else str(item.key[1]))}
    every, lines = world.following(waiting.leads, (world.state.planned.events,), lambda: waiting.leads(world)), []
    for lead in every if item.sort not in (Sort.SYSTEM, Sort.LANE, Sort.TERRITORY) else ():
        if name_key(lead.name) in names:
            lines.append(f"{'Begun' if lead.begins else 'Ended'} by {lead.event.label}{by(lead)}")
        if is_event and lead.event.id == item.thing.id:
            lines.append(f"{'Begins' if lead.begins else 'Ends'} {lead.name}{by(lead)}")
    if len(lines) > _MOST_LEADS:
        lines[_MOST_LEADS - 1 :] = [f"And {len(lines) - _MOST_LEADS + 1:,} more"]
    return "\n".join(lines)


def _beginning_and_ending(view: MapView, item: Item) -> dict[str, Callable[[], object]]:
    """These go by name, so a button says when it would reach more than one thing."""
    world, actions = view.bridge.world, dict[str, Callable[[], object]]()
    name, waits = str(item.key[1]) if item.sort in BLOCKADES else item.name, waiting.what_waits(world)
    offered = {"Begin": (waiting.begin, waits)} if item.waiting else {}
    for verb, (procedure, among) in (offered | {"End": (waiting.end, waits + waiting.in_play(world))}).items():
        reached = sum(each.name.casefold() == name.casefold() for each in among)
        actions[f"{verb} all {reached}" if reached > 1 else verb] = _doing(view, procedure(name=name))
    return {} if item.over else actions


def _waiting(view: MapView, item: Item) -> Handling:
    remove = _doing(view, waiting.remove_waiting(name=item.thing.name))
    actions = _beginning_and_ending(view, item) | {"Remove": remove}
    prepare, *shown = _PREPARED_BY[type(item.thing)]
    given = {key: value for key, value in item.thing if key in prepare.args.model_fields and value is not None}
    if getattr(item.thing, "date", None):
        # The forms take only a time that counts from when it is begun.
        return Handling(actions)
    if "after" in given:
        given["after"] = parse_duration(given["after"], view.bridge.world.state.calendar.spans)
    values = _fields(checked(prepare.args, given), *shown)
    return Handling(actions, prepare.args, values, lambda new: prepare(**given | new))


def _doing(view: MapView, call: Call) -> Callable[[], None]:
    return partial(view.bridge.do, call)


def _fields(thing: Frozen, *names: str) -> Values:
    values = thing.model_dump(mode="json")
    return {name: values[name] for name in names}


def _chapter(view: MapView, name: str) -> Handling:
    actions = {
        "Earlier": _doing(view, chapters.move_chapter(name=name, by=-1)),
        "Later": _doing(view, chapters.move_chapter(name=name, by=1)),
        "Remove the heading": _doing(view, chapters.remove_chapter(name=name)),
    }
    return Handling(actions, chapters.Named, {"name": name}, lambda new: chapters.rename_chapter(was=name, **new))


def _event(view: MapView, item: Item) -> Handling:
    event = item.thing
    actions: dict[str, Callable[[], object]] = {
        "Edit…": partial(edit_event, view.bridge, view, event),
        **({} if item.waiting else {"Happen now": _doing(view, events.happen_now(id=event.id))}),
        **_beginning_and_ending(view, item),
        "Remove": _doing(view, events.remove_event(id=event.id)),
    }

    def save(new: Values) -> Call:
        # It may have happened while the GM was typing.
        now = events.event_with(view.bridge.world, event.id) or event
        return events.save_event(event=checked(PlannedEvent, dict(now) | new))

    return Handling(
        actions, _EventText, _fields(event, *(("title",) if event.title else ()), "name", "line", "note"), save
    )


def _deadline(view: MapView, item: Item) -> Handling:
    deadline = item.thing
    return Handling(
        _trip(view, item)
        | _beginning_and_ending(view, item)
        | {"Remove": _doing(view, deadlines.remove_deadline(id=deadline.id))},
        _Deadline,
        _fields(deadline, "name", "at", "due", "secret"),
        lambda new: chapters.change_deadline(deadline=checked(Deadline, dict(deadline) | new)),
    )


def _trip(view: MapView, item: Item) -> dict[str, Callable[[], object]]:
    return {"Plan the trip": partial(view.bridge.head_for, item.at)} if item.at else {}


def _job(view: MapView, item: Item) -> Handling:
    bridge, job = view.bridge, item.thing

    def end() -> None:
        world = bridge.world
        values = {"name": job.name, "pay": job.pay if world.for_crew.ship.place.id == job.destination else 0}

        def confirm(args: jobs.Ending) -> None:
            bridge.do(jobs.end_job(**dict(args)))

        ask(view, "End a job", jobs.Ending, lambda: world.chart, confirm, values, {"name": {job.name: job.name}})

    def save(new: Values) -> Call:
        return job_board.change_job(**dict(job_board.terms_of(bridge.world, job)) | new)

    if item.over:
        return Handling()
    on_offer = job in bridge.world.state.offers
    ending = {"Withdraw": _doing(view, jobs.end_job(name=job.name))} if on_offer else {"End it…": end}
    actions = _trip(view, item) | ending if on_offer else ending | _trip(view, item)
    terms = _fields(job_board.terms_of(bridge.world, job), "pay", "left", "passengers")
    return Handling(actions, job_board.Terms, terms, save)


def _ship(view: MapView, item: Item) -> Handling:
    bridge, ship = view.bridge, item.thing
    actions: dict[str, Callable[[], object]] = {
        "Orders…": partial(give_orders, bridge, view, ship),
        "Reveal" if item.secret else "Hide": partial(show_or_hide, bridge, ship),
        "Mishap…": partial(MishapForRival, bridge, view, ship),
        "Remove": _doing(view, rivals.remove_rival(name=ship.name)),
    }

    def save(new: Values) -> Call:
        return rivals.order_rival(
            name=ship.name, orders=checked(Orders, dict(rivals.orders_now(bridge.world, ship)) | new)
        )

    return Handling(actions, Orders, _fields(ship.orders, "name", "hull", "note"), save)


def _blockade(view: MapView, item: Item) -> Handling:
    target = {"sort": BLOCKADES[item.sort], "name": item.key[1]}
    known, lift = _doing(view, edit_chart.blockade(**target)), _doing(view, edit_chart.lift_blockade(**target))
    if item.over:
        return Handling({"Set it again": known, "Set it in secret": _doing(view, edit_chart.secret_blockade(**target))})
    return Handling({"Make it known": known, "Lift": lift} if item.secret else {"Lift": lift})


def _territory(view: MapView, item: Item) -> Handling:
    territory = item.thing
    actions: dict[str, Callable[[], object]] = {
        "Edit…": partial(territory_form, view, view, territory),
        "Paint": lambda: view.paint_with(Brush(territory.name, not view.atlas.gridded)),
        "Delete": _doing(view, territories.delete_territory(name=territory.name)),
    }
    kept = _fields(territory, "name", "colour", "secret")
    kept |= {"was": territory.name, "systems": [key for key in territory.systems if key in view.atlas.chart.systems]}
    return Handling(
        actions,
        type(territory),
        _fields(territory, "name", "secret"),
        lambda new: territories.write_territory(**kept | new),
    )


def _hiding(view: MapView, item: Item) -> dict[str, Callable[[], object]]:
    label, procedure = ("Reveal", edit_chart.reveal) if item.secret else ("Hide", edit_chart.hide)
    return {label: _doing(view, procedure(sort=item.sort.value, name=item.key[1]))}


def _system(view: MapView, item: Item) -> Handling:
    dossier = dossier_of(view.bridge.world.state, item.thing)
    return Handling(
        {"Its page…": partial(show_dossier, view, item.thing), **_hiding(view, item), **_trip(view, item)},
        _Dossier,
        {"description": dossier.description, "secrets": dossier.secrets},
        lambda new: worlds.write_dossier(system=item.at, page=checked(Page, new)),
    )


def _lane(view: MapView, item: Item) -> Handling:
    return Handling({"Edit…": partial(forms.edit_lane, view, item.thing), **_hiding(view, item)})


_BY_SORT: dict[Sort, Callable[[MapView, Item], Handling]] = {
    Sort.EVENT: _event,
    Sort.DEADLINE: _deadline,
    Sort.JOB: _job,
    Sort.SHIP: _ship,
    **dict.fromkeys(BLOCKADES, _blockade),
    Sort.TERRITORY: _territory,
    Sort.SYSTEM: _system,
    Sort.LANE: _lane,
}
