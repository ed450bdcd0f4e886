"""What `plot` says of an adventure: its other ships, and the deadlines on the trip."""

from navicomputer.commands import Report
from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.world import World
from navicomputer.engine.story import race
from navicomputer.engine.story.arrival import flown_past, passing_in_words, spare_text, to_spare
from navicomputer.engine.story.deadlines import due_at
from navicomputer.engine.story.rival_words import doing, next_arrival
from navicomputer.gametime import HOUR


def other_ships(world: World, planned: Assessment) -> Report:
    """`hours` is None for one that is going nowhere."""
    trip, lines, ships = race.crews_trip(world, planned), [], []
    for rival in world.state.rivals:
        flying = race.as_it_will_fly(world, rival, planned.route.destination, world.now + planned.timetable.usual.wait)
        arrival, words = next_arrival(world, flying), ""
        ships.append({"name": rival.name, "hours": arrival and (arrival.time - world.now) / HOUR})
        if trip:
            *_, cut = None, *race.cutting_off(world, flying, trip)
            words = race.in_words(world, race.standing(world, rival, trip), trip, cut, race.leeway(world, planned))
        lines.append(words or f"{rival.name}: {doing(world, flying)}")
    return Report("\n".join(lines), {"ships": ships})


def deadlines_on_the_trip(world: World, planned: Assessment) -> Report:
    """`spare_hours` is None where the rules give the whole trip no time, though it has a range."""
    passed = flown_past(world, world.trip)
    lines = [f"{passing_in_words(due)}. To stop, plot to {due.at} first." for due in passed]
    found = []
    for due in due_at(world, planned.route.destination.id):
        spare = to_spare(world, due.time, planned.timetable)
        least, usual, most = (seconds / HOUR for seconds in spare)
        spread = {} if spare.is_exact else {"spare_hours_range": [least, most]}
        found.append({"name": due.name, "spare_hours": usual if planned.timed else None, **spread})
        lines.append(f"{due.name}: {spare_text(spare)}")
    return Report(
        "\n".join(lines), {"deadlines": found, "passed": [{"name": due.name, "at": due.at} for due in passed]}
    )
