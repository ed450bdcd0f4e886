"""The crew's clock runs ahead while the GM reads a question. It is saved, or reopening would visibly turn it back."""

from navicomputer.engine import effects
from navicomputer.engine.campaign import TRAVEL, Campaign
from navicomputer.engine.state import GameState

_KEY = "crew's clock"


def stretch_of(state: GameState) -> list[int] | None:
    """Tells apart the spells of flight in which that clock only goes forward: a jump or a mishap begins a new one."""
    voyage = state.ship.voyage
    return [voyage.departed, *([state.alert.time] if state.alert else [])] if voyage else None


def save_clock(campaign: Campaign, seeming: GameState, time: int) -> None:
    turn, reading = campaign.turn(), {"stretch": stretch_of(seeming), "time": time}
    turn.world = effects.apply(turn.world, effects.Remember(key=_KEY, value=reading, campaign_wide=True))
    campaign.commit(TRAVEL, turn, merges_with=TRAVEL)


def saved_clock(seeming: GameState) -> int | None:
    match seeming.memory.get(_KEY):
        case {"stretch": stretch, "time": int(time)} if stretch == stretch_of(seeming):
            return time
    return None
