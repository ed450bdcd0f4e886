"""D6, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.model.dice import d
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import Fault, Station, Values
from navicomputer.engine.model.ship_description import ShipDescription
from navicomputer.engine.model.status import Fact, Part, SystemStatus
from navicomputer.engine.model.talents import Talent, TalentEffect
from navicomputer.engine.model.world import World
from navicomputer.engine.rulekit import drives
from navicomputer.engine.rulekit.helping import help_plot
from navicomputer.engine.rulekit.routers import Router
from navicomputer.engine.rulekit.ruleset import TwoDriveRuleset
from navicomputer.rulesets.d6 import KEY, astrogation, crew, damage, hazards, voyage
from navicomputer.rulesets.d6.sheet import UNTRAINED, Options, Rules, Secrets, Sheet, Skills


class D6Rules(TwoDriveRuleset):
    key = KEY
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    crews_options = ("hours_saved", "rush")
    time_choices = tuple({"hours_saved": hours} for hours in (-10, -5, 3, 6, 12))
    secrets = Secrets
    dc_name = "difficulty"
    rolls = MappingProxyType(
        dict.fromkeys(("astrogation", "repair", "hours", "strike", "system", "off-course"))
        | {"mishap": hazards.TWO_DICE, "longer": d(6), "days": d(6)}
    )
    procedures = (help_plot, *voyage.PROCEDURES, hazards.cause_mishap)
    mishap_tables, outcomes = (hazards.TABLE,), hazards.OUTCOMES
    demo = Demo("Shaving hours", origin="Corellia", destination="Ryloth")
    system_rows = damage.ROWS
    plot_numbers = ("dc", "bonus", "dice")
    station_skills = MappingProxyType({Station.ENGINEER: "repair"})
    called_check, merit = staticmethod(crew.called_check), staticmethod(crew.code_of)
    help_gives = Talent(name="Help", effect=TalentEffect.BONUS)
    plot_skill = "astrogation"
    checked_skills = MappingProxyType({"repair": "Starship repair"})
    routes = staticmethod(Router(astrogation.search))
    astrogator = staticmethod(crew.astrogator)
    assess = staticmethod(astrogation.assess)
    dial = staticmethod(astrogation.dial)
    grounded = staticmethod(damage.grounded)
    repair_check = staticmethod(crew.repair_check)

    def trial_skills(self, skill: str | None) -> Values:
        return super().trial_skills(UNTRAINED if skill is None else skill)

    def sheet_for(self, described: ShipDescription) -> Values:
        stated = {"shields": described.shielded, "weapons": described.armed}
        return described.drives | {name: fitted for name, fitted in stated.items() if fitted is not None}

    def facts(self, world: World) -> Sequence[Fact]:
        return [*drives.facts(world), Fact(label="Damage", value=damage.NAMES[damage.level(world)])]

    def damage(self, world: World, system: SystemStatus) -> Sequence[Fault]:
        if system.part is not Part.HULL:
            return super().damage(world, system)
        return [damage.to_the_hull(world, level) for level in (damage.LIGHT, damage.HEAVY, damage.SEVERE)]


RULESET = D6Rules()
