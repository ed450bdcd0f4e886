"""What the crew is shown of a jump that is waiting on the GM: the same as of one that went well."""

from navicomputer.engine.campaign import Campaign
from navicomputer.engine.replay import Question, replay
from navicomputer.engine.requests import Roll, Roller
from navicomputer.engine.state import Verdict
from navicomputer.engine.turn import Turn
from navicomputer.refusal import Refusal


def clean_departure(campaign: Campaign) -> Turn | None:
    """The open jump, played out on the side with its mishaps waved off and the GM's usual answers.

    None if it waits for a player's roll, which is no secret, or if the ship would not leave even so.
    """
    turn = campaign.turn()
    while (pending := turn.state.pending) and not turn.state.ship.voyage:
        question = replay(turn.world.with_state(turn.state.but(pending=None)), pending, turn.script)
        assert isinstance(question, Question)
        if question.alert:
            pending = pending.but(verdict=Verdict.WAVED_OFF)
        else:
            asked = question.exchanges[-1]
            if isinstance(asked.request, Roll) and asked.request.by is Roller.PLAYER:
                return None
            pending = pending.but(answers=pending.answers | {asked.key: asked.answer})
        try:
            turn.resume(pending)
        except Refusal:
            return None
    return turn if turn.state.ship.voyage else None
