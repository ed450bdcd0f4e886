"""Campaigns that a release saved, each with a record of what that release showed of it and how it played on.

`campaigns/format-1/RULESET.tar.xz` was written by version 0.1.0, through `seen`, `logged` and `played_on` below.
Between them the campaigns hold every procedure that can be on the agenda or waiting on a question, and everything that
a ruleset remembers. Where a procedure falls due within the action that schedules it, as the end of a tow does, the
action was stopped just short of it.

`campaigns/format-2/in-flight.tar.xz` was written by version 0.2.0, under each ruleset: with a question open in
mid-flight and the crew's clock ahead of it; with events settled beforehand; and with a mishap half played out.

`campaigns/format-3/stories.tar.xz` was written by version 0.3.0, through `fixtures.py`.

The records are never written again: these functions follow the code.
"""

import json
import re
import tarfile
from functools import cache
from pathlib import Path

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.terms import plain
from navicomputer.engine.procedures.requests import Roll
from navicomputer.engine.story.prepared import prepared
from navicomputer.refusal import Refusal
from tests.support import do

FOLDER = Path(__file__).with_name("campaigns")
MOST_MOVES = 40
NEW = ("seeming", "mishap-row")


@cache
def _files():
    files = {}
    for archive in sorted(FOLDER.glob("*/*.tar.xz")):
        with tarfile.open(archive) as packed:
            files |= {f"{archive.parent.name}/{each.name}": packed.extractfile(each).read() for each in packed}
    return files


def names():
    return [name.removesuffix(".navi") for name in _files() if name.endswith(".navi")]


def unpacked(name, path):
    path.write_bytes(_files()[f"{name}.navi"])
    return path


def record(name):
    """`steps`, oldest first; the `current` one's index; the whole `log`; and `played_on`, by a step's index."""
    kept = json.loads(_files()[f"{name}.json"])
    for question in filter(None, (step["question"] for step in kept["steps"])):
        question["title"] = _without_outlook(question["title"])
    return kept


def _without_outlook(title):
    """A data source's title ends with what it would do for the trip. That isn't saved, and has been reworded."""
    return re.sub(r"^((?:Buy|Bribe|Slice) [^:]*): .*", r"\1", title)


def seen(campaign):
    """What a GM can see of the step that the campaign is at."""
    world, state = campaign.world, campaign.state
    return _as_json(
        {
            "undoes": campaign.undoes,
            "redoes": campaign.redoes,
            "log_length": campaign.log_length,
            "clock": state.now,
            "question": _question(campaign),
            "flown": world.ship.name,
            "ships": [_ship(ship) for ship in state.fleet],
            "facts": dict(map(_gauge, world.ruleset.gauges(world)))
            | {fact.label: fact.value for fact in world.ruleset.facts(world)},
            "channels": {fact.label: fact.value for fact in world.ruleset.channels(world)},
            "plan": state.ship.plan
            and {"destination": state.ship.plan.destination, "options": state.ship.plan.options},
            "house_rules": world.house.model_dump(mode="json", include=set(state.house_rules)),
            "tables": {
                key: [(row.low, row.high, row.name, row.line) for row in table.rows]
                for key, table in state.tables.items()
            },
            "systems": sorted(system.name for system in world.chart.systems.values()),
            "lanes": sorted((lane.name, *lane.stops) for lane in world.chart.lanes),
            "hidden": state.edits.hidden.names,
            "blockades": state.edits.blockades.names,
            "messages": state.messages,
            "prepared": sorted((item.sort, item.name, item.secret, item.waiting) for item in prepared(world)),
            "chapters": [(chapter.name, len(chapter.keys)) for chapter in state.chapters],
        }
    )


def _gauge(gauge):
    """The release showed what was left under a threshold."""
    if not gauge.counts_up:
        return gauge.label, plain(gauge.value)
    labels = {"Hull trauma": "Hull", "System strain": "Strain left", "Crew strain": "Crew stamina"}
    return labels[gauge.label], plain(max(0, gauge.most - gauge.value))


def logged(campaign):
    events = (event for _, event in reversed(campaign.events(LogFilter())))
    return [[event.time, event.kind.value, event.text, event.public] for event in events]


def played_on(campaign):
    """Lets the dice settle all that is under way, and then plots and flies the plan. Gives the rolls and the end."""
    start, rolls = campaign.log_length, []
    do(campaign, "ask_for", asking="all")
    _fly_out(campaign, rolls)
    for procedure in ("jump", "plot", "jump"):
        try:
            do(campaign, procedure)
        except Refusal:
            continue
        _fly_out(campaign, rolls)
    later = [event for number, event in reversed(campaign.events(LogFilter())) if number > start]
    ship = campaign.world.ship
    return _as_json(
        {
            "rolls": rolls,
            "mishaps": [event.detail["mishap"] for event in later if "mishap" in event.detail],
            "clock": campaign.state.now,
            "place": ship.place.name,
            "credits": ship.credits,
            "faults": [fault.label for fault in ship.faults],
        }
    )


def _fly_out(campaign, rolls):
    for _ in range(MOST_MOVES):
        if question := campaign.question:
            asked = question.reviewed if question.alert else question.exchanges[-1:]
            rolls += [(each.request.name, each.answer.value) for each in asked if isinstance(each.request, Roll)]
            try:
                if question.alert:
                    campaign.accept()
                else:
                    # The release made the next hop without asking.
                    campaign.answer(Answer(value="hop") if asked[0].request.name == "next-hop" else None)
            except Refusal:
                campaign.cancel()
        elif voyage := campaign.world.ship.voyage:
            campaign.pass_time(voyage.arrives)


def _question(campaign):
    """Without what is new since the release: a failed hop's drawn length, a picked row, cancelling a nonstop hop."""
    question, pending = campaign.question, campaign.state.pending
    return question and {
        "title": _without_outlook(question.title),
        "answers": [(each.key, each.answer.value) for each in question.exchanges if each.request.name not in NEW],
        "mishap": question.alert and (question.alert.name, question.alert.line),
        "may_cancel": question.may_cancel and not (pending.from_agenda and pending.call.procedure == "press_on"),
    }


def _rows(table):
    return [(row.low, row.high, row.name, row.line) for row in table.rows]


def _ship(ship):
    return {
        "name": ship.name,
        "place": ship.place.name,
        "credits": ship.credits,
        "sheet": ship.sheet,
        "crew": [{"name": each.name, "station": each.station, "skills": each.skills} for each in ship.crew],
        "faults": [(fault.label, fault.condition) for fault in ship.faults],
        "data": [(each.source, each.dated) for each in ship.data],
        "course": ship.course and (ship.course.route.destination.name, ship.course.seconds, ship.course.sound),
        "voyage": ship.voyage and (ship.voyage.departed, ship.voyage.arrives),
    }


def _as_json(value):
    return json.loads(json.dumps(value))
