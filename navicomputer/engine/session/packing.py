"""A state as JSON, with its large fields cut into parts. Undo steps share the parts that haven't changed.

So an action costs, in time and in the file, what it changed and not what the campaign holds. With 2,000
planned events, a whole state is 1.9 MB, which would be written at each action and kept for 200. Packed, a step is 2 kB.
"""

import hashlib
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from navicomputer.engine.model.state import GameState
from navicomputer.frozen import Frozen
from navicomputer.marks import PICTURE_ID

LARGE = 1000
"""Characters. A smaller field stays with the rest."""
ITEMS_TO_A_PART = 16
"""On average."""
VALUES_KEPT = 100


@dataclass(frozen=True)
class Part:
    id: str
    text: str

    @classmethod
    def of(cls, text: str) -> "Part":
        return cls(hashlib.sha256(text.encode()).hexdigest()[:20], text)

    @cached_property
    def pictures(self) -> list[str]:
        return PICTURE_ID.findall(self.text)


Parts = tuple[Part, ...]


@dataclass(frozen=True)
class Packed:
    rest: str
    """The JSON of all but the large fields."""
    large: Mapping[str, Parts] = field(default_factory=dict)
    """The JSON of each is its parts, end to end."""

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.id: part for parts in self.large.values() for part in parts}

    @cached_property
    def pictures(self) -> frozenset[str]:
        return frozenset(PICTURE_ID.findall(self.rest)).union(*(part.pictures for part in self.parts.values()))


class Packer:
    """Remembers the last state that it packed or unpacked, and does no work again for what is the same."""

    def __init__(self) -> None:
        self._fields: dict[str, tuple[Any, Parts]] = {}
        """Each value, with no parts if it is small."""
        self._recent: dict[tuple[str, Parts], Any] = {}
        """Earlier values of large fields, so that an undo needn't read them again. They share most of their items."""
        self._items: dict[str, dict[int, tuple[Frozen, str]]] = {}
        """For each list, the JSON of its items by their identity, which holding them keeps from being used again."""

    def pack(self, state: GameState) -> Packed:
        for name, declared in GameState.model_fields.items():
            value = getattr(state, name)
            if declared.is_required() or not (value and isinstance(value, tuple | dict | Frozen)):
                self._fields.pop(name, None)
            elif name not in self._fields or not _same(value, self._fields[name][0]):
                self._fields[name] = value, self._parts(state, name)
                self._keep(name)
        large = {name: parts for name, (_, parts) in sorted(self._fields.items()) if parts}
        return Packed(state.model_dump_json(exclude=set(large)), large)

    def unpack(self, packed: Packed) -> GameState:
        held = {key[0]: self._recent[key] for key in packed.large.items() if key in self._recent}
        read = (
            f',"{name}":{"".join(p.text for p in parts)}' for name, parts in packed.large.items() if name not in held
        )
        state = GameState.model_validate_json(packed.rest.removesuffix("}") + "".join(read) + "}")
        state = state.but(**held) if held else state
        self._fields = {name: (getattr(state, name), parts) for name, parts in packed.large.items()}
        for name in packed.large:
            self._keep(name)
        return state

    def _keep(self, name: str) -> None:
        value, parts = self._fields[name]
        if parts:
            self._recent.pop((name, parts), None)
            self._recent[name, parts] = value
        if len(self._recent) > VALUES_KEPT:
            del self._recent[next(iter(self._recent))]

    def _parts(self, state: GameState, name: str) -> Parts:
        value = getattr(state, name)
        if _is_long_list(value):
            texts = self._list(name, value)
        elif isinstance(value, Frozen) and (lists := {key: each for key, each in value if _is_long_list(each)}):
            texts = [value.model_dump_json(exclude=set(lists)).removesuffix("}")]
            for key, items in lists.items():
                comma = "," if texts != ["{"] else ""
                texts += [f'{comma}"{key}":', *self._list(f"{name}.{key}", items)]
            texts.append("}")
        else:
            texts = [state.model_dump_json(include={name}).removeprefix(f'{{"{name}":').removesuffix("}")]
        if sum(map(len, texts)) < LARGE:
            return ()
        had = {part.text: part for part in self._fields[name][1]} if name in self._fields else {}
        return tuple(had.get(text) or Part.of(text) for text in texts)

    def _list(self, name: str, items: tuple[Frozen, ...]) -> list[str]:
        known = self._items.get(name, {})
        held = self._items[name] = {id(item): known.get(id(item)) or (item, item.model_dump_json()) for item in items}
        return list(_runs([held[id(item)][1] for item in items]))


def _is_long_list(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) > ITEMS_TO_A_PART and isinstance(value[0], Frozen)


def _same(one: Any, other: Any) -> bool:
    return one is other or (one == other and (not isinstance(one, dict) or list(one) == list(other)))


def _runs(items: list[str]) -> Iterator[str]:
    """A list's JSON in pieces. The items themselves say where one ends, so taking one out changes only its own."""
    run, start = [], "["
    for number, item in enumerate(items, start=1):
        run.append(item)
        if number == len(items) or zlib.crc32(item.encode()) % ITEMS_TO_A_PART == 0:
            yield start + ",".join(run) + ("]" if number == len(items) else "")
            run, start = [], ","
