"""The one walk over a whole state, which changes every field that has a given mark.

So any field whose type comes from `marks.py`, in a ruleset's memory too, follows a rename or a change of date.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import repeat
from operator import is_
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.state import Call, GameState
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.playable import PlayableRules, rules_of
from navicomputer.frozen import Frozen
from navicomputer.marks import Declared, Refers

Change = Callable[[Any], Any]
Changes = Mapping[Refers | type[Frozen], Change]


def followed(world: World, changes: Changes) -> GameState:
    """Its state, with what rulesets declare and the arguments of calls, changed wherever a mark or a model is listed.

    A model is changed after its fields. Whatever comes out the same is the same object.
    """
    state: GameState = _Walk(rules_of(world), changes).model(world.state)
    return state


def mentioned(world: World, *marks: Refers) -> set[Any]:
    """The values of all the fields that have one of those marks."""
    found = set()

    def note(value: Any) -> Any:
        found.add(value)
        return value

    followed(world, dict.fromkeys(marks, note))
    return found


class _Walk:
    def __init__(self, rules: PlayableRules, changes: Changes) -> None:
        self._rules, self._changes = rules, changes
        self._plans: dict[type[BaseModel], dict[str, Change]] = {}

    def model(self, value: Any) -> Any:
        if not isinstance(value, Frozen):
            return value
        if changed := self._changed_fields(value):
            value = value.but(**changed)
        if isinstance(value, Call) and (procedure := self._rules.by_id.get(value.procedure)):
            args = self._values(procedure.args, value.args)
            value = value if args is value.args else value.but(args=args)
        change = self._changes.get(type(value))
        return _same_if_equal(value, change(value)) if change else value

    def _changed_fields(self, model: BaseModel) -> dict[str, Any]:
        held = model.__dict__
        return {
            name: new for name, step in self._plan(type(model)).items() if (new := step(held[name])) is not held[name]
        }

    def _values(self, model: type[Frozen], values: Values) -> Values:
        if not self._plan(model):
            return values
        try:
            typed = model.model_validate(values)
        except ValidationError:
            # They are refused when they are used, which is no reason to refuse a rename.
            return values
        changed = self._changed_fields(typed)
        return values | typed.but(**changed).model_dump(mode="json", include=set(changed)) if changed else values

    def _plan(self, model: type[BaseModel]) -> dict[str, Change]:
        """What to do with each of its fields that may hold something marked."""
        if model not in self._plans:
            steps = {name: self._step(field.annotation, field.metadata) for name, field in model.model_fields.items()}
            self._plans[model] = {name: step for name, step in steps.items() if step}
        return self._plans[model]

    def _step(self, kind: Any, marks: Sequence[Any]) -> Change | None:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._step(parts[0], [*marks, *parts[1:]])
        if declared := next((mark for mark in marks if isinstance(mark, Declared)), None):
            model = getattr(self._rules, declared.value)
            return lambda values: values and self._values(model, values)
        if origin is None:
            return self._leaf(kind, marks)
        steps = [self._step(part, marks) for part in parts]
        if not any(steps):
            return None
        if origin in (Union, UnionType):
            return _one_of(list(dict.fromkeys(filter(None, steps))))
        every = [step or _unchanged for step in steps]
        if issubclass(origin, Mapping):
            return _each_entry(*every)
        return _each_item(origin, every if origin is tuple and ... not in parts else every[0])

    def _leaf(self, kind: Any, marks: Sequence[Any]) -> Change | None:
        if isinstance(kind, type) and issubclass(kind, Frozen):
            return self.model
        changes = [self._changes[m] for m in marks if isinstance(m, Refers) and m in self._changes]
        if not changes or kind not in (str, int, float):
            return None
        return lambda value: reduce(_changed_by, changes, value) if isinstance(value, kind) else value


def _changed_by(value: Any, change: Change) -> Any:
    return _same_if_equal(value, change(value))


def _unchanged(value: Any) -> Any:
    return value


def _same_if_equal(old: Any, new: Any) -> Any:
    return old if new is old or new == old else new


def _one_of(steps: list[Change]) -> Change:
    """Each step leaves alone a value that is not of its type."""

    def step(value: Any) -> Any:
        return next((new for each in steps if (new := each(value)) is not value), value)

    return steps[0] if len(steps) == 1 else step


def _each_item(container: type, steps: Change | list[Change]) -> Change:
    def step(items: Any) -> Any:
        if not isinstance(items, container):
            return items
        old: Any = items
        new = [each(item) for each, item in zip(steps if isinstance(steps, list) else repeat(steps), old, strict=False)]
        return old if all(map(is_, new, old)) else type(old)(new)

    return step


def _each_entry(of_key: Change, of_value: Change) -> Change:
    def step(entries: Any) -> Any:
        if not isinstance(entries, dict):
            return entries
        return _same_if_equal(entries, {of_key(key): of_value(value) for key, value in entries.items()})

    return step
