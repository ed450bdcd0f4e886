"""The narrative dice rules, as the engine sees them."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.model.losses import Loss
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import CrewMember, Station, Values
from navicomputer.engine.model.ship_description import ShipDescription
from navicomputer.engine.model.status import Condition
from navicomputer.engine.model.travel import Drive
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit.helping import help_plot
from navicomputer.engine.rulekit.ruleset import TwoDriveRuleset
from navicomputer.refusal import Refusal
from navicomputer.rulesets.narrative import (
    KEY,
    astrogation,
    crew_checks,
    criticals,
    data,
    destiny,
    difficulty,
    memory,
    mishaps,
    routing,
    systems,
    upkeep,
    voyage,
)
from navicomputer.rulesets.narrative.house import Rules
from navicomputer.rulesets.narrative.sheet import Options, Secrets, Sheet, Skills


class NarrativeRules(TwoDriveRuleset):
    key = KEY
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    rolls = MappingProxyType({"astrogation": None, "mechanics": None, "piloting": None, "mishap": criticals.D100})
    procedures = (
        help_plot,
        astrogation.plot,
        *voyage.PROCEDURES,
        *data.PROCEDURES,
        *memory.PROCEDURES,
        *upkeep.PROCEDURES,
        *crew_checks.PROCEDURES,
        *mishaps.PROCEDURES,
        *criticals.PROCEDURES,
        *destiny.PROCEDURES,
    )
    memory, campaign_memory, secrets = memory.Memory, destiny.CampaignMemory, Secrets
    mishap_tables, outcomes = (criticals.TABLE, mishaps.ENDINGS), mishaps.OUTCOMES
    as_the_crew_knows_it = staticmethod(difficulty.without_secret_terms)
    demo = Demo("A cargo for Corellia", origin="Ryloth", destination="Corellia")
    system_rows = systems.ROWS
    points = upkeep.POINTS
    crews_options = ("light_side", "research", "rush")
    plot_numbers = ("difficulty", "upgrades", "ability", "boosts", "setbacks", "automatic")
    station_skills = MappingProxyType(
        {
            Station.PILOT: "piloting",
            Station.ENGINEER: "mechanics",
            Station.COMMS: "computers",
            Station.GUNNER: "gunnery",
        }
    )
    difficulties = (1, 2, 3, 4)
    called_check, merit = staticmethod(crew_checks.called_check), staticmethod(crew_checks.merit)
    plot_skill = "astrogation"
    checked_skills = MappingProxyType(
        {"piloting": "Piloting", "mechanics": "Mechanics", "computers": "Computers", "gunnery": "Gunnery"}
    )
    astrogator = staticmethod(systems.ASTROGATION.best)
    routes = staticmethod(routing.routes)
    assess = staticmethod(astrogation.assess)
    dial = staticmethod(data.dial)
    gauges = staticmethod(systems.gauges)
    table_facts = staticmethod(destiny.shown)
    facts = staticmethod(systems.facts)
    remedy = staticmethod(crew_checks.remedy)
    grounded = staticmethod(systems.grounded)

    def trial_skills(self, skill: str | None) -> Values:
        intellect, slash, ranks = ("2/0" if skill is None else skill).partition("/")
        if not slash:
            raise Refusal(f"With narrative dice --skill is characteristic/ranks, such as 3/2, not {skill!r}.")
        return {"intellect": intellect, "astrogation": ranks}

    def is_able(self, world: World, member: CrewMember) -> bool:
        skills = member.read(Skills)
        return skills.strain <= skills.strain_threshold and super().is_able(world, member)

    def sheet_for(self, described: ShipDescription) -> Values:
        return described.drives | described.ratings.model_dump(exclude_none=True)

    def drive(self, world: World) -> Drive:
        return super().drive(world).but(condition=Condition.IMPAIRED if systems.faulty_drive(world) else Condition.OK)

    def take_damage(self, play: Play, points: int) -> None:
        systems.harm(play, hull=points)

    def losses(self, world: World) -> Sequence[Loss]:
        return list(crew_checks.with_own_work(world, list(super().losses(world))))


RULESET = NarrativeRules()
