"""A player's roll as the whole table may see it. It has no place for a DC, or for the terms of a bonus."""

from navicomputer.frozen import Frozen


class ShownDie(Frozen):
    """One die to draw. Any kind of dice describes itself as a row of these."""

    sides: int
    colour: str = ""
    """Empty for an ordinary numbered die."""
    name: str = ""
    """Written under it, such as `wild`."""


class Glyph(Frozen):
    """So many of one symbol."""

    name: str
    good: bool
    outline: tuple[tuple[float, float], ...]
    count: int


class Progress(Frozen):
    """A task that takes several rolls."""

    label: str
    done: int
    of: int


class CalledRoll(Frozen):
    who: str
    label: str
    dice: tuple[ShownDie, ...]
    written: str
    """The dice in their own words, with the bonus: `d20 +9`. Empty where the dice are all there is to say."""
    added: tuple[Glyph, ...] = ()
    symbols: tuple[Glyph, ...] = ()
    """One of each that the dice can show. Numbered dice have none."""
    order: str = ""
    """In which to give real dice, where that matters."""


class RollResult(Frozen):
    who: str
    label: str
    number: int
    """Tells it from an earlier roll that came out the same."""
    total: int | None = None
    symbols: tuple[Glyph, ...] = ()
    entered: bool = False
    """By a player, from real dice."""


class Purchase(Frozen):
    label: str
    prices: tuple[Glyph, ...]
    """Any one of these pays for it."""
    bought: int = 0
    keys: tuple[str, ...] = ()
    """Of the offer at each price."""
    affordable: tuple[bool, ...] = ()


class Decision(Frozen):
    """A choice that the players make aloud. The GM's options, with their odds, are no part of it."""

    question: str
    after: RollResult | None = None
    """The roll that has brought them to it."""
    options: tuple[str, ...] = ()
    """The names of a scene's choices."""
    voters: tuple[tuple[str, ...], ...] = ()
    """For each choice, who has voted for it. Empty until someone has voted."""


class Prompt(Frozen):
    decision: Decision | None = None
    called: CalledRoll | None = None
    result: RollResult | None = None
    """The latest. Beside a call, it is the roll before in the same task."""
    share: tuple[Glyph, ...] = ()
    """What the players have left to spend."""
    purchases: tuple[Purchase, ...] = ()
    picked: tuple[str, ...] = ()
    """The keys of the offers that they have bought so far."""
    progress: Progress | None = None
    waiting: bool = False
    """The task is not over, so this stays up."""
    request: str = ""
    """The id that an answer must name. It is made only of what the crew has seen."""
    audience: tuple[str, ...] = ()
    """The names of those of the crew who may answer."""
