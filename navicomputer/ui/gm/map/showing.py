"""Reads from a campaign what the map shows of it."""

from functools import partial

from navicomputer.engine.model.assessment import Assessment, percent
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.planned import When
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import surveying
from navicomputer.engine.navigation.reach import trip_to
from navicomputer.engine.records.jumps import JUMP, Jump
from navicomputer.engine.session import unrevealed
from navicomputer.engine.session.campaign import Campaign
from navicomputer.engine.story.coming import coming
from navicomputer.engine.story.events import event_with
from navicomputer.engine.story.prepared import system_of
from navicomputer.engine.story.supposing import met_on
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.routes import Route
from navicomputer.refusal import Refusal
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.map.drawing.camera import Point
from navicomputer.ui.gm.map.drawing.ground import Rings
from navicomputer.ui.gm.map.drawing.scene import NOTE_COLOURS, Card, Scene, Site
from navicomputer.ui.gm.searches import SEARCHING
from navicomputer.ui.gm.worlds.summary import dossier_lines, shortened

TRAIL_JUMPS = 8
_RING = 5.0
_NOTES = {
    "hidden": "Hidden from the players",
    "blockaded": "Blockaded",
    "secret blockade": "Blockaded in secret",
    "avoided": "Avoided by this trip",
}
Lines = tuple[tuple[str, str], ...]
NO_PREVIEW_YET: tuple[Route | None, Lines] = None, ((SEARCHING, theme.DIM),)


def scene_of(bridge: Bridge, before: Scene) -> Scene:
    world = bridge.planning
    ship, trip, edits = world.ship, world.ship.plan, bridge.world.state.edits
    planning = trip if trip and not ship.voyage else None
    course = ship.course.route if ship.course else None
    planned = bridge.planned() if planning else None
    plan = planned.route if planned else None
    # The log gains or loses a jump only as one of these changes, and is slow to read after every action.
    as_of = ship.name, ship.place, ship.voyage or world.now
    placed = _placed_events(world)
    met = bridge.searches.look("events met", partial(_events_met, world, planned), None) if placed else None
    return Scene(
        here=None if ship.voyage else ship.place,
        destination=world.chart.find(planning.destination) if planning else course.destination if course else None,
        via=tuple(map(world.chart.find, planning.via)) if planning else (),
        plan=None if plan == course else plan,
        course=course,
        trail=before.trail if as_of == before.trail_as_of else _trail(bridge.campaign),
        trail_as_of=as_of,
        own=edits.systems,
        avoid=trip.avoid if trip else Avoid(),
        open_blockades=edits.blockades,
        secret_blockades=bridge.world.state.planned.blockades,
        hidden=edits.hidden,
        events=placed,
        missed=frozenset(() if met is None else placed.keys() - met),
    )


def _placed_events(world: World) -> dict[int, Site]:
    to_come = (event for event in world.state.planned.events if event.is_armed)
    return {event.id: site for event in to_come if (site := _site_of(event.when))}


def _site_of(when: When) -> Site | None:
    if system := system_of(when):
        return "systems", system
    if when.entering:
        return "areas", when.entering
    return ("ships", when.meeting) if when.meeting else None


def _events_met(world: World, planned: Assessment | None) -> set[int] | None:
    """Their ids. Returns None where the crew's whole way isn't known, so that none counts as missed."""
    course, voyage = world.ship.course, world.ship.voyage
    last_jump = course and course.route.destination.id == course.trip.destination and (not voyage or voyage.reach == 1)
    if not world.crew_is_aboard or not (planned or last_jump):
        return None

    def work_out() -> set[int]:
        met = met_on(world, world.trip, planned, staying=True) if planned else coming(world)
        return {each.event.id for each in met if each.event}

    return world.once(("events met", planned is None), work_out)


