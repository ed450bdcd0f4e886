"""Something that happens to a ship, as data: a mishap table's row, a planned event or an encounter."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from navicomputer.engine.model.fields import MOST_CREDITS, Name, Paragraph, Seconds, SystemName
from navicomputer.engine.model.status import Condition, HazardLook, Part
from navicomputer.frozen import Frozen
from navicomputer.gametime import HOUR
from navicomputer.marks import Refers
from navicomputer.refusal import Refusal, checked


class DropOut(Frozen):
    kind: Literal["drop out"] = "drop out"


class Damage(Frozen):
    """Points, taken by the ruleset's own means; a system put in that condition; or both."""

    kind: Literal["damage"] = "damage"
    points: int = Field(default=0, ge=0, le=9999, title="Points")
    system: Part | None = Field(default=None, title="System")
    condition: Literal["impaired", "damaged", "disabled", "destroyed"] = Field(default="damaged", title="Leaves it")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.points and not self.system:
            raise ValueError("It needs points or a system")
        return self

    @property
    def severity(self) -> int:
        return Condition(self.condition).severity


class Delay(Frozen):
    kind: Literal["delay"] = "delay"
    time: Seconds = Field(default=HOUR, title="Time")


class Payment(Frozen):
    kind: Literal["credits"] = "credits"
    amount: int = Field(ge=-MOST_CREDITS, le=MOST_CREDITS, title="Amount (− for a charge)")


class Reveal(Frozen):
    kind: Literal["reveal"] = "reveal"
    name: Annotated[Name, Refers.TYPED_SYSTEM, Refers.LANE, Refers.SHIP, Refers.TERRITORY] = Field(
        title="System, lane, ship or territory"
    )


CALL = "call"
"""The key of a log entry's `detail` that holds a message with a caller."""


def _listed(names: object) -> object:
    return [name.strip() for name in names.split(",") if name.strip()] if isinstance(names, str) else names


class Message(Frozen):
    kind: Literal["message"] = "message"
    text: Paragraph = Field(min_length=1, title="Text")
    caller: str = Field(default="", max_length=80, title="From")
    """With one, it fills the cockpit as a call, under any face that the campaign keeps for that name."""
    to: Annotated[tuple[Name, ...], BeforeValidator(_listed)] = Field(
        default=(), max_length=40, title="Only to", examples=["everyone"]
    )
    """Names or stations. With any, it is a secret of theirs."""


class Elsewhere(Frozen):
    kind: Literal["somewhere else"] = "somewhere else"
    system: SystemName = Field(default="", max_length=80, title="System (blank to choose then)")


_Prepared = Annotated[Name, Refers.TYPED_SYSTEM, Refers.LANE, Refers.SHIP]


class Begin(Frozen):
    kind: Literal["begin"] = "begin"
    name: _Prepared = Field(title="What waits")


class End(Frozen):
    kind: Literal["end"] = "end"
    name: _Prepared = Field(title="What is prepared")


class Outcome(Frozen):
    """What one of the ruleset's printed rows does."""

    kind: Literal["outcome"] = "outcome"
    name: str


SharedEffect = DropOut | Damage | Delay | Payment | Reveal | Message | Elsewhere | Begin | End
SHARED_EFFECTS: dict[str, type[Frozen]] = {each.model_fields["kind"].default: each for each in get_args(SharedEffect)}
MOST_EFFECTS = 20


def _each_understood(effects: object) -> object:
    """Names the effect at fault, and its field, in plainer words than a union's."""
    for number, effect in enumerate(effects if isinstance(effects, list) else (), start=1):
        if isinstance(effect, dict):
            model = (SHARED_EFFECTS | {"outcome": Outcome}).get(str(effect.get("kind")))
            if model is None:
                raise ValueError(f"number {number} needs a kind, one of: {', '.join(SHARED_EFFECTS)}, outcome")
            try:
                checked(model, effect)
            except Refusal as refusal:
                raise ValueError(f"number {number}, {effect['kind']}. {refusal}") from refusal
    return effects


AnyEffect = SharedEffect | Outcome
Effects = Annotated[
    tuple[Annotated[AnyEffect, Field(discriminator="kind")], ...],
    Field(max_length=MOST_EFFECTS),
    BeforeValidator(_each_understood),
]


class Incident(Frozen):
    name: str
    line: str = ""
    """To read aloud."""
    look: HazardLook = HazardLook.CUT_OUT
    effects: Effects = ()
    """In the order that they happen. With none, it is only story."""

    @property
    def outcomes(self) -> list[str]:
        return [effect.name for effect in self.effects if isinstance(effect, Outcome)]
