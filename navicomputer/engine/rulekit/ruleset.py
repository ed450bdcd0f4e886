"""The base of every ruleset: what most rules agree on, and the features that all of them share.

A ruleset offers routes, assesses one, and describes the dial. From its `system_rows`, `points` and `plot_skill` it gets
the astrogator, the drive in use, gauges, repairs and the command line's ship. Override any of those where the text
differs. `rulesets/sw5e/voyage.py` shows a task of several rounds, and `rulesets/d6/dice.py` dice that are read singly.
"""

from collections import Counter
from collections.abc import Sequence

from navicomputer.engine.actions import hull
from navicomputer.engine.actions.landing import land_or_take_off
from navicomputer.engine.model.assessment import Dial
from navicomputer.engine.model.called_checks import ROLL, CalledCheck
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.losses import Loss
from navicomputer.engine.model.ship import CrewMember, Fault, ShipDesign, Station, Values
from navicomputer.engine.model.status import Condition, Gauge, SystemStatus
from navicomputer.engine.model.tables import MishapTable
from navicomputer.engine.model.travel import Course, Drive
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import PlayableRules
from navicomputer.engine.procedures.procedure import Procedure, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.procedures.triggers import Occasion, Trigger
from navicomputer.engine.rulekit import checks, drives, shared
from navicomputer.engine.rulekit.faults import system_fault
from navicomputer.engine.rulekit.points import Points
from navicomputer.engine.story.worlds import greeting
from navicomputer.gametime import HOUR
from navicomputer.refusal import checked


@procedure("arrive", "Arrive")
def arrive(play: Play) -> None:
    """For rules under which nothing more happens there."""
    flight.arrive_at(play)


class Ruleset(PlayableRules):
    """Where a function elsewhere answers one of its questions, name it: `assess = staticmethod(plotting.assess)`."""

    procedures: Sequence[Procedure]
    """Among them `plot`, which plots the ship's plan; `jump`; and `arrive`, which a voyage ends with."""
    landing: Sequence[Procedure] = (land_or_take_off,)
    """Empty where the rules have their own way down."""
    points: Sequence[Points] = ()
    mishap_tables: Sequence[MishapTable] = ()
    ports_greet_ships = True
    """Whether a port has a message to spacers when the GM has written none."""

    def __init__(self) -> None:
        every = (*self.procedures, *self.landing, *shared.PROCEDURES)
        if clashes := [name for name, count in Counter(each.id for each in every).items() if count > 1]:
            raise ValueError(f"Two procedures of {self.key} have the id {clashes[0]!r}.")
        self.by_id = {each.id: each for each in every}
        self.forecasts = shared.FORECASTS
        self.triggers = (
            *shared.BEFORE_THE_RULES,
            Trigger(Occasion.ANY_CHANGE, lambda before, play: self.reconcile(play)),
            *shared.AFTER_THE_RULES,
        )

    def reconcile(self, play: Play) -> None:
        """Runs after every procedure, to draw the consequences of changes made by anyone."""
        hull.forget_patch_at_port(play)
        if play.ship.voyage and (reason := self.grounded(play.world)):
            flight.force_out(play, reason)

    def trial_ship(self, drive_class: float, skill: str | None) -> ShipDesign:
        skills = checked(self.skills, self.trial_skills(skill)).model_dump(mode="json", exclude_defaults=True)
        astrogator = CrewMember(name="Astrogator", station=Station.ASTROGATOR, skills=skills)
        sheet: Values = {"hyperdrive": drive_class} if issubclass(self.sheet, drives.DriveSheet) else {}
        return ShipDesign(name="The ship", credits=5000, sheet=sheet, crew=(astrogator,))

    def trial_skills(self, skill: str | None) -> Values:
        return {self.plot_skill: "0" if skill is None else skill}

    def is_able(self, world: World, member: CrewMember) -> bool:
        return not member.astromech or drives.ASTROMECH not in world.fitted or world.works(drives.ASTROMECH)

    def astrogator(self, world: World) -> CrewMember | None:
        return checks.best_at(world, self.plot_skill, Station.ASTROGATOR)

    def called_check(self, play: Play, check: CalledCheck) -> Steps[bool]:
        rolled = yield from play.check(ROLL, check.label, checks.called_bonus(play.world, check), check.against)
        return rolled.passed

    def drive(self, world: World) -> Drive | None:
        return drives.in_use(world)

    def tables(self, world: World) -> Sequence[MishapTable]:
        return self.mishap_tables

    def gauges(self, world: World) -> Sequence[Gauge]:
        return [each.gauge(world) for each in self.points if each.most(world)]

    def losses(self, world: World) -> Sequence[Loss]:
        return [loss for each in self.points if (loss := each.loss(world))]

    def grounded(self, world: World) -> str | None:
        return drives.dead(world)

    def take_damage(self, play: Play, points: int) -> Steps[None] | None:
        """Rules that keep no hit points leave them to the sheet that the table keeps."""
        play.announce(Kind.SHIP, f"The ship takes {points} damage")
        play.foretold.append(f"The ship takes {points} damage, to be marked on its own sheet")
        return None

    def damage(self, world: World, system: SystemStatus) -> Sequence[Fault]:
        return [system_fault(world, system.key, condition) for condition in list(Condition)[1:]]

    def stale(self, world: World, course: Course) -> str | None:
        if course.resumed:
            return None
        for what, now in flight.basis(world):
            if getattr(course.basis, what) != now:
                return f"The {what} changed after this course was plotted."
        dial = Dial(self.dial(world, course.route).bands, course.data_dated)
        if world.now - course.ready_at > HOUR and dial.band_at(world.now) != dial.band_at(course.plotted_at):
            return "The data has aged since this course was plotted."
        return None

    def message(self, world: World) -> str | None:
        system = world.system
        if system is None or not world.works(drives.COMMS):
            return None
        return world.state.messages.get(system.id) or (
            greeting(world.state, system) if self.ports_greet_ships else None
        )


def _lost(world: World, course: Course) -> str | None:
    plotted_for = course.basis.drive
    if plotted_for and plotted_for.but(condition=Condition.OK) in drives.working(world):
        return None
    return "The drive that the course was plotted for is no longer running."


class TwoDriveRuleset(Ruleset):
    """A course is timed for one drive, and can be neither flown on nor resumed without it."""

    def drive(self, world: World) -> Drive:
        return drives.to_plot_for(world)

    def stale(self, world: World, course: Course) -> str | None:
        return super().stale(world, course) or _lost(world, course)

    def reconcile(self, play: Play) -> None:
        super().reconcile(play)
        if play.ship.voyage and play.ship.course and (reason := _lost(play.world, play.ship.course)):
            flight.force_out(play, reason)
