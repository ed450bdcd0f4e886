"""A dossier in a few lines, for the map's card."""

from navicomputer.engine.model.dossiers import dossier_of, page_of
from navicomputer.engine.model.state import GameState
from navicomputer.engine.story.worlds import visits_in_words
from navicomputer.galaxy.places import System
from navicomputer.galaxy.territories import holders, public
from navicomputer.ui import theme

_LONGEST = 240


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST].rstrip()}…"


def secretly_held(state: GameState, system: System) -> str:
    """For the GM alone. Empty if it lies in no secret territory."""
    names = ", ".join(each.name for each in holders(state.territories, system) if each.secret)
    return names and f"Secretly held by {names}"


def dossier_lines(state: GameState, system: System) -> tuple[tuple[str, str], ...]:
    """Each with its colour. Some may be empty."""
    dossier = dossier_of(state, system)
    classed = system.port and page_of(state, system).port is not None
    facts = (dossier.port.label * classed, dossier.holder and f"Held by {dossier.holder}")
    others = [each.name for each in holders(public(state.territories), system) if each.name != dossier.holder]
    return (
        (shortened(dossier.description), theme.TEXT),
        (dossier.secrets and f"Secret: {shortened(dossier.secrets)}", theme.SECRET),
        (" · ".join(filter(None, facts)), theme.DIM),
        (f"In the space of {', '.join(others)}" if others else "", theme.DIM),
        (secretly_held(state, system), theme.SECRET),
        (visits_in_words(state, system.id), theme.DIM),
    )
