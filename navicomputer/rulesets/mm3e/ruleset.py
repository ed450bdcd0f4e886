"""The Mutants & Masterminds rules, as the engine sees them."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.model.assessment import Dial
from navicomputer.engine.model.called_checks import ROLL, CalledCheck
from navicomputer.engine.model.dice import D20, d
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import CrewMember, Fault, Station
from navicomputer.engine.model.status import Fact, Gauge, Part, SystemStatus
from navicomputer.engine.model.terms import plain, signed
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit.checks import called_bonus
from navicomputer.engine.rulekit.ruleset import Ruleset
from navicomputer.galaxy.routes import Route
from navicomputer.rulesets.mm3e import KEY, data, sources
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.flying import mishaps, stops, voyage
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.journeys import journey, starhop
from navicomputer.rulesets.mm3e.journeys.journey import Memory
from navicomputer.rulesets.mm3e.plotting import assessing, astrogation, routing
from navicomputer.rulesets.mm3e.sheet import Health, Options, Secrets, Sheet, Skills
from navicomputer.rulesets.mm3e.ship import crew, faults, safety, systems, wear
from navicomputer.rulesets.mm3e.ship.faults import take_hit

_CHECKS = ("astrogation", "help", "notice", "toughness", "technology", "bypass", "review", "bribe", "slice")


class MastermindRules(Ruleset):
    key = KEY
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    crews_options = ("mode", "rush", "shortcut", "routine", "team", "early", "nonstop")
    time_choices = (
        {"shortcut": True},
        {"rush": True},
        {"routine": True},
        {"shortcut": True, "routine": True},
        {"team": True},
    )
    memory, secrets = Memory, Secrets
    rolls = MappingProxyType(
        dict.fromkeys((*_CHECKS, "mishap"), D20)
        | {"rank": d(7), "radiation": d(2), "jumps": None, "approval": None, "stolen": None}
    )
    procedures = (
        astrogation.plot,
        astrogation.second_thoughts,
        *voyage.PROCEDURES,
        *stops.PROCEDURES,
        *sources.PROCEDURES,
        safety.set_safety,
        crew.use_system,
        wear.overhaul,
        mishaps.strike,
        mishaps.cause_mishap,
        mishaps.send_off_course,
        safety.interdict,
        wear.inspect,
    )
    mishap_tables, outcomes = (mishaps.MISHAPS,), mishaps.OUTCOMES
    demo = Demo("Out of Hutt Space", origin="Klatooine", destination="Corellia")
    system_rows = systems.ROWS
    station_skills = MappingProxyType(
        {Station.ENGINEER: "technology", Station.COMMS: "persuasion", Station.GUNNER: "perception"}
    )
    difficulties = (5, 10, 15, 20)
    plot_skill = "technology"
    checked_skills = MappingProxyType(
        {"technology": "Technology", "perception": "Perception", "persuasion": "Persuasion"}
    )
    plots_with = staticmethod(crew.plots_with)
    astrogator = staticmethod(crew.astrogator)
    drive = staticmethod(systems.drive)
    routes = staticmethod(routing.routes)
    assess = staticmethod(assessing.assess)
    carries_on = staticmethod(starhop.carries_on)
    flies_straight_on = staticmethod(voyage.is_nonstop)
    next_jump = staticmethod(voyage.next_jump)
    grounded = staticmethod(systems.grounded)
    as_the_crew_knows_it = staticmethod(journey.without_the_secret_number)

    def dial(self, world: World, route: Route | None) -> Dial:
        return data.dial(world, route.destination if route else None)

    def take_damage(self, play: Play, points: int) -> Steps[None]:
        return take_hit(play, rank=points)

    def gauges(self, world: World) -> list[Gauge]:
        sheet, limit = world.sheet(Sheet), world.rules(Rules).worn_hops
        toughness = systems.usable(world, Part.HULL)
        return [
            Gauge(label="Toughness", value=toughness, most=max(1, sheet.toughness)),
            Gauge(label="Drive life", value=max(0, limit - sheet.hops_flown), most=limit),
        ]

    def facts(self, world: World) -> list[Fact]:
        ungauged = {system: name for system, name in systems.TRAITS.items() if system is not Part.HULL}
        found = {name.capitalize(): plain(systems.usable(world, system)) for system, name in ungauged.items()}
        found["Safety"] = world.sheet(Sheet).safety.capitalize()
        if penalty := starhop.earlier_hops(world) * world.rules(Rules).hop_penalty:
            found["Hop penalty"] = signed(-penalty)
        return Fact.each(found | wear.quirks(world))

    def called_check(self, play: Play, check: CalledCheck) -> Steps[bool]:
        result = yield from degrees.check(play, ROLL, check.label, called_bonus(play.world, check), check.against)
        return result.degree > 0

    def is_able(self, world: World, member: CrewMember) -> bool:
        return member.read(Skills).health is Health.WELL

    def damage(self, world: World, system: SystemStatus) -> Sequence[Fault]:
        return faults.by_hand(world, Part(system.key))

    def stale(self, world: World, course: Course) -> str | None:
        if course.read(Secrets).plotted_in_flight and course.basis.drive == self.drive(world):
            return None
        return super().stale(world, course)

    def reconcile(self, play: Play) -> None:
        super().reconcile(play)
        voyage.settle(play)


RULESET = MastermindRules()
