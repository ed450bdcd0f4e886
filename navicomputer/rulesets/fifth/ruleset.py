"""The 5e rules, as the engine sees them."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.model.dice import D20
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import Station, Values
from navicomputer.engine.model.status import Fact, Part
from navicomputer.engine.model.systems import DEAD_IF_DAMAGED, SystemRow
from navicomputer.engine.model.terms import signed
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import surveying
from navicomputer.engine.rulekit import drives
from navicomputer.engine.rulekit.helping import help_plot
from navicomputer.engine.rulekit.routers import Router, Stops, lanes_only, whatever_the_distance
from navicomputer.engine.rulekit.ruleset import TwoDriveRuleset
from navicomputer.galaxy.laneways import EntryCost
from navicomputer.galaxy.pacing import Searching
from navicomputer.galaxy.places import LANE_KINDS, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route
from navicomputer.rulesets.fifth import KEY, difficulty, failure, plots, voyage
from navicomputer.rulesets.fifth.sheet import Options, Rules, Sheet, Skills

_GRADES = ((Way.MAJOR,), (Way.MAJOR, Way.MINOR), LANE_KINDS)


@Router
def routes(world: World, trip: Trip, stops: Stops) -> Searching[list[Route]]:
    if not trip.read(Options).count_borders:
        return (yield from whatever_the_distance(world, trip, stops, _GRADES))
    counted = {region: difficulty.counts_as(region) for region in Region}
    entry_costs = tuple(
        EntryCost(region, it, difficulty.hours_in(world.rules(Rules), it)) for region, it in counted.items()
    )
    found = yield from whatever_the_distance(world, trip, stops, _GRADES, entry_costs)
    # No course bends through open space just to dodge a border, or the far side of the Rim would still be a day away.
    return found if lanes_only(trip) else found + surveying.straight(world, trip, stops)


class FifthRules(TwoDriveRuleset):
    key = KEY
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    crews_options = ("pace", "holonet")
    time_choices = ({"pace": "rushed"}, {"pace": "careful"}, {"holonet": True}, {"pace": "careful", "holonet": True})
    memory, secrets = plots.Memory, voyage.Secrets
    rolls = MappingProxyType({"astrogation": D20, "minutes": None, "wait": failure.WAIT})
    procedures = (help_plot, *voyage.PROCEDURES, *plots.PROCEDURES, failure.cause_mishap)
    mishap_tables, outcomes = (failure.TABLE,), failure.OUTCOMES
    demo = Demo("Down the Corellian Run", origin="Corellia", destination="Ryloth")
    system_rows = (SystemRow(Part.COMMS, out_when=DEAD_IF_DAMAGED), *drives.ROWS)
    station_skills = MappingProxyType({Station.COMMS: "computer_use"})
    plot_skill = "computer_use"
    routes = staticmethod(routes)
    assess = staticmethod(difficulty.assess)
    dial = staticmethod(plots.dial)
    gauges = staticmethod(plots.gauges)
    as_the_crew_knows_it = staticmethod(plots.all_taken_for_sound)

    def haste(self, world: World) -> Values:
        return {"pace": "rushed", "holonet": False}

    def facts(self, world: World) -> Sequence[Fact]:
        bonus = drives.readout(world, drives.NAVICOMPUTER, signed(world.sheet(Sheet).navicomputer_bonus))
        return [*drives.facts(world), *Fact.each({"Navicomputer": bonus, "Stored plots": plots.listed(world)})]

    def channels(self, world: World) -> Sequence[Fact]:
        return [Fact(label="HoloNet", value="Linked" if plots.is_linked(world) else "No link")]


RULESET = FifthRules()
