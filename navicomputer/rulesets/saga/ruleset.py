"""Saga Edition, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.actions import hull
from navicomputer.engine.model.dice import D20
from navicomputer.engine.model.losses import Loss, Remedy
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import Fault, Station, Values
from navicomputer.engine.model.ship_description import Game, ShipDescription
from navicomputer.engine.model.status import Fact, Gauge, Part, SystemStatus
from navicomputer.engine.model.talents import Talent, TalentEffect
from navicomputer.engine.model.terms import plain
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit import drives, hit_points, lasting, salvage
from navicomputer.engine.rulekit.helping import help_plot
from navicomputer.engine.rulekit.routers import Router, whatever_the_distance
from navicomputer.engine.rulekit.ruleset import TwoDriveRuleset
from navicomputer.gametime import DAY
from navicomputer.rulesets.saga import KEY, astrogation, condition, hazards, voyage
from navicomputer.rulesets.saga.sheet import LAST_STEP, Options, Rules, Sheet, Skills


class SagaRules(TwoDriveRuleset):
    key = KEY
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    crews_options = ("cut", "careful", "rush")
    time_choices = ({"cut": 1}, {"cut": 2}, {"cut": 3}, {"careful": True})
    memory, secrets = astrogation.Memory, voyage.Secrets
    rolls = MappingProxyType(
        dict.fromkeys(("astrogation", "notice", "mishap", "pilot", "repair", "sensors"), D20)
        | {"days": astrogation.DAYS, "damage": None, "strike": None, **salvage.ROLLS}
    )
    procedures = (
        help_plot,
        *voyage.PROCEDURES,
        *astrogation.SOURCES,
        *condition.PROCEDURES,
        *hull.PROCEDURES,
        hit_points.recharge_shields,
        *hazards.PROCEDURES,
        salvage.sell_salvage,
    )
    mishap_tables, outcomes = hazards.TABLES, hazards.OUTCOMES
    demo = Demo("A day to spare", origin="Corellia", destination="Ryloth", data_age=3 * DAY)
    system_rows = condition.ROWS
    points = (hit_points.HULL, hit_points.SHIELDS)
    station_skills = MappingProxyType(
        {Station.PILOT: "pilot", Station.ENGINEER: "mechanics", Station.COMMS: "use_computer"}
    )
    help_gives, help_dc = Talent(name="Help", effect=TalentEffect.BONUS, amount=2), 10
    plot_skill = "use_computer"
    checked_skills = MappingProxyType({"use_computer": "Use Computer", "pilot": "Pilot", "mechanics": "Mechanics"})
    routes = staticmethod(Router(whatever_the_distance))
    astrogator = staticmethod(astrogation.astrogator)
    assess = staticmethod(astrogation.assess)
    dial = staticmethod(astrogation.dial)
    grounded = staticmethod(astrogation.grounded)
    repair_bonus = staticmethod(condition.mechanics)

    def trial_skills(self, skill: str | None) -> Values:
        return super().trial_skills(skill) | {"use_computer_trained": True}

    def sheet_for(self, described: ShipDescription) -> Values:
        sheet = described.drives | hit_points.imported(described, Game.SAGA)
        return (
            sheet | {"size": described.size.capitalize()} if described.size and described.game is Game.SAGA else sheet
        )

    def take_damage(self, play: Play, points: int) -> None:
        condition.suffer(play, points)

    def gauges(self, world: World) -> Sequence[Gauge]:
        track = Gauge(label="Condition", value=LAST_STEP - world.sheet(Sheet).steps, most=LAST_STEP)
        return [*super().gauges(world), track]

    def facts(self, world: World) -> Sequence[Fact]:
        own = {"Condition": condition.reading(world), "Reflex": plain(condition.reflex(world))}
        return [*drives.facts(world), *Fact.each(own), *salvage.facts(world)]

    def losses(self, world: World) -> Sequence[Loss]:
        return [*condition.losses(world), *super().losses(world)]

    def remedy(self, world: World, fault: Fault) -> Remedy | None:
        return condition.mending(world) if fault.kind == lasting.KIND else None

    def damage(self, world: World, system: SystemStatus) -> Sequence[Fault]:
        return () if system.key in (Part.HULL, condition.TRACK) else super().damage(world, system)

    def reconcile(self, play: Play) -> None:
        super().reconcile(play)
        if not play.world.sheet(Sheet).steps:
            lasting.end_all(play)


RULESET = SagaRules()
