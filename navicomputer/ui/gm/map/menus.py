"""The map's commands, and the menu for what is under the pointer."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from navicomputer.engine.actions import edit_chart, gm
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import NO_PLAN
from navicomputer.engine.navigation.passing import named_areas
from navicomputer.engine.procedures.procedure import Procedure
from navicomputer.engine.story.charting import why_no_charts
from navicomputer.galaxy.places import Lane, Place, System
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import Avoidable, Sort
from navicomputer.galaxy.squares import square_at
from navicomputer.galaxy.territories import holders
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.map.brush import Brush
from navicomputer.ui.gm.map.dossier_commands import show_dossier
from navicomputer.ui.gm.map.drawing.camera import Point
from navicomputer.ui.gm.map.drawing.canvas import ZOOM_STEP
from navicomputer.ui.gm.map.editing import crews_map, forms
from navicomputer.ui.gm.map.event_items import event_items
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.widgets.controls import unmarked

Item = tuple[str, Callable[[], object]] | None
"""None is a separator."""


def commands(view: MapView) -> list[Command]:
    def unless(possible: Callable[[], object], reason: str) -> Callable[[], str | None]:
        return lambda: None if possible() else reason

    grid = unless(lambda: view.atlas.gridded, "A star field has no lanes.")
    lanes = unless(lambda: view.atlas.chart.lanes, "The chart has no lanes.")
    hidden = unless(lambda: view.shown.hidden.names, "Nothing is hidden.")
    blockaded = unless(lambda: view.shown.blockades.names, "Nothing is blockaded.")
    overlaid = unless(lambda: view.reach.limit is not None, "It isn't shown.")
    return [
        Command(Menu.ZOOM, "Go to the map", view.setFocus, "Ctrl+Shift+M"),
        Command(Menu.ZOOM, "Zoom in", lambda: view.zoom(ZOOM_STEP), "Ctrl++"),
        Command(Menu.ZOOM, "Zoom out", lambda: view.zoom(1 / ZOOM_STEP), "Ctrl+-"),
        Command(Menu.ZOOM, "Fit the route", view.fit_route, "Ctrl+Shift+R"),
        Command(Menu.ZOOM, "Find the ship", view.find_ship, "Ctrl+Shift+C"),
        Command(Menu.ZOOM, "Show the whole chart", view.fit_chart, "Ctrl+0"),
        Command(Menu.MAP, "Find a system on the map…", partial(forms.find_system, view), "Ctrl+Shift+F"),
        Command(Menu.MAP, "How far can the ship get…", partial(forms.how_far, view), "Ctrl+Shift+D"),
        Command(Menu.MAP, "Hide how far it can get", lambda: view.show_reach(None), objection=overlaid),
        Command(Menu.CHART, "Add a system…", partial(forms.add_system, view), "Ctrl+Shift+A"),
        Command(Menu.CHART, "Edit or move a system…", partial(forms.choose_system_to_edit, view), "Ctrl+Shift+E"),
        Command(Menu.CHART, "Add a lane…", partial(forms.add_lane, view), "Ctrl+Shift+L", objection=grid),
        Command(Menu.CHART, "Edit a lane…", partial(forms.choose_lane_to_edit, view), objection=lanes),
        Command(Menu.CHART, "Delete a system or lane…", partial(forms.delete, view)),
        Command(Menu.SECRETS, "Hide a system or lane…", partial(forms.hide, view), "Ctrl+Shift+H"),
        Command(Menu.SECRETS, "Reveal…", partial(forms.reveal, view), objection=hidden),
        Command(Menu.SECRETS, "Set a blockade…", partial(forms.blockade, view), "Ctrl+Shift+B"),
        Command(Menu.SECRETS, "Lift a blockade…", partial(forms.lift_blockade, view), objection=blockaded),
        Command(Menu.TERRITORIES, "Territories and regions…", partial(_show_territories, view)),
        Command(Menu.TERRITORIES, "The crew's map…", partial(crews_map.choose_what_it_shows, view)),
        Command(
            Menu.TERRITORIES,
            "Buy a chart…",
            partial(crews_map.buy_chart, view),
            objection=lambda: why_no_charts(view.bridge.world),
        ),
    ]


def _show_territories(view: MapView) -> None:
    from navicomputer.ui.gm.map.editing.territories import TerritoriesWindow

    TerritoriesWindow(view).open()


def context_menu(view: MapView, thing: System | Lane | None, point: Point) -> QMenu:
    menu = QMenu(view)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for item in _items(view, thing, point):
        if item is None:
            menu.addSeparator()
        else:
            menu.addAction(unmarked(item[0]), partial(_run, view, item[1]))
    return menu


def _run(view: MapView, action: Callable[[], object]) -> None:
    with view.by_hand():
        view.bridge.attempt(action)


def _items(view: MapView, thing: System | Lane | None, point: Point) -> Iterator[Item]:
    region: Region | None = None
    if view.brush:
        yield "Stop painting", lambda: view.paint_with(None)
        yield None
    if isinstance(thing, System):
        region = thing.region
        yield from _for_system(view, thing)
        for lane in view.atlas.chart.lanes_at(thing)[:4]:
            yield from _closing(view, "lanes", lane.name, f"the {lane.name}", only_avoid=True)
    elif thing:
        yield from _closing(view, "lanes", thing.name, f"the {thing.name}")
        yield None
        yield f"Edit the {thing.name}…", partial(forms.edit_lane, view, thing)
        yield from _erasing(view, "lanes", thing.name, "the lane")
    yield None
    if view.atlas.gridded and (region := region or view.bridge.world.chart.region_of(square_at(*point[:2]))):
        yield from _closing(view, "regions", region, region)
    yield from _for_territories(view, thing if isinstance(thing, System) else view.atlas.chart.deep_space(*point))
    yield None
    yield from event_items(view, thing, point)
    yield from view.other_ships.menu_items(thing, point)
    if not isinstance(thing, System):
        yield "Add a system here…", partial(forms.add_system, view, point)
    yield "How far can the ship get…", partial(forms.how_far, view)
    if view.reach.limit is not None:
        yield "Hide how far it can get", lambda: view.show_reach(None)


def _for_territories(view: MapView, place: Place) -> Iterator[Item]:
    for name in (territory.name for territory in holders(named_areas(view.bridge.world), place)):
        if view.bridge.planning.ship.plan:
            avoided = view.shown.avoid.holds("territories", name)
            title = f"{'Stop avoiding' if avoided else 'Avoid'} {name}"
            yield title, partial(_avoid, view, "territories", name, not avoided)
        yield f"Paint {name}", partial(view.paint_with, Brush(name, not view.atlas.gridded))
    if place.id in view.bridge.world.chart.systems and not why_no_charts(view.bridge.world):
        yield f"Buy a chart of {place.name}…", partial(crews_map.buy_chart, view, place.id or "")


def _for_system(view: MapView, system: System) -> Iterator[Item]:
    bridge, plan = view.bridge, view.bridge.planning.ship.plan
    if system != bridge.world.system and not (plan and plan.destination == system.id):
        yield f"Go to {system.name}", lambda: bridge.head_for(system.id)
        if plan:
            calling = system.id in plan.via
            title = f"{'Stop routing' if calling else 'Route'} via {system.name}"
            yield title, partial(_via, view, system.id, not calling)
    if system.id in bridge.world.chart.systems:
        yield "Move the ship here", lambda: bridge.attempt(bridge.do, gm.move_ship(system=system.id))
        yield None
        yield from _closing(view, "systems", system.id, system.name)
    yield None
    yield f"Open the page of {system.name}…", partial(show_dossier, view, system)
    if view.atlas.gridded:
        yield "Start a lane here", lambda: view.start_lane(system)
    yield from _erasing(view, "systems", system.id, system.name)
    yield None


def _closing(view: MapView, sort: Sort, name: str, called: str, only_avoid: bool = False) -> Iterator[Item]:
    if view.bridge.planning.ship.plan and not view.shown.hidden.holds(sort, name):
        avoided = view.shown.avoid.holds(sort, name)
        yield f"{'Stop avoiding' if avoided else 'Avoid'} {called}", partial(_avoid, view, sort, name, not avoided)
    if only_avoid:
        return
    if view.shown.blockades.holds(sort, name):
        yield f"Lift the blockade of {called}", _doing(view, edit_chart.lift_blockade, sort, name)
    else:
        yield f"Blockade {called}", _doing(view, edit_chart.blockade, sort, name)


def _erasing(view: MapView, sort: Sort, name: str, called: str) -> Iterator[Item]:
    if view.shown.hidden.holds(sort, name):
        yield f"Reveal {called}", _doing(view, edit_chart.reveal, sort, name)
    else:
        yield f"Hide {called}", _doing(view, edit_chart.hide, sort, name)
    yield f"Delete {called}", _doing(view, edit_chart.delete, sort, name)


def _doing(view: MapView, procedure: Procedure, sort: Sort, name: str) -> Callable[[], object]:
    return lambda: view.bridge.attempt(view.bridge.do, procedure(sort=sort, name=name))


def _plan(view: MapView) -> Trip:
    # The clock may have brought the ship in while the menu was open.
    if plan := view.bridge.planning.ship.plan:
        return plan
    raise Refusal(NO_PLAN)


def _via(view: MapView, system: str, calling: bool) -> None:
    plan = _plan(view)
    via = [stop for stop in plan.via if stop != system] + [system] * calling
    view.bridge.attempt(view.bridge.plan, checked(Trip, dict(plan) | {"via": via}))


def _avoid(view: MapView, sort: Avoidable, name: str, avoiding: bool) -> None:
    plan = _plan(view)
    view.bridge.attempt(view.bridge.plan, plan.but(avoid=plan.avoid.marking(sort, name, avoiding)))
