"""Which secrets the players have read, and their notes to the GM.

Neither is an action. That would hold the clock, and so tell the whole table, and the GM's next undo would take it back.
"""

import zlib
from typing import NamedTuple

from navicomputer.engine.crew.view import Letter
from navicomputer.engine.model.log import PRIVATE, LogFilter, PrivateWords
from navicomputer.engine.session.campaign import Campaign
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal

LONGEST_NOTE, MOST_WAITING, MOST_KEPT = 500, 10, 200


class Note(Frozen):
    player: str
    text: str


class Logged(NamedTuple):
    """Private words, as one player has them."""

    player: str
    words: PrivateWords
    receipt: str


class Mail(Frozen):
    read: frozenset[str] = frozenset()
    """Receipts."""
    notes: tuple[Note, ...] = ()
    """Until the GM takes them, which puts them in the log."""

    def with_note(self, player: str, text: str) -> "Mail":
        note = Note(player=player, text=" ".join(text.split()))
        if not 0 < len(note.text) <= LONGEST_NOTE:
            raise Refusal(f"A note has from 1 to {LONGEST_NOTE} characters.")
        if sum(each.player == player for each in self.notes) >= MOST_WAITING:
            raise Refusal(f"The GM has {MOST_WAITING} notes of yours still to read.")
        return self if note in self.notes else self.but(notes=(*self.notes, note))

    def without(self, note: Note) -> "Mail":
        return self.but(notes=[each for each in self.notes if each != note])

    def letters(self, player: str, logged: list[Logged]) -> tuple[Letter, ...]:
        """A secret's words leave the GM's computer only once it counts as read."""
        kept = (
            Letter(
                text=words.text if words.from_player or receipt in self.read else None,
                caller=words.caller,
                from_player=words.from_player,
            )
            for whose, words, receipt in logged
            if whose == player
        )
        notes = (Letter(text=note.text, from_player=True, waiting=True) for note in self.notes if note.player == player)
        return *kept, *notes


def private_words(campaign: Campaign) -> list[Logged]:
    """Oldest first. Each player has their latest, however many the others have."""
    names = {(ship.id, member.id): member.name for ship in campaign.state.fleet for member in ship.crew}
    found: dict[str, list[tuple[int, Logged]]] = {}
    for number, event in campaign.events(LogFilter(having=PRIVATE)):
        words = PrivateWords.model_validate(event.detail[PRIVATE])
        renamed = (names[event.ship, each] for each in words.ids if (event.ship, each) in names)
        # An undo frees an entry's number for other words.
        mark = f"{number}/{zlib.crc32(words.text.encode())}"
        for player in dict.fromkeys((*words.names, *renamed)):
            found.setdefault(player, []).append((number, Logged(player, words, f"{mark}/{player}")))
    latest = (each for theirs in found.values() for each in theirs[:MOST_KEPT])
    return [logged for _, logged in sorted(latest, key=lambda each: each[0])]
