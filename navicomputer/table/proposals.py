"""What a player would like done. It is only put into words, so it is acknowledged alike whatever the secrets."""

from dataclasses import dataclass

from navicomputer.engine.actions import repairs
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.options import options_in_words
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal, checked
from navicomputer.table.seats import Propose


@dataclass(frozen=True)
class Proposal:
    player: str | None
    """None for one made on the cockpit."""
    words: str
    wish: Trip | Call

    def replaces(self, other: "Proposal") -> bool:
        return self.player == other.player and type(self.wish) is type(other.wish)


def trip_proposed(world: World, player: str | None, system: System, asked: Propose) -> Proposal:
    if not asked.options.keys() <= set(world.ruleset.crews_options):
        raise Refusal("That option is not the crew's to choose.")
    options = checked(world.ruleset.options, asked.options).model_dump(mode="json", include=set(asked.options))
    trip = checked(Trip, {"destination": system.id, "route": asked.route or RouteChoice.BEST, "options": options})
    route = "" if trip.route is RouteChoice.BEST else f"{trip.route} route"
    return Proposal(player, ", ".join(filter(None, (system.name, route, options_in_words(world, options)))), trip)


def repair_proposed(world: World, player: str | None, label: str) -> Proposal:
    for job in repairs.jobs(world):
        if job.label == label and job.repair:
            return Proposal(player, label if job.is_stopgap else f"a repair: {label}", job.mend)
    raise Refusal("There is no such repair to make.")
