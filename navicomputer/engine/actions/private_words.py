"""Words between the GM and some of the crew. They are kept in secret entries of the log."""

from collections.abc import Sequence

from pydantic import Field

from navicomputer.engine.model.fields import Name, Paragraph
from navicomputer.engine.model.log import PRIVATE, Kind, PrivateWords
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import fold


class Telling(Frozen):
    text: Paragraph = Field(min_length=1)
    to: tuple[Name, ...] = Field(min_length=1)
    caller: str = Field(default="", max_length=80)


class Hearing(Frozen):
    text: Paragraph = Field(min_length=1)
    player: Name


@procedure("tell_privately", "Tell some of the crew", campaign_wide=True)
def tell_privately(play: Play, args: Telling) -> None:
    _tell(play, args.to, args.text, args.caller)


@procedure("log_players_note", "Log a player's note", campaign_wide=True)
def log_players_note(play: Play, args: Hearing) -> None:
    _log(play, f"From {args.player}, in private", PrivateWords(text=args.text, names=[args.player], from_player=True))


def tell_by_name_or_station(play: Play, to: Sequence[str], text: str, caller: str) -> None:
    """A station is one of this ship's, and a name is anyone's. Words for nobody go to nobody."""
    everyone, names = [member for ship in play.world.state.fleet for member in ship.crew], list[str]()
    for wanted in to:
        found = [member.name for member in everyone if fold(member.name) == fold(wanted)]
        found = found or [member.name for member in play.ship.crew if member.station == fold(wanted)]
        if not found:
            play.foretell(f"None of the crew is {wanted}, so this is not passed on: {text}")
        names += found
    if names := list(dict.fromkeys(names)):
        _tell(play, names, text, caller)
        play.foretold.append(f"A secret for {' and '.join(names)}: {text}")


def _tell(play: Play, names: Sequence[str], text: str, caller: str) -> None:
    heading = f"Only to {' and '.join(names)}" + (f", from {caller}" if caller else "")
    _log(play, heading, PrivateWords(text=text, names=names, caller=caller))


def _log(play: Play, heading: str, words: PrivateWords) -> None:
    ids = [member.id for member in play.ship.crew if member.name in words.names]
    play.log(Kind.COMMS, f"{heading}: {words.text}", detail={PRIVATE: words.but(ids=ids).saved()})


PROCEDURES = (tell_privately, log_players_note)
