"""A player's view in the JSON that the phone's page reads. `resources/web/types.js` describes it.

Times are written out here, so a phone needs no calendar, and its own clock has no say.
"""

import math
from collections.abc import Mapping
from typing import Any

from navicomputer.engine.crew.view import KnownMap, Phase, PlayerView
from navicomputer.engine.model.status import HazardLook
from navicomputer.gametime import duration

_AS_THEY_ARE = {"phase", "place", "address", "message", "log", "hindrance", "odds", "routes", "board", "picture", "pad"}


def shown(view: PlayerView, wall: float, countdown_left: float | None) -> dict[str, Any] | None:
    """None in a black-out. While a clock runs, it changes once a real second."""
    if view.staging.blacked_out:
        return None
    time, staging, alert = view.at(view.since + max(0, math.floor(wall - view.since))), view.staging, view.alert
    is_dated = view.phase is not Phase.HYPERSPACE or view.time_to_go(time) is not None
    gauges = [gauge.at(time) for gauge in view.ship.gauges]
    ship = view.ship.but(facts=(*view.ship.facts, *view.table_facts)).model_dump(mode="json")
    return view.model_dump(mode="json", include=_AS_THEY_ARE) | {
        "ship": ship
        | {"gauges": [{"label": it.label, "value": it.value, "most": it.most, "low": it.is_low} for it in gauges]},
        "date": view.calendar.moment(time) if is_dated else "",
        "countdown": math.ceil(countdown_left) if view.countdown and countdown_left is not None else view.countdown,
        "armed": staging.armed,
        "course": _course(view, time),
        "position": view.position,
        "page": view.page,
        "alert": alert and {"name": alert.name, "line": alert.line, "grave": alert.family is not HazardLook.PLAIN},
        "call": {"text": staging.transmission, "caller": staging.caller, "face": staging.face}
        if staging.transmission
        else None,
        "contacts": [contact.model_dump(include={"name", "position", "near"}) for contact in view.contacts],
        "deadlines": [
            {
                "name": each.name,
                "left": "" if not is_dated else "Time up" if each.due < time else duration(each.due - time),
            }
            for each in view.deadlines
        ],
        "prompt": view.prompt and view.prompt.model_dump(mode="json"),
    }


def _course(view: PlayerView, time: float) -> Mapping[str, Any] | None:
    if not (course := view.course):
        return None
    to_go = view.time_to_go(time)
    left = course.seconds if to_go is None else to_go
    return {
        "destination": course.destination,
        "summary": course.summary,
        "time": "" if left is None else duration(abs(left)),
        "overdue": to_go is not None and to_go <= 0,
        "flown": round(min(1, 1 - to_go / course.seconds), 3) if to_go is not None and course.seconds else None,
        "points": [(each.x, each.y) for each in course.waypoints],
    }


def chart(known: KnownMap) -> dict[str, Any]:
    return {
        "names": known.names,
        "xs": [round(x, 3) for x in known.xs],
        "ys": [round(y, 3) for y in known.ys],
        "lanes": known.lanes,
        "major": known.major,
        "territories": [{"colour": each.colour, "squares": sorted(each.squares)} for each in known.territories],
    }
