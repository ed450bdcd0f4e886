"""A trip that calls at hidden systems. The GM can time it, and it stays out of the campaign until it is plotted."""

from collections.abc import Iterable

from navicomputer.engine.actions import edit_chart, gm
from navicomputer.engine.actions.follow_chart_changes import SetEdits
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.session.campaign import Campaign


def hidden_stops(world: World, trip: Trip) -> list[str]:
    hidden = world.state.edits.hidden.systems
    return [stop for stop in dict.fromkeys((*trip.via, trip.destination)) if stop in hidden]


def showing(world: World, systems: Iterable[str]) -> World:
    """As it would be with those systems revealed. For the GM's eyes only."""
    edits = world.state.edits
    for system in systems:
        edits = edits.hiding("systems", system, False)
    return world if edits == world.state.edits else effects.apply(world, SetEdits(edits=edits))


def supposing(world: World, trip: Trip) -> World:
    """As it would be with that trip's stops revealed, and the trip planned. Refuses one that names no system."""
    world = showing(world, hidden_stops(world, trip))
    for stop in (*trip.via, trip.destination):
        world.chart.find(stop)
    return effects.apply(world, effects.SetShip(changes={"plan": trip}))


def reveal_and_plan(campaign: Campaign, trip: Trip) -> None:
    for stop in hidden_stops(campaign.world, trip):
        campaign.do(edit_chart.reveal(sort="systems", name=stop))
    campaign.do(gm.plan(trip=trip))
