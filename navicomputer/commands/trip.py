"""Turns the trip options that `plot` and `fly` share into a world with that trip planned."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from navicomputer.commands.options import corrections
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.adventure import Adventure
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.passing import named_areas
from navicomputer.engine.rulekit.ruleset import Ruleset
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.regions import region_named
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.territories import territory_named
from navicomputer.gametime import parse_duration
from navicomputer.refusal import Refusal, checked
from navicomputer.rulesets import ruleset_named
from navicomputer.slices import finished
from navicomputer.storage.charts import ChartReading, read_chart, shipped_chart

SLOWEST_CLASS, FASTEST_CLASS = 100, 0.01


def planned_world(arguments: Namespace, seed: int | None = None) -> World:
    ruleset = ruleset_named(arguments.rules)
    reading = _chart(ruleset, arguments)
    chart, edits = reading.chart, ChartEdits(hidden=reading.hidden)
    options, house_rules, sheet = _settings(ruleset, arguments.set)
    design = ruleset.trial_ship(_drive_class(arguments.drive_class), arguments.skill)
    design = design.but(sheet=checked(ruleset.sheet, design.sheet | sheet).model_dump(mode="json"))
    age = None if arguments.data_age.strip().lower() == "none" else parse_duration(arguments.data_age)

    def starting_at(origin: str, edits: ChartEdits) -> World:
        whole = edits.with_secrets(chart)
        state = create_world(ruleset, whole, design, origin, seed=seed, data_age=age, house_rules=house_rules).state
        return World(state.but(chart=chart.id, edits=edits, territories=reading.territories), chart, ruleset)

    if arguments.adventure:
        world = _with_adventure(arguments, lambda origin, own: starting_at(origin, own or edits), chart)
    else:
        world = starting_at(arguments.origin, edits)
    chart = whole_chart(world)
    for name in (arguments.origin, *arguments.via, arguments.destination):
        if (system := chart.find(name)).id in world.state.edits.hidden.systems:
            whose = "chart" if system.id in edits.hidden.systems else "adventure"
            raise Refusal(f"The {whose} marks {system.name} as hidden, so the crew can't plot for it.")
    trip = {
        "destination": chart.find(arguments.destination).id,
        "route": arguments.route,
        "via": [chart.find(name).id for name in arguments.via],
        "avoid": _avoid(world, arguments.avoid),
        "options": checked(ruleset.options, options).model_dump(mode="json", exclude_defaults=True),
    }
    return world.with_state(world.state.with_ship(plan=checked(Trip, trip)))


def _with_adventure(
    arguments: Namespace, starting_at: Callable[[str, ChartEdits | None], World], chart: Chart
) -> World:
    """The trip may start at one of the adventure's own systems, so those are charted before the ship is placed."""
    from navicomputer.storage.adventures.reading import reading_adventure

    anywhere = starting_at(next(iter(chart.systems)), None)
    file = finished(reading_adventure(arguments.adventure, anywhere))
    if file.caution:
        print(f"navicomputer: {file.caution}", file=sys.stderr)
    systems = replace(file, adventure=Adventure(systems=file.adventure.systems))
    file = replace(file, adventure=file.adventure.but(start=None))
    return file.loaded_into(starting_at(arguments.origin, systems.loaded_into(anywhere).state.edits))


def _chart(ruleset: Ruleset, arguments: Namespace) -> ChartReading:
    given = corrections(arguments, arguments.chart)
    if not arguments.chart:
        return ChartReading(shipped_chart(ruleset.chart), (), ChartSelection())
    return read_chart(arguments.chart, given)


def name_and_value(text: str, option: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise Refusal(f"{option} takes NAME=VALUE, not {text!r}.")
    return name.strip().lower(), value.strip()


def _settings(ruleset: Ruleset, pairs: list[str]) -> list[dict[str, Any]]:
    """The values given for the plot's options, the house rules and the ship's sheet."""
    models = (ruleset.options, ruleset.rules, ruleset.sheet)
    settings: list[dict[str, Any]] = [{} for _ in models]
    for pair in pairs:
        name, value = name_and_value(pair, "--set")
        field = name.replace("-", "_")
        holder = next((each for each, model in zip(settings, models, strict=True) if field in model.model_fields), None)
        if holder is None:
            near = get_close_matches(field, [known for model in models for known in model.model_fields])
            hint = f"Did you mean {' or '.join(near)}?" if near else "The manual's page for them lists the names."
            raise Refusal(f"The {ruleset.key} rules have nothing to set called {name!r}. {hint}")
        holder[field] = value
    return settings


def _drive_class(text: str) -> float:
    try:
        if FASTEST_CLASS <= (rating := float(text)) <= SLOWEST_CLASS:
            return rating
    except ValueError:
        pass
    raise Refusal(f"--class takes a number from {FASTEST_CLASS} to {SLOWEST_CLASS}, not {text!r}.")


def _avoid(world: World, names: list[str]) -> Avoid:
    chart, avoid = world.chart, Avoid()
    for name in names:
        if region := region_named(name):
            avoid = avoid.but(regions=(*avoid.regions, region))
        elif territory := territory_named(named_areas(world), name):
            avoid = avoid.marking("territories", territory.name, True)
        elif lanes := [lane.name for lane in chart.lanes if fold(lane.name) == fold(name)]:
            avoid = avoid.but(lanes=(*avoid.lanes, *lanes))
        else:
            avoid = avoid.but(systems=(*avoid.systems, chart.find(name).id))
    return avoid
