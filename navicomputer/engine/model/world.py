"""A state together with its chart and its ruleset: all that a rule may read."""

from collections.abc import Callable, Hashable
from copy import copy
from operator import is_
from typing import Any, TypeVar

from pydantic import BaseModel

from navicomputer.dates.reading import read_date
from navicomputer.engine.model.house_rules import HouseRules
from navicomputer.engine.model.rulebook import Rulebook
from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.state import GameState, Pending
from navicomputer.engine.model.status import SystemStatus
from navicomputer.engine.model.tables import MishapTable
from navicomputer.engine.model.travel import Trip
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal, checked

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
NO_PLAN = "Choose a destination first."
_NO_BEARING_ON_A_TRIP = {"ship", "pending", "going_on", "scenes", "hurt", "settled", "foreseeing", "log_edits", "faces"}


class World:
    """Immutable. Making one checks the parts of the state whose shape the ruleset declares."""

    def __init__(self, state: GameState, base_chart: Chart, ruleset: "Rulebook[World]") -> None:
        self.state, self.base_chart, self.ruleset = state, base_chart, ruleset
        self._shared: dict[Hashable, tuple[tuple[object, ...], Any]] = {}
        self._check(None)

    def _check(self, known: GameState | None) -> None:
        """What is as it was in a state already known needn't be checked again."""
        state, ship, ruleset = self.state, self.state.ship, self.ruleset
        if not known or state.edits is not known.edits:
            self.chart = state.edits.applied_to(self.base_chart)
        if not known or ship.sheet != known.ship.sheet:
            self._sheet = checked(ruleset.sheet, ship.sheet)
        if not known or state.house_rules != known.house_rules:
            self.house: HouseRules = checked(ruleset.rules, state.house_rules)
        if not known or ship.memory != known.ship.memory:
            self._memory = checked(ruleset.memory, ship.memory)
        if not known or state.memory != known.memory:
            self._campaign_memory = checked(ruleset.campaign_memory, state.memory)
        if not known or ship.crew != known.ship.crew:
            for member in ship.crew:
                checked(ruleset.skills, member.skills)
                ruleset.check_talents(member)
        if ship.plan and not (known and ship.plan is known.ship.plan):
            checked(ruleset.options, ship.plan.options)
        self._worked_out: dict[Hashable, Any] = {}
        self._by_ship: dict[int, World] = {}

    def with_state(self, state: GameState) -> "World":
        world = copy(self)
        world.state = state
        world._check(self.state)
        return world

    def with_question(self, pending: Pending | None) -> "World":
        """No rule reads the open question, so all that has been worked out still holds."""
        world = copy(self)
        world.state, world._by_ship = self.state.but(pending=pending), {}
        return world

    def for_ship(self, ship_id: int) -> "World":
        """The same world with that ship acting."""
        if ship_id == self.ship.id:
            return self
        if ship_id not in self._by_ship:
            self._by_ship[ship_id] = self.with_state(self.state.acting_as(ship_id))
        return self._by_ship[ship_id]

    @property
    def for_crew(self) -> "World":
        return self.for_ship(self.state.aboard)

    @property
    def crew_is_aboard(self) -> bool:
        return self.ship.id == self.state.aboard

    @property
    def in_void(self) -> bool:
        """The crew is in a jump that is only a moment to them."""
        return self.ruleset.jumps_in_a_moment and self.state.crews_ship.voyage is not None

    @property
    def trip_basis(self) -> object:
        """All that a trip's figures may depend on, but for the trip itself. Whatever is not left out here counts."""
        ship = self.ship.but(plan=None, course=None, rolls_made={}, alert=None)
        return ship, {name: value for name, value in self.state if name not in _NO_BEARING_ON_A_TRIP}

    def following(
        self,
        key: Hashable,
        basis: tuple[object, ...],
        work_out: Callable[[], T],
        still_holds: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """As `once`, but the worlds that follow from this one share it for as long as the basis is the same objects."""
        kept = self._shared.get(key)
        if not kept or len(basis) != len(kept[0]) or not all(map(is_, basis, kept[0])) or not still_holds(kept[1]):
            kept = self._shared[key] = basis, work_out()
        found: T = kept[1]
        return found

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what is slow to work out from this world, and is asked for often."""
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        found: T = self._worked_out[key]
        return found

    @property
    def ship(self) -> Ship:
        return self.state.ship

    @property
    def trip(self) -> Trip:
        """The plan, for whatever can't be done without one."""
        if self.ship.plan is None:
            raise Refusal(NO_PLAN)
        return self.ship.plan

    @property
    def now(self) -> int:
        return self.state.now

    def moment(self, time: float) -> str:
        """As the campaign's calendar writes it."""
        return self.state.calendar.moment(time)

    def read_date(self, text: str) -> int:
        return read_date(text, self.state.calendar, self.now)

    def sheet(self, model: type[M]) -> M:
        assert isinstance(self._sheet, model)
        return self._sheet

    def memory(self, model: type[M]) -> M:
        assert isinstance(self._memory, model)
        return self._memory

    def campaign_memory(self, model: type[M]) -> M:
        assert isinstance(self._campaign_memory, model)
        return self._campaign_memory

    def rules(self, model: type[M]) -> M:
        assert isinstance(self.house, model)
        return self.house

    def table(self, printed: MishapTable) -> MishapTable:
        """As the GM has rewritten it."""
        return self.state.tables.get(printed.key, printed)

    @property
    def system(self) -> System | None:
        """The system that the ship is in, if it is in one."""
        return None if self.ship.voyage else self.chart.systems.get(self.ship.place.id or "")

    @property
    def fitted(self) -> dict[str, SystemStatus]:
        """The systems that the ship has, by key. Their conditions are not filled in."""
        rows = self.ruleset.system_rows
        return {row.key: row.status(self.ship) for row in rows if row.is_fitted(self.ship, self._sheet)}

    def works(self, system: str) -> bool:
        """Whether the ship has that system, and damage hasn't put it out."""
        row = next((row for row in self.ruleset.system_rows if row.key == system), None)
        return row is not None and row.is_fitted(self.ship, self._sheet) and row.works(self.ship)

    @property
    def at_port(self) -> bool:
        return self.system is not None and self.system.port

    @property
    def blockades(self) -> Avoid:
        """The open ones that stop this ship."""
        blockades, passed = self.state.edits.blockades, self.state.planned.let_through
        return blockades.minus(passed) if passed.names and self.crew_is_aboard else blockades

    def position(self, time: float) -> tuple[float, float, float]:
        """Where the ship really is."""
        ship = self.ship
        return ship.course.point_at(ship.voyage.share_at(time)) if ship.voyage and ship.course else ship.place.point


AnyRules = Rulebook[World]
