"""Which phone has which seat, what each is sent, and what each may ask for. It all runs on the table's own thread."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from navicomputer.engine.crew.view import KnownMap, PlayerView
from navicomputer.outputs.web import wire
from navicomputer.refusal import Refusal
from navicomputer.table import seats
from navicomputer.table.seats import WHOLE_TABLE, Seat
from navicomputer.table.table import PAUSED, Table

GUEST = ""
"""In place of the token of any phone that has no seat and has asked for none."""
MOST_ASKING = 16


@dataclass(frozen=True)
class Claim:
    name: str


@dataclass(frozen=True)
class Leave:
    pass


_ASKED: dict[str, type] = {
    "claim": Claim,
    "leave": Leave,
    "punch": seats.Punch,
    "pick": seats.Pick,
    "propose": seats.Propose,
    "repair": seats.ProposeRepair,
    "roll": seats.Reply,
    "vote": seats.Vote,
    "buy": seats.Buy,
    "put-through": seats.PutThrough,
    "reveal": seats.Reveal,
    "write": seats.Write,
}
_reader: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Sent:
    """All that one phone may fetch."""

    body: bytes
    known_map: KnownMap | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def version(self) -> str:
        """It goes by the content, and so counts nothing that the phone hasn't seen."""
        return hashlib.sha256(self.body).hexdigest()[:16]


def tag(token: str) -> str:
    """Shown on the phone and to the GM, who can then tell apart two phones that ask for one name."""
    return f"{int(hashlib.sha256(token.encode()).hexdigest(), 16) % 1000:03}"


class Phones:
    def __init__(self, table: Table, admitted: Mapping[str, str] | None = None) -> None:
        self.table, self.admitted = table, dict(admitted or {})
        """Names, by each phone's token."""
        self.asking: dict[str, str] = {}
        self.on_change: Callable[[], None] = lambda: None
        self._here: set[str] = set()
        """A seat from another evening counts only once its phone has come back."""
        self._views: dict[Seat, PlayerView] = {}
        self._pictures: dict[str, bytes] = {}
        self._map: tuple[KnownMap | None, str | None] = None, None

    def arrived(self, token: str) -> None:
        if token in self.admitted.keys() - self._here:
            self._here.add(token)
            self._changed()

    def lose_touch(self) -> None:
        """The key has changed or gone. Seats are kept, and count again as their phones come back."""
        self._here.clear()
        self.asking.clear()
        self.table.seat(frozenset())

    def claims(self) -> dict[str, str]:
        """In words for the GM, by token."""
        taken = set(self.admitted.values())
        return {
            token: f"{name}? Phone {tag(token)} asks for {'a seat that is taken' if name in taken else 'the seat'}"
            for token, name in self.asking.items()
        }

    def admit(self, token: str) -> None:
        """In place of any other phone in that seat."""
        if name := self.asking.pop(token, None):
            self.admitted = {each: whose for each, whose in self.admitted.items() if whose != name} | {token: name}
            self._here.add(token)
            self._changed()

    def unseat(self, token: str) -> None:
        self.asking.pop(token, None)
        self.admitted.pop(token, None)
        self._changed()

    def _changed(self) -> None:
        self.table.seat(frozenset(name for token, name in self.admitted.items() if token in self._here))
        self.on_change()

    def handle(self, token: str, kind: str, body: bytes) -> None:
        try:
            asked = _reader(_ASKED[kind]).validate_json(body, strict=True)
        except (KeyError, ValidationError) as error:
            raise Refusal("That is not something that a datapad can ask for.") from error
        if isinstance(asked, Claim):
            self._claim(token, asked.name)
        elif isinstance(asked, Leave):
            self.unseat(token)
        elif token in self.admitted:
            self.table.submit(Seat(self.admitted[token]), asked)
        else:
            raise Refusal("Take a seat first.")

    def _claim(self, token: str, name: str) -> None:
        if self.table.covered:
            raise Refusal(PAUSED)
        if name not in (member.label for member in self.table.view().ship.crew):
            raise Refusal("Nobody of that name is aboard.")
        if len(self.asking) >= MOST_ASKING:
            raise Refusal("Too many phones are asking for a seat. Ask the GM.")
        if token not in self.admitted and self.asking.get(token) != name:
            self.asking[token] = name
            self._changed()
            self.table.tell_gm(f"A phone asks for {name}'s seat.")

    def look(self) -> None:
        """After any change. Between changes only the clock moves."""
        self._views = self.table.views([WHOLE_TABLE, *map(Seat, self.admitted.values())])
        named = {picture: seat for seat, view in self._views.items() for picture in view.named_pictures}
        found = {each: self._pictures.get(each) or self.table.picture(each, seat) for each, seat in named.items()}
        self._pictures = {picture: image for picture, image in found.items() if image}

    def to_send(self, style: Mapping[str, Any]) -> dict[str, Sent]:
        """By token. `style` is how the page is to look."""
        pace, sent = self.table.pace, {}
        wall, countdown = pace.wall_in_stretch(), None if self.table.frozen else pace.countdown_left
        for token in (GUEST, *self.asking, *self.admitted):
            view = self._views.get(Seat(self.admitted.get(token)), self._views[WHOLE_TABLE])
            known = view.known_map if view.pad else None
            page = {
                "style": style,
                "seat": self.admitted.get(token),
                "asking": {"name": self.asking[token], "tag": tag(token)} if token in self.asking else None,
                "map": known and self._version_of(known),
                "view": wire.shown(view, wall, countdown),
            }
            pictures = {each: self._pictures[each] for each in view.named_pictures if each in self._pictures}
            sent[token] = Sent(json.dumps(page, separators=(",", ":")).encode(), known, pictures)
        return sent

    def _version_of(self, known: KnownMap) -> str | None:
        if known is not self._map[0]:
            self._map = known, f"{hash(known):x}"
        return self._map[1]
