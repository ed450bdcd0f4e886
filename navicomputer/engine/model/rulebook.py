"""What a world can ask of its ruleset. The engine, the windows and the command line know one only through this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Generic, TypeVar

from navicomputer.engine.model.assessment import Assessment, Dial
from navicomputer.engine.model.dice import Dice
from navicomputer.engine.model.house_rules import HouseRules
from navicomputer.engine.model.losses import Loss, Remedy
from navicomputer.engine.model.ship import DATA_BANKS, FIRST_DATA_AGE, CrewMember, DataRecord, Fault, ShipDesign, Values
from navicomputer.engine.model.ship_description import ShipDescription
from navicomputer.engine.model.status import Fact, Gauge, PlotWindow, SystemStatus
from navicomputer.engine.model.supplies import CostFigures
from navicomputer.engine.model.systems import SystemRow
from navicomputer.engine.model.tables import MishapTable
from navicomputer.engine.model.talents import Talent
from navicomputer.engine.model.terms import Tally
from navicomputer.engine.model.timetable import Spread, Timetable
from navicomputer.engine.model.travel import Course, Drive, Trip
from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import ChartKind
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.routes import Route
from navicomputer.refusal import Refusal
from navicomputer.world_looks import Setting, WorldLook

W = TypeVar("W")
"""The world. Naming it here would make the two files import each other."""


@dataclass(frozen=True)
class Demo:
    """A ready campaign, flown in the ruleset's first sample ship."""

    name: str
    origin: str
    destination: str
    data_age: int = FIRST_DATA_AGE


