"""The d20 rules, as the engine sees them."""

from collections.abc import Sequence
from types import MappingProxyType

from navicomputer.engine.model.dice import D20, d
from navicomputer.engine.model.rulebook import Demo
from navicomputer.engine.model.ship import Station, Values
from navicomputer.engine.model.ship_description import Game, ShipDescription
from navicomputer.engine.model.status import Fact
from navicomputer.engine.model.tables import MishapTable
from navicomputer.engine.model.talents import Talent, TalentEffect
from navicomputer.engine.model.terms import Tally
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit import hit_points
from navicomputer.engine.rulekit.helping import help_plot
from navicomputer.engine.rulekit.ruleset import Ruleset
from navicomputer.gametime import DAY
from navicomputer.rulesets.d20 import (
    KEY,
    astrogation,
    battle,
    comms,
    crew,
    data,
    mishaps,
    routing,
    sublight,
    systems,
    voyage,
)
from navicomputer.rulesets.d20.sheet import Memory, Options, Rules, Secrets, Sheet, Skills, Spot

ASTROMECH_JUMPS = 10
"""For an imported ship's droid, as for the ready starfighter's. The text gives no number."""


class D20Rules(Ruleset):
    key = KEY
    sheet, skills, options, rules = Sheet, Skills, Options, Rules
    crews_options = ("rest", "rush")
    time_choices = ({"rest": True},)
    memory, secrets = Memory, Secrets
    rolls = MappingProxyType(
        dict.fromkeys(("astrogation", "daily", "mishap", "pilot", "battle", "repair", "bribe", "slice", "search"), D20)
        | {"minutes": d(4, 3), "systems": d(4)}
        | dict.fromkeys(("damage", "repair-days", "sublight", "strike", "which-system", "black-hole"))
    )
    procedures = (
        help_plot,
        astrogation.plot,
        mishaps.strike,
        mishaps.cause_mishap,
        sublight.fly_sublight,
        *voyage.PROCEDURES,
        *data.PROCEDURES,
        *battle.PROCEDURES,
        *comms.PROCEDURES,
    )
    outcomes = mishaps.OUTCOMES
    demo = Demo("The Ryloth run", origin="Corellia", destination="Ryloth", data_age=3 * DAY)
    landing = ()
    setting = staticmethod(sublight.setting)
    system_rows = systems.ROWS
    points = battle.POINTS
    station_skills = MappingProxyType(
        {Station.PILOT: "pilot", Station.ENGINEER: "mechanics", Station.COMMS: "computer_use"}
    )
    difficulties = (5, 10, 15, 20)
    help_gives, help_dc = Talent(name="Help", effect=TalentEffect.BONUS, amount=2), 10
    plot_skill = "astrogation"
    checked_skills = MappingProxyType(
        {
            "computer_use": "Computer Use",
            "pilot": "Pilot",
            "mechanics": "Mechanics",
            "gather_information": "Gather Information",
        }
    )
    plots_with = staticmethod(crew.plots_with)
    astrogator = staticmethod(crew.astrogator)
    drive = staticmethod(systems.drive_in_use)
    routes = staticmethod(routing.routes)
    timetable = staticmethod(astrogation.timetable)
    assess = staticmethod(astrogation.assess)
    dial = staticmethod(data.dial)
    grounded = staticmethod(systems.grounded)
    damage = staticmethod(battle.by_hand)
    channels = staticmethod(comms.channels)
    take_damage = staticmethod(battle.suffer)

    def trial_skills(self, skill: str | None) -> Values:
        return super().trial_skills(skill) | {"astrogation_trained": True}

    def sheet_for(self, described: ShipDescription) -> Values:
        """Saga Edition's hit points and shield rating are on the scale of these rules."""
        sheet = described.drives
        if described.astromech:
            sheet |= {"astromech_jumps": ASTROMECH_JUMPS, "astromech_capacity": ASTROMECH_JUMPS}
        return sheet | hit_points.imported(described, Game.SAGA)

    def facts(self, world: World) -> Sequence[Fact]:
        where = sublight.spot(world)
        parked = [] if where is Spot.CLEAR else [Fact(label="At", value=where.removeprefix("the "))]
        return systems.facts(world) + parked

    def tables(self, world: World) -> Sequence[MishapTable]:
        return (mishaps.table(world.rules(Rules)),)

    def repair_bonus(self, world: World) -> Tally:
        return crew.bonus(world, "mechanics")

    def reconcile(self, play: Play) -> None:
        super().reconcile(play)
        battle.drop_dead_shields(play)
        voyage.follow_the_drive(play)


RULESET = D20Rules()
