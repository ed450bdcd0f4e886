"""`navicomputer fly`."""

from argparse import Namespace

from navicomputer.commands import Report
from navicomputer.commands.log import event_data, event_line
from navicomputer.commands.trip import name_and_value, planned_world
from navicomputer.engine.model.called_checks import ROLL
from navicomputer.engine.model.dice import D20, Face
from navicomputer.engine.model.planned import CHOSEN
from navicomputer.engine.model.world import AnyRules, World
from navicomputer.engine.navigation.consumption import why_too_dry
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.autopilot import fly
from navicomputer.engine.story.encounters import table_of
from navicomputer.engine.story.scenes import happened
from navicomputer.gametime import HOUR, duration, parse_duration
from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import create_campaign

# Accepted under every ruleset, so that one script can drive them all.
COMMON_ROLLS = dict.fromkeys(("astrogation", "notice", "daily", "mishap", "pilot"), D20)


def run(arguments: Namespace) -> Report:
    world = planned_world(arguments, arguments.seed)
    longest = None if arguments.longest is None else parse_duration(arguments.longest)
    flight = fly(world, Script(_faces(world.ruleset, arguments.roll), _choices(world, arguments.choose)), longest)
    if arguments.save:
        campaign = create_campaign(arguments.save, world)
        campaign.commit("Fly", flight.turn)
        campaign.close()
        if campaign.archive.problem:
            raise Refusal(f"Can't write the flight to {arguments.save}: {campaign.archive.problem}.")
    ship = flight.turn.state.ship
    ending = "Arrived" if flight.arrived else "Stranded" if why_too_dry(flight.turn.world) else "Ended"
    where = "Still in hyperspace" if ship.voyage else f"{ending} at {ship.place.name}"
    lines = [*map(event_line, flight.turn.events), f"{where}, after {duration(flight.seconds)} in hyperspace."]
    data = {
        "arrived": flight.arrived,
        "hyperspace_hours": flight.seconds / HOUR,
        "mishaps": [{"roll": event.detail["roll"], "name": event.detail["mishap"]} for event in flight.mishaps],
        "happened": happened(flight.turn.events),
        "chosen": [event.detail[CHOSEN] for event in flight.turn.events if CHOSEN in event.detail],
        "events": [event_data(event) for event in flight.turn.events],
        "place": None if ship.voyage else ship.place.name,
        "seed": world.state.seed,
    }
    return Report("\n".join(lines), data)


def _choices(world: World, names: list[str]) -> list[str]:
    scenes = (*world.state.planned.events, *(table_of(world) if world.state.encounters.chance else ()))
    offered = {choice.name.casefold(): choice.name for scene in scenes for choice in scene.choices}
    for name in names:
        if name.casefold() not in offered:
            listed = f" Choose from: {', '.join(offered.values())}." if offered else ""
            raise Refusal(f"No event offers a choice called {name!r}.{listed}")
    return names


def _faces(ruleset: AnyRules, pairs: list[str]) -> dict[str, list[Face]]:
    known = {**COMMON_ROLLS, ROLL: None, **ruleset.rolls}
    faces: dict[str, list[Face]] = {}
    for pair in pairs:
        name, text = name_and_value(pair, "--roll")
        if name not in known:
            raise Refusal(f"No roll is called {name!r}. Choose from: {', '.join(known)}.")
        face = int(text) if text.isdecimal() and len(text) < 10 else text.upper()
        if (dice := known[name]) and (objection := dice.objection(face)):
            raise Refusal(f"The {name} roll: {objection}")
        faces.setdefault(name, []).append(face)
    return faces
