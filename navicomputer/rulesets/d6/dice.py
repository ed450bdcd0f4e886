"""Die codes, the wild die, and their exact odds."""

import random
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, ClassVar, NamedTuple

# A tenth of a second, which is spent when a campaign under these rules opens and so never holds up an action.
import icepool
from pydantic import BeforeValidator

from navicomputer.engine.model.dice import Dice, Face, d
from navicomputer.engine.model.prompt import ShownDie
from navicomputer.refusal import Refusal

MOST_DICE = 30
MOST_SIXES = 100
"""In a row. A longer run is given the same chance, so that no difficulty is called impossible."""
WILD_COLOUR = "#e5484d"


class Code(NamedTuple):
    dice: int
    pips: int

    def __str__(self) -> str:
        return f"{self.dice}D" + (f"+{self.pips}" if self.pips else "")

    @classmethod
    def read(cls, text: object) -> "Code":
        found = re.fullmatch(r"([0-9]{1,2})D6?(?:\+([0-9]))?", "".join(str(text).upper().split()))
        if not found or not 1 <= int(found[1]) <= MOST_DICE:
            raise ValueError(f"write a die code from 1D to {MOST_DICE}D, such as 4D+1")
        return cls(int(found[1]), int(found[2] or 0))


DieCode = Annotated[str, BeforeValidator(lambda text: str(Code.read(text)))]


class WildDice(Dice):
    """A face is their sum, or each die written out: the wild die, its further rolls, and then the others."""

    sides: int = 6
    order: ClassVar[str] = "wild first"
    target_name: ClassVar[str] = "difficulty"

    def __str__(self) -> str:
        return f"{self.count}D"

    @property
    def faces(self) -> range:
        return range(self.count, 6 * (self.count + MOST_SIXES))

    @property
    def shown(self) -> tuple[ShownDie, ...]:
        return (ShownDie(sides=6, colour=WILD_COLOUR, name="wild"), *d(6, self.count - 1).shown)

    def roll(self, chance: random.Random) -> Face:
        each: list[int] = []
        while len(each) < self.count + _sixes(each):
            each.append(d(6).rolled(chance)[0])
        return self.typed(each)

    def typed(self, each: Sequence[int]) -> Face:
        sixes = _sixes(each)
        if sixes and len(each) != self.count + sixes:
            again = f"type the wild die's next roll after its 6, and then the other {self.count - 1}"
            raise Refusal(f"That is {len(each)} dice. For {self}, {again}.")
        super().typed(each[sixes:])
        return " ".join(map(str, each))

    def each(self, face: Face) -> tuple[int, ...]:
        """Nothing for a sum, which doesn't say what the wild die showed unless it is a lone 1."""
        if isinstance(face, int):
            return (1,) * (face == 1)
        return tuple(map(int, face.replace(",", " ").split()))

    def objection(self, face: object) -> str | None:
        if not isinstance(face, str) or not re.fullmatch(r"[0-9]([ ,]+[0-9])*", face):
            return super().objection(face)
        try:
            self.typed(self.each(face))
        except Refusal as refusal:
            return str(refusal)
        return None

    def at_least(self, total: int) -> Fraction:
        """With a 1 on the wild die counted."""
        # What no roll reaches without a 6 on the wild die is a sixth as likely as 6 less.
        sixes = max(0, total // 6 - self.count + 1)
        return Fraction(_sums(self.count).probability(">=", total - 6 * sixes), 6 ** min(sixes, MOST_SIXES))


def _sixes(each: Sequence[int]) -> int:
    return next((index for index, face in enumerate(each) if face != 6), len(each))


@cache
def _sums(count: int) -> icepool.Die:
    """Exact for every total under 6 × count."""
    return icepool.d6.explode(depth=count) + (count - 1) @ icepool.d6
