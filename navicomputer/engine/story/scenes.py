"""Putting a planned event or an encounter before the GM. It is reviewed as a mishap is, and is not logged as one."""

from collections.abc import Iterable

from navicomputer.engine.actions import gm, incidents
from navicomputer.engine.model.log import Event, Kind
from navicomputer.engine.model.planned import HAPPENED, Fork, Scene
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Steps
from navicomputer.frozen import Frozen
from navicomputer.gametime import duration


class Changeable(Frozen):
    """The arguments of a procedure that plays a scene."""

    instead: Scene | None = None
    """What the GM has made of it, for this one time."""


def play_scene(play: Play, scene: Scene, key: str = HAPPENED) -> Steps[bool]:
    """False if the GM waves it off."""
    first, play.under_review = len(play.events), True
    wait_left = yield from _wait_to_cut(play, scene)
    # Its alert takes the place of any earlier one, and mustn't wipe out that the ship was shaken.
    harmless = scene.is_harmless and (play.ship.alert is None or play.ship.alert.harmless)
    if accepted := play.hazard(scene.name, scene.line, scene.look, secret=scene.is_reminder, harmless=harmless):
        play.events[-1] = play.events[-1].but(detail={key: scene.name})
        if scene.note:
            play.log(Kind.NOTE, scene.note)
        if scene.is_reminder:
            play.foretold.append("The crew is shown nothing")
        if wait_left:
            play.set_ship(busy_until=None)
            gm.stop_waiting.body(play)
        yield from incidents.apply(play, scene)
        if scene.choices:
            planned = play.world.state.planned
            play.set(
                planned=planned.but(
                    forks=(*planned.forks, Fork(name=scene.name, line=scene.line, choices=scene.choices))
                )
            )
            play.foretold.append(f"The crew chooses: {' · '.join(choice.name for choice in scene.choices)}")
    play.events[first:] = map(as_story, play.events[first:])
    return accepted


def happened(log: Iterable[Event]) -> list[str]:
    return [str(event.detail[HAPPENED]) for event in log if HAPPENED in event.detail]


def as_story(event: Event) -> Event:
    return event.but(kind=Kind.EVENT) if event.kind is Kind.MISHAP and "mishap" not in event.detail else event


def _wait_to_cut(play: Play, scene: Scene) -> Steps[int]:
    """What is left of a wait, if the GM stops it here."""
    until = play.world.state.wait_ends
    if until is None or play.ship.busy_until not in (None, until):
        return 0
    left = duration(until - play.now)
    options = {"stop": "Stop the clock here", "on": f"Let the other {left} pass"}
    # Stopping for what the crew can't see would tell them of it.
    choice = yield from play.choose("wait", "The wait", options, "on" if scene.is_reminder else "stop")
    return until - play.now if choice == "stop" else 0
