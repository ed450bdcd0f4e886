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

LONGEST_NOTE, MOST_WAITING = 500, 10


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


class PrivateLog:
    """It reads only what is new, since searching a log of 50,000 entries takes 10 ms."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._read_to = campaign, 0
        self._entries: list[tuple[int, int, PrivateWords]] = []
        """Number, ship and words, oldest first."""

    def follow_undo(self) -> None:
        if (length := self._campaign.log_length) < self._read_to:
            self._entries, self._read_to = [each for each in self._entries if each[0] <= length], length

    def words(self) -> list[Logged]:
        """Oldest first."""
        campaign = self._campaign
        self.follow_undo()
        if unread := range(self._read_to + 1, campaign.log_length + 1):
            found = reversed(campaign.events(LogFilter(having=PRIVATE, numbers=unread)))
            self._entries += ((at, it.ship, PrivateWords.model_validate(it.detail[PRIVATE])) for at, it in found)
            self._read_to = campaign.log_length
        names = {(ship.id, member.id): member.name for ship in campaign.state.fleet for member in ship.crew}
        return [
            # An undo frees an entry's number for other words.
            Logged(player, words, f"{number}/{zlib.crc32(words.text.encode())}/{player}")
            for number, ship, words in self._entries
            for player in dict.fromkeys((*words.names, *filter(None, (names.get((ship, it)) for it in words.ids))))
        ]
