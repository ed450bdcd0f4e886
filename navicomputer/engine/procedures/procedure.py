"""A rule is a procedure that asks: a function, or a generator that yields requests and is sent their answers.

One with a `Group` appears in the menus, with a form for its arguments. Build its `needs` from `requires`, `barred_by`
and `all_of`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from inspect import get_annotations
from typing import Any, NamedTuple

from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Steps
from navicomputer.frozen import Frozen
from navicomputer.refusal import checked

Body = Callable[..., Steps[None] | None]


class Group(StrEnum):
    """Where the GM screen offers an action."""

    DATA = "data"
    SHIP = "ship"
    TRAVEL = "travel"
    COMMS = "comms"
    STORY = "story"
    GM = "gm"


class NoArgs(Frozen):
    pass


class Listing(NamedTuple):
    """A table for the GM to read."""

    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


Choices = Mapping[str, Mapping[str, str]]
"""For each field of a form, the labels of its values."""


def _no_choices(world: World) -> Choices:
    return {}


def _nothing(world: World) -> None:
    pass


def _no_values(world: World) -> Values:
    return {}


@dataclass(frozen=True)
class Procedure:
    """Its body takes a `Play` and, if it needs any, a model called `args`."""

    id: str
    """Saved campaigns hold it, so it never changes."""
    body: Body
    label: str | Callable[[World], str]
    group: Group | None = None
    merges: bool = False
    """Repeats of it in a row make one undo step."""
    needs: Callable[[World], None] = _nothing
    """Refuses what would be refused whatever the arguments, so that the GM isn't shown a form in vain."""
    suggests: Callable[[World], Values] = _no_values
    """What its form starts with, besides the defaults."""
    crews_choice: bool = False
    """What it asks is for the crew to decide, so the GM can't answer beforehand."""
    choices: Callable[[World], Choices] = _no_choices
    """The fields of its form that are picked from what the campaign holds."""
    listing: Callable[[World], Listing] | None = None
    """Shown in a window of its own. The body then only copies it to the log, if the GM asks."""
    optional: bool = False
    """The GM may cancel it even when it comes off the agenda."""
    campaign_wide: bool = False
    """It is about no one ship, so it is run for the crew's, whichever the GM is looking at."""

    @property
    def args(self) -> type[Frozen]:
        model: type[Frozen] = get_annotations(self.body).get("args", NoArgs)
        return model

    def title(self, world: World) -> str:
        return self.label if isinstance(self.label, str) else self.label(world)

    def __call__(self, **args: Any) -> Call:
        return Call(procedure=self.id, args=checked(self.args, args).model_dump(mode="json"))

    def steps(self, play: Play, call: Call) -> Steps[None]:
        self.needs(play.world)
        args = () if self.args is NoArgs else (checked(self.args, call.args),)
        yield from self.body(play, *args) or ()


def procedure(
    id: str,
    label: str | Callable[[World], str],
    group: Group | None = None,
    merges: bool = False,
    needs: Callable[[World], None] = _nothing,
    suggests: Callable[[World], Values] = _no_values,
    crews_choice: bool = False,
    choices: Callable[[World], Choices] = _no_choices,
    listing: Callable[[World], Listing] | None = None,
    optional: bool = False,
    campaign_wide: bool = False,
) -> Callable[[Body], Procedure]:
    """With a group, the GM screen offers it as an action and builds a form for its arguments."""
    return lambda body: Procedure(
        id, body, label, group, merges, needs, suggests, crews_choice, choices, listing, optional, campaign_wide
    )
