"""Ships from OggDude's character generator (XML) and from Foundry's Star Wars systems (JSON)."""

from navicomputer.engine.model.ship import CrewMember, ShipDesign
from navicomputer.engine.model.ship_description import ShipDescription
from navicomputer.engine.model.world import AnyRules
from navicomputer.refusal import Refusal, checked
from navicomputer.storage.samples import ready_ships
from navicomputer.storage.ships.files import LARGEST, read_ship, reading_ships
from navicomputer.storage.ships.listing import Listed


def design_for(ruleset: AnyRules, described: ShipDescription) -> ShipDesign:
    """Its sheet holds only what came from the description. It has the crew of a ready ship like it."""
    sheet = ruleset.sheet_for(described)
    try:
        checked(ruleset.sheet, sheet)
    except Refusal as refusal:
        raise Refusal(f"{described.name} doesn't fit these rules. {refusal}") from refusal
    return ShipDesign(
        name=described.name, model=described.name, shape=described.shape, sheet=sheet, crew=_crew(ruleset, described)
    )


def _crew(ruleset: AnyRules, described: ShipDescription) -> tuple[CrewMember, ...]:
    ready = ready_ships(ruleset)
    if not described.astromech:
        return tuple(member for member in ready[0].crew if not member.astromech)
    alike = [ship for ship in ready if any(member.astromech for member in ship.crew)]
    return min(alike, key=lambda ship: len(ship.crew), default=ready[0]).crew


__all__ = ["LARGEST", "Listed", "design_for", "read_ship", "reading_ships"]
