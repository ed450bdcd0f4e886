"""Rewording the crew's log, and marking where evenings begin. None of it is logged."""

from pydantic import PositiveInt

from navicomputer.engine.model.fields import Paragraph
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.frozen import Frozen


class Numbered(Frozen):
    entry: PositiveInt


class Wording(Numbered):
    text: Paragraph


def _tell(play: Play, entry: int, text: str | None) -> None:
    edits = play.world.state.log_edits
    told = {number: each for number, each in (edits.told | {entry: text}).items() if each is not None}
    play.set(log_edits=edits.but(told=told))


@procedure("reword_entry", "Reword an entry", campaign_wide=True)
def reword_entry(play: Play, args: Wording) -> None:
    _tell(play, args.entry, args.text.strip())


@procedure("hide_entry", "Hide an entry", campaign_wide=True)
def hide_entry(play: Play, args: Numbered) -> None:
    _tell(play, args.entry, "")


@procedure("restore_entry", "Restore an entry", campaign_wide=True)
def restore_entry(play: Play, args: Numbered) -> None:
    _tell(play, args.entry, None)


@procedure("begin_evening", "Begin an evening", campaign_wide=True)
def begin_evening(play: Play, args: Numbered) -> None:
    """The entry may be the next to be written."""
    edits = play.world.state.log_edits
    play.set(log_edits=edits.but(evenings=sorted({*edits.evenings, args.entry})))


@procedure("unmark_evening", "Remove an evening's mark", campaign_wide=True)
def unmark_evening(play: Play, args: Numbered) -> None:
    edits = play.world.state.log_edits
    play.set(log_edits=edits.but(evenings=[first for first in edits.evenings if first != args.entry]))


PROCEDURES = (reword_entry, hide_entry, restore_entry, begin_evening, unmark_evening)
