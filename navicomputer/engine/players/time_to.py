"""How long the crew would reckon a trip takes, from their own map."""

from functools import lru_cache

from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.options import habits
from navicomputer.engine.navigation.surveying import best_of
from navicomputer.engine.players.known_chart import crews_chart
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.pacing import StillSearchingError
from navicomputer.galaxy.places import System
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.refusal import Refusal


def time_to(world: World, system: System) -> str:
    """By the best route that they know of. The GM's plan has no say, since it may steer round a secret."""
    try:
        return world.once(("crew's time to", system.id), lambda: _reckoned(world, system))
    except StillSearchingError:
        return "Calculating…"


def _reckoned(world: World, system: System) -> str:
    if world.ship.voyage or not world.ship.position_known:
        return ""
    if world.ship.place.id == system.id:
        return "You are here"
    if system.id in world.blockades.systems:
        return "Blockaded"
    try:
        found = best_of(_on_their_own_map(world), Trip(destination=system.id, options=habits(world)))
    except Refusal:
        return "No known route"
    return f"About {found.time_text}" + (" away" if found.timed else "")


def _on_their_own_map(world: World) -> World:
    chart, here = crews_chart(world), world.system
    unknown = ChartSelection(systems=[system for system in _classified(chart) if system != world.ship.place.id])
    edits = ChartEdits(systems=[here] if here else [], hidden=unknown, blockades=world.state.edits.blockades)
    state = world.ruleset.as_the_crew_knows_it(world).state
    return World(state.with_ship(plan=None).but(edits=edits), chart, world.ruleset)


@lru_cache(maxsize=2)
def _classified(chart: Chart) -> list[str]:
    return [system.id for system in chart.systems.values() if system.classified]
