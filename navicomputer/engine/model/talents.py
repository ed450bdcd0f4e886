"""A named talent of one of the crew, and what it does to a check under any rules."""

from collections.abc import Collection
from enum import StrEnum

from pydantic import Field

from navicomputer.engine.model.fields import Name
from navicomputer.frozen import Frozen

MOST_TALENTS = 12


class TalentEffect(StrEnum):
    SETBACKS = "remove setbacks"
    BOOSTS = "add boost dice"
    UPGRADES = "upgrade the ability"
    ADVANTAGE = "add advantage"
    BONUS = "add a bonus"
    DICE = "add dice"
    DIFFICULTY = "lower the difficulty"
    TIME = "halve the plotting time"

    @property
    def numbers(self) -> tuple[str, ...]:
        """The keys of a check's tallies that it changes."""
        return _NUMBERS.get(self, ())

    @classmethod
    def possible(cls, plot_numbers: Collection[str]) -> list["TalentEffect"]:
        """Under rules whose plot has tallies with those keys."""
        return [each for each in cls if each is cls.TIME or set(each.numbers) & set(plot_numbers)]


_NUMBERS = {
    TalentEffect.SETBACKS: ("setbacks",),
    TalentEffect.BOOSTS: ("boosts",),
    TalentEffect.UPGRADES: ("ability",),
    TalentEffect.ADVANTAGE: ("automatic",),
    TalentEffect.BONUS: ("bonus",),
    TalentEffect.DICE: ("dice",),
    TalentEffect.DIFFICULTY: ("dc", "difficulty"),
}


class Talent(Frozen):
    name: Name = Field(title="Talent")
    skill: str = Field(default="", max_length=40, title="Applies to")
    """A field of the ruleset's skills. With none it is for plotting, whatever the skill."""
    effect: TalentEffect = Field(title="Effect")
    amount: int = Field(default=1, ge=1, le=20, title="By")
    """Halving takes none."""
    helps: bool = Field(default=False, title="Helps others", description="It counts whoever aboard makes the check.")
