"""The place where the ship is: its dossier, what can be done there, who is near, and what is due."""

import math
from collections.abc import Iterator, Mapping

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions.repairs import damage
from navicomputer.engine.model.dossiers import dossier_of
from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import costs_apply
from navicomputer.engine.navigation.tracks import TOUCHING, fix_at, other_ships, track_of
from navicomputer.engine.story import jobs, rival_words
from navicomputer.engine.story.deadlines import spare_in_words, things_due
from navicomputer.engine.story.worlds import visits_in_words
from navicomputer.gametime import duration
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.gm.now.pane import Choices, Paragraphs, Words
from navicomputer.ui.gm.worlds.summary import secretly_held
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, scrolling

_NEAR_SQUARES, _NEAR_LIGHT_YEARS = 2, 10
_MOST_LISTED = 5


def about(world: World) -> Iterator[Words]:
    if not world.ship.position_known:
        yield "GM only: the crew doesn't know where they are.", "secret"
    if (system := world.system) is None:
        return
    dossier = dossier_of(world.state, system)
    facts = (
        dossier.port.label,
        dossier.holder and f"Held by {dossier.holder}",
        visits_in_words(world.state, system.id),
    )
    yield " · ".join(filter(None, facts)), "dim"
    yield dossier.description, ""
    yield dossier.secrets and f"GM only: {dossier.secrets}", "secret"
    yield secretly_held(world.state, system), "secret"


def near(world: World) -> list[Words]:
    """Nearest first. A ship that is bound here counts, however far off it is."""
    here, found = world.ship.place, []
    within = _NEAR_SQUARES if here.square else _NEAR_LIGHT_YEARS
    for ship in other_ships(world):
        distance = math.dist(fix_at(track_of(world, ship), world.now).point, here.point)
        if isinstance(ship, Rival):
            arrival = rival_words.next_arrival(world, ship)
            if distance <= within or (arrival and math.dist(arrival.point, here.point) < TOUCHING):
                where = "here" if distance < TOUCHING else rival_words.where(world, ship)
                words = f"{ship.name} ({where}). {rival_words.doing(world, ship)}"
                found.append((distance, _marked(words, ship.orders.secret)))
        elif distance <= within and not ship.voyage:
            found.append((distance, (f"{ship.name} ({'here' if distance < TOUCHING else ship.place.name})", "")))
    return [words for _, words in sorted(found)]


def due(world: World) -> Iterator[Words]:
    for job in jobs.to_deliver(world):
        assert job.reached is not None
        yield (
            f"{job.name}: to deliver here, {spare_in_words(job.due - job.reached)}",
            "good" if job.is_in_time else "bad",
        )
    for each in things_due(world):
        if each.deadline is None and any(job.name == each.name for job in jobs.to_deliver(world)):
            continue
        left = each.time - world.now
        when = f"in {duration(left)}" if left >= 0 else f"{duration(-left)} late"
        where = f" at {each.at}" if each.at else ""
        words = f"{each.name}{where}: {when} ({world.moment(each.time)})"
        yield _marked(words, bool(each.deadline and each.deadline.secret))


def _marked(words: str, secret: bool) -> Words:
    return (f"[secret] {words}", "secret") if secret else (words, "")


def _first_few(listed: list[Words]) -> list[Words]:
    more = len(listed) - _MOST_LISTED
    return [*listed[:_MOST_LISTED], (f"And {more:,} more" if more > 0 else "", "dim")]


class PlacePane(QWidget):
    def __init__(self, bridge: Bridge, commands: Mapping[str, Command]) -> None:
        super().__init__()
        self._bridge, self.name = bridge, Label(role="title", wrap=True)
        self.about, self.near, self.due = Paragraphs(), Paragraphs("WHO IS NEAR"), Paragraphs("WHAT IS DUE")
        self.choices = Choices(bridge, commands, across=3)
        reading = scrolling(boxed(column(self.about, self.near, self.due, STRETCH, spacing=14)))
        self.setLayout(column(self.name, self.choices, reading, spacing=8, grow=reading))
        self.setContentsMargins(2, 8, 2, 2)

    def refresh(self) -> None:
        world = self._bridge.world
        ship = world.ship
        self.name.setText(f"In orbit of {ship.place.name}" if ship.in_orbit else ship.place.name)
        self.about.say(list(about(world)))
        self.near.say(_first_few(near(world)))
        self.due.say(_first_few(list(due(world))))
        offered = {
            "Dock": ship.in_orbit,
            "Deliver…": jobs.to_deliver(world),
            "Restock…": world.at_port and costs_apply(world),
            "Repair…": damage(world),
            "Job board…": world.at_port,
            "Take a job…": world.system,
            "Pay…": True,
            "Wait…": True,
        }
        self.choices.offer([caption for caption, holds in offered.items() if holds])
