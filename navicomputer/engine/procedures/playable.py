"""A ruleset's procedures, found from a world."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from navicomputer.engine.model.called_checks import CalledCheck
from navicomputer.engine.model.ship import CrewMember, Station
from navicomputer.engine.model.world import AnyRules, World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Procedure
from navicomputer.engine.procedures.requests import Rolled, Steps
from navicomputer.engine.procedures.triggers import Forecast, Trigger
from navicomputer.refusal import Refusal

OwnOutcome = Callable[[Play], Steps[None] | None]


class PlayableRules(AnyRules):
    by_id: Mapping[str, Procedure]
    triggers: Sequence[Trigger]
    forecasts: Sequence[Forecast] = ()
    outcomes: Mapping[str, OwnOutcome] = MappingProxyType({})
    """What the rows of its printed tables do. Each must make sense in hyperspace and out of it."""
    station_skills: Mapping[Station, str] = MappingProxyType({})
    """The one of `checked_skills` that each station is called on for, where the sheet has one."""
    difficulties: Sequence[int] = (10, 15, 20, 25)
    """What easy, average, hard and daunting come to."""

    @abstractmethod
    def called_check(self, play: Play, check: CalledCheck) -> Steps[bool]:
        """Rolls it and logs it. True if it is passed."""

    def merit(self, member: CrewMember, skill: str) -> Any:
        """Sorts the crew by how good they are at it."""
        return getattr(member.read(self.skills), skill)

    @abstractmethod
    def take_damage(self, play: Play, points: int) -> Steps[None] | None:
        """What points of damage from an incident mean under these rules."""

    def repair_check(self, play: Play, dc: int) -> Steps[Rolled]:
        """For a repair that has a DC: d20 and the `repair_bonus`, unless the rules have other dice."""
        bonus = self.repair_bonus(play.world)
        return (yield from play.check("repair", f"{bonus.title} check", bonus, dc))

    @property
    def actions(self) -> list[Procedure]:
        """What the GM screen offers."""
        return [each for each in self.by_id.values() if each.group]

    def procedure(self, procedure_id: str) -> Procedure:
        if procedure_id not in self.by_id:
            raise Refusal(f"These rules have no procedure called {procedure_id!r}.")
        return self.by_id[procedure_id]


def rules_of(world: World) -> PlayableRules:
    assert isinstance(world.ruleset, PlayableRules)
    return world.ruleset
