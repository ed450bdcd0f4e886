"""How any layer says no."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

# The command line's help needs a refusal, and shouldn't wait for pydantic.
if TYPE_CHECKING:
    from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound="BaseModel")


class Refusal(Exception):
    """A request that can't be met. Its text names the cause and is fit to show to the GM."""


class Stranding(Refusal):
    """The ship has too little fuel to jump. Between the jumps of a journey, that is news for the crew."""


@dataclass(frozen=True)
class Unread:
    """What a box gives in place of a number that it couldn't read. No model takes one."""

    typed: str
    wanted: str

    def __str__(self) -> str:
        return self.typed


def checked(model: type[M], values: Mapping[str, Any]) -> M:
    """Builds a model from what someone typed, or refuses and names the field at fault."""
    from pydantic_core import ValidationError

    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Refusal(explain(error, model)) from error


def explain(error: "ValidationError", model: "type[BaseModel] | None" = None) -> str:
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".")
    if isinstance(first["input"], Unread):
        reason = f"it should be {first['input'].wanted}"
    if not first["loc"]:
        return f"{reason[0].upper()}{reason[1:]}."
    name = str(first["loc"][0])
    field = model.model_fields.get(name) if model else None
    title = (field and field.title) or name.replace("_", " ").capitalize()
    if first["type"] == "missing":
        return f"{title} is missing."
    if first["type"] == "string_too_short" and not first["input"].strip():
        return f"{title} can't be empty."
    if first["type"] == "string_too_long":
        return f"{title} can't be over {first['ctx']['max_length']:,} characters."
    if isinstance(first["input"], list | tuple | dict):
        return f"{title}: {reason}."
    return f"{title} can't be {str(first['input'])[:60]!r}: {reason}."
