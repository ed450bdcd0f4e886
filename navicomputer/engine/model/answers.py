"""An answer to one of a rule's requests, as it is saved with an open question."""

from navicomputer.frozen import Frozen

Value = int | str | tuple[str, ...]


class Answer(Frozen):
    value: Value
    is_total: bool = False
    """The GM overwrote a roll's total rather than giving its face."""
    typed: bool = True
    """False where the dice or the default gave it."""
    entered: bool = False
    """A player gave it, from real dice."""
