"""Numbered dice, symbol dice, and where their faces come from."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from navicomputer.engine.model.prompt import Glyph, ShownDie
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal

Face = int | str
"""The sum of numbered dice; each of them written out, where the rules read them singly; or a pool's symbols."""


class Dice(Frozen):
    count: int
    sides: int
    order: ClassVar[str] = ""
    """In which to give them die by die, where the rules need more than their sum."""
    target_name: ClassVar[str] = "DC"
    """What the rules call the number that a check with them must reach."""

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def faces(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    def face_of(self, each: Sequence[int]) -> int:
        """What they come to, given what each die shows."""
        return sum(each)

    @property
    def shown(self) -> tuple[ShownDie, ...]:
        """For the cockpit to draw, over these dice as `str` writes them."""
        return (ShownDie(sides=self.sides),) * self.count

    def rolled(self, chance: random.Random) -> list[int]:
        # Only random() is promised to give the same numbers in every Python.
        return [1 + int(chance.random() * self.sides) for _ in range(self.count)]

    def roll(self, chance: random.Random) -> Face:
        return self.face_of(self.rolled(chance))

    def typed(self, each: Sequence[int]) -> Face:
        """Given die by die, by someone who may have slipped."""
        if len(each) != self.count:
            raise Refusal(f"That is {len(each)} dice, and the roll is {self}.")
        for face in each:
            if objection := d(self.sides).objection(face):
                raise Refusal(objection)
        return self.face_of(each)

    def each(self, face: Face) -> tuple[int, ...]:
        """What each die showed, where the face tells."""
        return ()

    def objection(self, face: object) -> str | None:
        if isinstance(face, int) and face in self.faces:
            return None
        return f"{self} shows {self.faces[0]} to {self.faces[-1]}, not {face}."


def d(sides: int, count: int = 1) -> Dice:
    return Dice(count=count, sides=sides)


class KeptDie(Dice):
    """Two dice, of which only the higher or the lower counts."""

    count: int = 2
    higher: bool

    def __str__(self) -> str:
        return f"{'higher' if self.higher else 'lower'} of 2d{self.sides}"

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    def face_of(self, each: Sequence[int]) -> int:
        return max(each) if self.higher else min(each)


D20 = d(20)
ADVANTAGE, DISADVANTAGE = KeptDie(sides=20, higher=True), KeptDie(sides=20, higher=False)


@dataclass(frozen=True)
class Symbol:
    letter: str
    name: str
    good: bool
    outline: tuple[tuple[float, float], ...]
    """A polygon inside the square from −1 to 1, with y downward, which the windows draw for it."""


@dataclass(frozen=True)
class SymbolDie:
    name: str
    colour: str
    faces: tuple[str, ...]
    """The letters of the symbols on each face."""


@dataclass(frozen=True)
class Pool:
    dice: tuple[tuple[SymbolDie, int], ...]
    symbols: tuple[Symbol, ...]
    added: str = ""
    """Symbols that the rules add to whatever is rolled. They are no part of the face that is rolled or typed."""

    def __str__(self) -> str:
        dice = ", ".join(f"{count} {die.name}" for die, count in self.dice if count) or "no dice"
        return f"{dice}; plus {self.read(self.added)}" if self.added else dice

    @property
    def shown(self) -> tuple[ShownDie, ...]:
        kinds = ((ShownDie(sides=len(die.faces), colour=die.colour, name=die.name), count) for die, count in self.dice)
        return tuple(die for die, count in kinds for _ in range(count))

    def roll(self, chance: random.Random) -> str:
        return "".join(
            die.faces[int(chance.random() * len(die.faces))] for die, count in self.dice for _ in range(count)
        )

    def objection(self, face: object) -> str | None:
        letters = [symbol.letter for symbol in self.symbols]
        if isinstance(face, str) and set(face) <= {*letters, "-"} and len(face) <= 500:
            return None
        key = ", ".join(f"{symbol.letter} {symbol.name}" for symbol in self.symbols)
        return f"These dice show symbols, not {face}. Write a letter for each: {key}; or - for none."

    def read(self, face: str) -> str:
        counts = Counter(face)
        return ", ".join(f"{counts[s.letter]} {s.name}" for s in self.symbols if counts[s.letter]) or "blank"


def glyphs(symbols: Iterable[Symbol], letters: str) -> tuple[Glyph, ...]:
    return tuple(
        Glyph(name=symbol.name, good=symbol.good, outline=symbol.outline, count=letters.count(symbol.letter))
        for symbol in symbols
        if symbol.letter in letters
    )


def chance_for(seed: int, name: str, number: int, reroll: int = 0) -> random.Random:
    """Each name has a stream of its own, so a secret roll never shifts a public one."""
    return random.Random(f"{seed}/{name}/{number}/{reroll}")
