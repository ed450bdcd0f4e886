"""A check that the GM or a story calls for, in words that any rules understand."""

from enum import StrEnum
from typing import NamedTuple

from navicomputer.engine.model.ship import CrewMember

ROLL = "crew-check"
"""The name of its roll."""


class Difficulty(StrEnum):
    EASY = "easy"
    AVERAGE = "average"
    HARD = "hard"
    DAUNTING = "daunting"


class CalledCheck(NamedTuple):
    """As a ruleset is given it to roll."""

    member: CrewMember | None
    skill: str
    """A field of the ruleset's skills, or empty for one that the sheet doesn't list."""
    label: str
    against: int
    """A DC, or as many difficulty dice."""
    rating: str = ""
    """As the GM typed it, in place of what the sheet says."""
