"""The jump coordinate rules, as the engine sees them."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.model.assessment import Dial
from navicomputer.engine.model.dice import d
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import DataRecord, Station, Values
from navicomputer.engine.model.ship_description import ShipDescription
from navicomputer.engine.model.status import Condition, Fact
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit.ruleset import Ruleset
from navicomputer.galaxy.routes import Route
from navicomputer.rulesets.foam import (
    KEY,
    anchors,
    berth,
    calculation,
    entries,
    formation,
    mishaps,
    odds,
    routing,
    systems,
    tome,
    voyage,
    window,
)
from navicomputer.rulesets.foam.sheet import Memory, Options, Rules, Sheet, Skills


class FoamRules(Ruleset):
    key = KEY
    chart, chart_kind = "nearby-stars", "stars"
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    crews_options = ("method", "precise", "chain")
    time_choices = ({"method": "eyeball"}, {"method": "calculator"})
    memory, campaign_memory, secrets = Memory, tome.CampaignMemory, window.Plot
    rolls = MappingProxyType(
        {"scatter": odds.SCATTER, "speed": d(6), "damage": d(6)}
        | dict.fromkeys(("astrogation", "distance", "direction"))
    )
    procedures = (
        *calculation.PROCEDURES,
        *voyage.PROCEDURES,
        *berth.PROCEDURES,
        *entries.PROCEDURES,
        *formation.PROCEDURES,
        mishaps.cause_mishap,
        *anchors.PROCEDURES,
    )
    mishap_tables, outcomes = (mishaps.TABLE,), mishaps.OUTCOMES
    demo = Demo("The Sirius run", origin="Sol", destination="Sirius")
    system_rows = systems.ROWS
    station_skills = MappingProxyType({Station.ENGINEER: "items"})
    difficulties = (5, 10, 15, 20)
    plot_skill = "items"
    ports_greet_ships = False
    jumps_in_a_moment = True
    name_from_here = staticmethod(berth.name_from_here)
    look_from_here = staticmethod(berth.look_from_here)
    setting = staticmethod(berth.setting)
    drive = staticmethod(systems.drive)
    why_no_repairs = staticmethod(voyage.why_no_repairs)
    routes = staticmethod(routing.routes)
    assess = staticmethod(calculation.assess)
    gauges = staticmethod(systems.gauges)
    grounded = staticmethod(systems.grounded)
    names_in_use = staticmethod(tome.body_names)
    first_memory = staticmethod(tome.first_memory)
    stale = staticmethod(window.stale)
    timetable = staticmethod(window.timetable)
    next_jump = staticmethod(voyage.next_jump)
    plot_window = staticmethod(window.plot_window)
    outlook = staticmethod(calculation.outlook)

    def haste(self, world: World) -> Values:
        return {"method": "calculator" if world.works(systems.CALCULATOR) else "eyeball", "precise": False, "later": 0}

    def sheet_for(self, described: ShipDescription) -> Values:
        return {"navicomputer": bool(described.navicomputer)}

    def first_data(self, age: int) -> tuple[DataRecord, ...]:
        """The tome doesn't age. Only a plot does."""
        return ()

    def dial(self, world: World, route: Route | None) -> Dial:
        return window.dial(world)

    def take_damage(self, play: Play, points: int) -> None:
        mishaps.damage_hull(play, points, 0, Condition.IMPAIRED, "Hull damaged")

    def facts(self, world: World) -> Sequence[Fact]:
        return [
            *systems.facts(world),
            *mishaps.facts(world),
            *berth.facts(world),
            *window.facts(world),
            *formation.facts(world),
        ]

    def jump_range(self, world: World) -> float:
        return formation.drive_of(world).range

    def reconcile(self, play: Play) -> None:
        super().reconcile(play)
        voyage.scrap_broken_course(play)
        berth.forget_if_moved(play)
        formation.drop_mismatched(play)


RULESET = FoamRules()
