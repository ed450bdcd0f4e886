"""What the players are waiting for the GM to take or decline. None of it ever takes the focus."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from navicomputer.engine.actions import hangar, private_words
from navicomputer.engine.model.travel import Trip
from navicomputer.table.mail import Note
from navicomputer.table.proposals import Proposal
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.datapads.switch import Switch


class Waiting(NamedTuple):
    words: str
    verb: str
    take: Callable[[], object]
    decline: Callable[[], object] | None = None


def waiting(bridge: Bridge, switch: Switch, answer: Callable[[Note], object]) -> Iterator[Waiting]:
    """The most pressing first."""
    table = bridge.table
    if table.call_held_for:
        yield Waiting(f"{table.call_held_for[0]} has the call", "On screen", table.put_through)
    if switch.serving:
        phones = switch.serving.phones
        for token, words in phones.claims().items():
            yield Waiting(words, "Admit", partial(phones.admit, token), partial(phones.unseat, token))
    for note in table.mail.notes:
        yield Waiting(f"{note.player} writes: {note.text}", "Read", partial(answer, note))
    for each in table.proposals:
        words = f"{each.player} proposes {each.words}" if each.player else f"Proposed: {each.words}"
        verb = "Head there" if isinstance(each.wish, Trip) else "Repair"
        yield Waiting(words, verb, partial(take_proposal, bridge, each), partial(table.drop_proposal, each))


def take_proposal(bridge: Bridge, proposal: Proposal) -> None:
    bridge.do(hangar.look_at_ship(id=bridge.world.state.aboard))
    if not isinstance(wish := proposal.wish, Trip):
        bridge.do(wish)
    elif not bridge.head_for(wish.destination):
        return
    elif proposal.player and (plan := bridge.planning.ship.plan):
        options = bridge.world.ruleset.options.model_validate(plan.options | wish.options)
        bridge.plan(plan.but(route=wish.route, options=options.model_dump(mode="json", exclude_defaults=True)))
    else:
        bridge.table.stage(browsing=False)
    bridge.table.drop_proposal(proposal)


def take_note(bridge: Bridge, note: Note, reply: str) -> None:
    bridge.do(private_words.log_players_note(player=note.player, text=note.text))
    bridge.table.keep_mail(bridge.table.mail.without(note))
    if reply:
        bridge.do(private_words.tell_privately(text=reply, to=[note.player]))
