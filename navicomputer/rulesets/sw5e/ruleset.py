"""SW5e, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.model.dice import D20
from navicomputer.engine.model.losses import Loss, Remedy
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import Fault, Station, Values
from navicomputer.engine.model.ship_description import Game, ShipDescription
from navicomputer.engine.model.status import Fact, Gauge, Part, SystemStatus
from navicomputer.engine.model.supplies import CostFigures
from navicomputer.engine.model.terms import plain
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit import drives, hit_points, lasting, salvage
from navicomputer.engine.rulekit.helping import help_plot
from navicomputer.engine.rulekit.routers import Router, whatever_the_distance
from navicomputer.engine.rulekit.ruleset import TwoDriveRuleset
from navicomputer.rulesets.sw5e import KEY, astrogation, early, equations, ship, sizes, voyage
from navicomputer.rulesets.sw5e.sheet import Options, Rules, Sheet, Skills


class Sw5eRules(TwoDriveRuleset):
    key = KEY
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    crews_options = ("cut", "careful")
    time_choices = ({"rounds": 10, "cut": True},)
    memory, secrets = astrogation.Memory, voyage.Secrets
    rolls = MappingProxyType(
        dict.fromkeys(("astrogation", "mishap", "save", "check"), D20)
        | dict.fromkeys(("damage", "patch", "strike", "astray"))
        | salvage.ROLLS
    )
    procedures = (
        help_plot,
        *voyage.PROCEDURES,
        astrogation.buy_data,
        *ship.PROCEDURES,
        salvage.sell_salvage,
        early.cause_mishap,
    )
    mishap_tables, outcomes = (early.TABLE, early.BLIND), early.OUTCOMES
    demo = Demo("Ten equations", origin="Corellia", destination="Ryloth")
    system_rows = ship.ROWS
    points = (hit_points.HULL, ship.SHIELDS)
    plot_numbers = ("bonus",)
    station_skills = MappingProxyType(
        {Station.PILOT: "maneuver", Station.ENGINEER: "mechanics_kit", Station.COMMS: "scan"}
    )
    plot_skill = "astrogation"
    checked_skills = MappingProxyType(
        {name: field.title or name for name, field in Skills.model_fields.items() if name != "astrogation"}
    )
    routes = staticmethod(Router(whatever_the_distance))
    assess = staticmethod(astrogation.assess)
    dial = staticmethod(astrogation.dial)
    grounded = staticmethod(ship.grounded)

    def haste(self, world: World) -> Values:
        return {"rounds": 1, "cut": False, "careful": False}

    def sheet_for(self, described: ShipDescription) -> Values:
        sheet = described.drives | hit_points.imported(described, Game.SW5E)
        if described.game is Game.SW5E and described.size in sizes.SIZES:
            sheet["size"] = described.size
        return sheet

    def take_damage(self, play: Play, points: int) -> None:
        hit_points.suffer(play, points)

    def cost_figures(self, world: World, usual: CostFigures) -> CostFigures:
        return sizes.cost_figures(world.sheet(Sheet).size, usual)

    def gauges(self, world: World) -> Sequence[Gauge]:
        work = world.memory(astrogation.Memory).work
        begun = [Gauge(label="Equations", value=work.done, most=equations.EQUATIONS)] if work else []
        return [*super().gauges(world), *begun]

    def facts(self, world: World) -> Sequence[Fact]:
        sheet = world.sheet(Sheet)
        dice = f"{sheet.hull_dice - sheet.hull_dice_spent} of {sheet.hull_dice}, {ship.hull_dice(world, 1)}"
        own = {"AC": plain(ship.armour_class(world)), "Hull dice": dice}
        return [*drives.facts(world), *Fact.each(own), *salvage.facts(world)]

    def losses(self, world: World) -> Sequence[Loss]:
        return [loss for loss in (ship.hull_loss(world), ship.SHIELDS.loss(world)) if loss]

    def remedy(self, world: World, fault: Fault) -> Remedy | None:
        return ship.refitting(world) if fault.kind == lasting.KIND else None

    def damage(self, world: World, system: SystemStatus) -> Sequence[Fault]:
        return () if system.key == Part.HULL else super().damage(world, system)

    def reconcile(self, play: Play) -> None:
        super().reconcile(play)
        astrogation.drop_old_work(play)


RULESET = Sw5eRules()