def _event_lines(world: World, scene: Scene, system: System) -> Lines:
    site = "systems", system.id
    here = [event for key, at in scene.events.items() if at == site and (event := event_with(world, key))]
    missed = ", ".join(event.label for event in here if event.id in scene.missed)
    others = ", ".join(event.label for event in here if event.id not in scene.missed)
    return (
        (others and shortened(f"To come here: {others}"), theme.SECRET),
        (missed and shortened(f"The route misses: {missed}"), theme.WARN),
    )


def _trail(campaign: Campaign) -> tuple[list[Point], ...]:
    flown = campaign.events(LogFilter(having=JUMP, ship=campaign.state.ship.id), most=TRAIL_JUMPS)
    return tuple(list(Jump.of(event).path) for _, event in flown)


def rings_of(world: World) -> Rings | None:
    if world.chart.kind != "stars":
        return None
    reach = world.ruleset.jump_range(world)
    return Rings(world.ship.place.point, reach or _RING, jumps=bool(reach))


def preview(world: World, system: System) -> tuple[Route | None, Lines]:
    """The route that a click would plan, and what the card says of it."""
    if world.ship.voyage:
        return None, ()
    world = unrevealed.showing(world, [system.id])
    if system.id == world.ship.place.id:
        return None, (("The ship is here", theme.TEXT),)
    if system.id in world.blockades.systems:
        return None, ()
    plan = world.ship.plan
    try:
        if plan and plan.destination == system.id:
            assessment = surveying.survey(world, plan)
        else:
            assessment = surveying.best_of(world, trip_to(world, system.id))
    except Refusal as refusal:
        return None, ((str(refusal), theme.WARN),)
    return assessment.route, _figures(assessment)


def _figures(assessment: Assessment) -> Lines:
    odds, about = assessment.odds, ("about " if assessment.odds.flights else "")
    dc = [] if assessment.dc is None else [f"{assessment.dc_name} {assessment.dc}"]
    named = ((f"success{odds.scopes[0]}", odds.success), (f"mishap{odds.scopes[1]}", odds.mishap))
    chances = " · ".join(f"{about}{percent(chance)} {name}" for name, chance in named if chance is not None)
    return (
        (
            " · ".join([assessment.time_text if odds.step or assessment.time_range else assessment.time.text, *dc]),
            theme.ACCENT,
        ),
        (chances, theme.TEXT),
        (assessment.route.summary if assessment.route.lanes else "", theme.DIM),
        ("The safest found so far" if assessment.unproven else "", theme.DIM),
        (assessment.obstacle or "", theme.WARN),
    )


def system_card(world: World, scene: Scene, system: System, lines: Lines) -> Card:
    if world.chart.kind == "stars":
        rise = system.z - world.ship.place.z
        height = f"{abs(rise):.1f} ly {'above' if rise >= 0 else 'below'} the ship"
        address = f"{system.distance_to(world.ship.place):.2f} ly away · {height}"
        address *= system.id != world.ship.place.id
    else:
        address = " · ".join(filter(None, (system.address, system.sector)))
    facts = {
        f"Also {', '.join(system.aliases)}": system.aliases,
        "No port": not system.port,
        "Classified": system.classified,
        "Uncharted": not system.charted,
        "No buoys": not system.buoys,
    }
    notable = " · ".join(fact for fact, true in facts.items() if true)
    return Card(
        system.name,
        address,
        (
            (notable, theme.DIM),
            *_note(scene.standing("systems", system.id)),
            *lines,
            *_event_lines(world, scene, system),
            *dossier_lines(world.state, system),
        ),
    )


def lane_card(chart: Chart, scene: Scene, lane: Lane) -> Card:
    first, last = (chart.systems[lane.stops[end]].name for end in (0, -1))
    subtitle = f"{lane.kind.capitalize()} lane · {first} to {last} · {len(lane.stops)} stops"
    return Card(lane.name, subtitle, _note(scene.standing("lanes", lane.name)))


def _note(standing: str) -> Lines:
    return ((_NOTES[standing], NOTE_COLOURS[standing]),) if standing in _NOTES else ()
