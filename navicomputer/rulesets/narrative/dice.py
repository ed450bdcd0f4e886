"""The six dice, their symbols, and how a pool is built and read."""

from typing import NamedTuple

from pydantic import TypeAdapter

from navicomputer.engine.model.dice import Pool, Symbol, SymbolDie
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.rulesets.narrative import KEY

SUCCESS, ADVANTAGE, TRIUMPH, FAILURE, THREAT, DESPAIR = "SARFTD"


SYMBOLS = TypeAdapter(tuple[Symbol, ...]).validate_python(tables_of(KEY)["symbols"])
DICE = {die.name: die for die in TypeAdapter(list[SymbolDie]).validate_python(tables_of(KEY)["dice"])}


def upgraded(dice: int, upgrades: int) -> tuple[int, int]:
    """How many d8 and d12 there are afterwards. With no d8 left to turn, an upgrade adds one."""
    spare = max(0, upgrades - dice)
    return max(0, dice - upgrades) + spare % 2, min(dice, upgrades) + spare // 2


def pool_of(
    characteristic: int,
    ranks: int,
    difficulty: int,
    upgrades: int = 0,
    boosts: int = 0,
    setbacks: int = 0,
    added: str = "",
    ability_upgrades: int = 0,
) -> Pool:
    ability, proficiency = upgraded(max(characteristic, ranks), min(characteristic, ranks) + ability_upgrades)
    plain, challenge = upgraded(difficulty, upgrades)
    good = {"proficiency": proficiency, "ability": ability, "boost": boosts}
    bad = {"challenge": challenge, "difficulty": plain, "setback": setbacks}
    return Pool(tuple((DICE[name], count) for name, count in (good | bad).items()), SYMBOLS, added)


class Result(NamedTuple):
    """What is left once the symbols have cancelled. Failure and threat are negative."""

    successes: int
    advantage: int
    triumphs: int
    despairs: int

    @classmethod
    def of(cls, face: str) -> "Result":
        count = face.count
        successes = count(SUCCESS) + count(TRIUMPH) - count(FAILURE) - count(DESPAIR)
        return cls(successes, count(ADVANTAGE) - count(THREAT), count(TRIUMPH), count(DESPAIR))

    @property
    def passed(self) -> bool:
        return self.successes >= 1

    @property
    def purse(self) -> str:
        """What there is to spend. The first success went on passing."""
        net = SUCCESS * (self.successes - 1) + ADVANTAGE * self.advantage + THREAT * -self.advantage
        return net + TRIUMPH * self.triumphs + DESPAIR * self.despairs