class Rulebook(ABC, Generic[W]):
    key: str
    chart: str = "galaxy"
    """The shipped chart that it plays on."""
    chart_kind: ChartKind = "grid"
    sheet: type[Frozen]
    """The ship's statistics, all of which the crew knows. Every field has a default, as in the next three."""
    skills: type[Frozen]
    options: type[Frozen]
    rules: type[HouseRules]
    memory: type[Frozen] = Frozen
    """What it remembers of each ship, in secret. Every field has a default, as in the next."""
    campaign_memory: type[Frozen] = Frozen
    secrets: type[Frozen] = Frozen
    """What it keeps with a course."""
    rolls: Mapping[str, Dice | None]
    """The name of each roll that it makes, with its dice where they never vary."""
    time_choices: Sequence[Values] = ()
    """The options by which a crew trades time against risk. Each is tried for the likeliest way to meet a deadline."""
    crews_options: Sequence[str] = ()
    """The names of the options that are the crew's to decide, which a player may propose. The rest are the GM's."""
    plot_skill: str
    """The field of `skills` that a plot is usually checked with."""
    checked_skills: Mapping[str, str] = MappingProxyType({})
    """The fields of `skills` that any other check is made with, and what each is called. A talent may name one."""
    plot_numbers: Sequence[str] = ("dc", "bonus")
    """The keys of the tallies of a plot's check. They decide which talents the crew can have."""
    help_gives: Talent | None = None
    """What each helper adds to a plot, where a talent can say it."""
    help_dc: int | None = None
    """Of a helper's own check, where they make one."""
    dc_name: str = "DC"
    """What a repair's difficulty is called."""
    demo: Demo
    system_rows: Sequence[SystemRow]
    jumps_in_a_moment: bool = False
    """To those aboard, however long a jump takes by the calendar."""

    @abstractmethod
    def trial_ship(self, drive_class: float, skill: str | None) -> ShipDesign:
        """The command line's ship: sound, with a navicomputer and a trained astrogator of that `--skill`."""

    def sheet_for(self, described: ShipDescription) -> Values:
        """The fields of its sheet that an imported ship fills."""
        return described.drives

    def first_data(self, age: int) -> tuple[DataRecord, ...]:
        """What a new ship's data banks hold."""
        return (DATA_BANKS.record(-age),)

    def first_memory(self, world: W) -> Values:
        """What it remembers of a new campaign."""
        return {}

    @abstractmethod
    def routes(self, world: W, trip: Trip, stops: Sequence[Place]) -> Sequence[Route]:
        """The routes worth assessing for the trip's kind of route. The engine picks among them."""

    @abstractmethod
    def assess(self, world: W, trip: Trip, route: Route) -> Assessment: ...

    @abstractmethod
    def dial(self, world: W, route: Route | None) -> Dial:
        """The data that a plot of that route would use; with no route, the freshest that is good for any."""

    @abstractmethod
    def astrogator(self, world: W) -> CrewMember | None:
        """Who would make a plot's check."""

    @abstractmethod
    def is_able(self, world: W, member: CrewMember) -> bool:
        """Whether they are fit to make a check."""

    @abstractmethod
    def gauges(self, world: W) -> Sequence[Gauge]: ...

    @abstractmethod
    def facts(self, world: W) -> Sequence[Fact]:
        """For the ship panel and the cockpit alike: nothing secret."""

    def table_facts(self, world: W) -> Sequence[Fact]:
        """What the whole table shares, whichever ship is flown. The cockpit always shows them."""
        return ()

    @abstractmethod
    def drive(self, world: W) -> Drive | None:
        """The drive that would make a jump. A course goes stale when this changes."""

    @abstractmethod
    def grounded(self, world: W) -> str | None:
        """Why the ship can't jump, whatever its course."""

    def plot_window(self, world: W) -> PlotWindow | None:
        """For rules under which a plot is good only for a time. Nothing secret."""
        return None

    def tables(self, world: W) -> Sequence[MishapTable]:
        """Its mishap tables as printed. The GM may rewrite one, with shared effects and that table's outcomes."""
        return ()

    def plots_with(self, world: W, member: CrewMember) -> str:
        """The skill, under rules that give a choice of them."""
        return self.plot_skill

    def check_talents(self, member: CrewMember) -> None:
        """Refuses one that no check could ever use."""
        skills = dict.fromkeys((self.plot_skill, *self.checked_skills))
        for talent in member.talents:
            if talent.skill and talent.skill not in skills:
                whose = f"{member.name}'s talent {talent.name}"
                raise Refusal(f"{whose} can't apply to {talent.skill!r}. Choose from: {', '.join(skills)}.")

    def haste(self, world: W) -> Values:
        """The options for its quickest plot, which Flee uses. Unless it says otherwise, that is its option `rush`."""
        return {name: name == "rush" for name in ("rush", "careful") if name in self.options.model_fields}

    def jump_range(self, world: W) -> float | None:
        """How far one jump can go, in the chart's units, if there is a limit."""
        return None

    def cost_figures(self, world: W, usual: CostFigures) -> CostFigures:
        """For rules that give each ship its own tank, stores and prices. `usual` is what the house rules say."""
        return usual

    def losses(self, world: W) -> Iterable[Loss]:
        """The points that it has lost and that no fault stands for. They are listed and repaired with the faults."""
        return ()

    def remedy(self, world: W, fault: Fault) -> Remedy | None:
        """Other work that ends a fault which has no repair of its own."""
        return None

    def why_no_repairs(self, world: W) -> str | None:
        """Why no repair can be begun just now."""
        return None

    def repair_bonus(self, world: W) -> Tally:
        """What is added to the d20 for a repair that has a DC."""
        return Tally(key="bonus", title="Repair", terms=(), unit="bonus")

    def as_the_crew_knows_it(self, world: W) -> W:
        """Without any secret that the odds would go by, so that the crew can be shown them."""
        return world

    def outlook(self, world: W, course: Course) -> Course:
        """An unflown course with its verdict and its risk as they stand now."""
        return course

    def next_jump(self, world: W, course: Course) -> tuple[int, float]:
        """How long a jump on that course would take, and the share of the course that it would cover."""
        return course.seconds, 1.0

    def timetable(self, world: W, course: Course) -> Timetable:
        """Of a course that is laid in, by what the crew has been told. Of a journey, it is only the next jump."""
        told = course.jump_seconds or (course.seconds if course.timed else 1)
        return Timetable.of(Spread.of(0), told, carries_on=self.carries_on(world))

    def carries_on(self, world: W) -> bool:
        """Whether a jump made now would be fuelled as more of the last one."""
        return False

    def flies_straight_on(self, world: W) -> bool:
        """Whether the jump that has just begun has no scene in the tunnel."""
        return self.jumps_in_a_moment

    def name_from_here(self, world: W) -> str | None:
        """What the crew calls the place, where that isn't its system's name. Nothing secret."""
        return None

    def names_in_use(self, world: W) -> Iterable[str]:
        """Of its own things that a system must not be mistaken for."""
        return ()

    def look_from_here(self, world: W, of_system: WorldLook) -> WorldLook:
        """For rules that know where in its system the ship is. Nothing secret."""
        return of_system

    def setting(self, world: W) -> Setting | None:
        """For rules that can put a ship on the ground or indoors by themselves."""
        return None

    def channels(self, world: W) -> Sequence[Fact]:
        """Whom the ship can reach from where it is."""
        return ()

    @abstractmethod
    def damage(self, world: W, system: SystemStatus) -> Sequence[Fault]:
        """What the GM can do to a system by clicking it."""

    @abstractmethod
    def stale(self, world: W, course: Course) -> str | None:
        """Why an unflown course must be plotted again."""

    @abstractmethod
    def message(self, world: W) -> str | None:
        """The message to spacers, if the ship is where it can hear one."""
