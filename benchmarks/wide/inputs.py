"""A campaign and the files to import into it, made afresh from a seed."""

import os
import random
import shutil
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from benchmarks.wide.files import Inputs
from benchmarks.wide.results import Options
from navicomputer.engine.actions import edit_chart, hangar
from navicomputer.engine.actions.edit_log import begin_evening
from navicomputer.engine.model.adventure import Adventure
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.rivals import Order
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.session.autopilot import fly
from navicomputer.engine.session.campaign import Campaign
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.engine.story import events, rivals
from navicomputer.engine.story.adventures.gathering import adventure_of
from navicomputer.engine.story.adventures.loading import load_adventure
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import System
from navicomputer.galaxy.territories import Territory
from navicomputer.rulesets import ruleset_named
from navicomputer.slices import finished
from navicomputer.storage.adventures.writing import writing_adventure
from navicomputer.storage.backups import back_up
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.chart_export import export_chart
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import demo_world, ready_ships

EVENTS, OTHER_SHIPS, OWN_SHIPS, TERRITORIES, LOG, LISTED_SHIPS = 50, 5, 2, 3, 5000, 100
"""In a usual campaign. Its lanes are the shipped chart's."""
_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def generate(folder: Path, rules: str, times: int, options: Options) -> Inputs:
    ruleset, chance = ruleset_named(rules), random.Random(options.seed)
    shipped, count = shipped_chart(ruleset.chart), options.systems * times
    chart = _filled_out(_with_more_lanes(shipped, times, chance), count, chance)
    inputs = Inputs(folder, rules, ruleset.demo.origin, ruleset.demo.destination)
    world = create_world(ruleset, chart, ready_ships(ruleset)[0], inputs.origin, "Played", options.seed)
    state = world.state.with_ship(plan=Trip(destination=inputs.destination))
    world = world.with_state(state.but(territories=_territories(chart, TERRITORIES * times, chance)))
    with closing(create_campaign(None, world)) as campaign:
        _prepare(campaign, times, chance)
        finished(writing_adventure(inputs.adventure, adventure_of(campaign.world, chart), campaign.archive.picture))
        _play(campaign, times, chance)
        campaign.save_copy(inputs.campaign)
    back_up(inputs.campaign)
    shutil.copy(inputs.campaign, inputs.other_campaign)
    os.utime(inputs.other_campaign, (0, 0))
    export_chart(_filled_out(chart, count + count // 10, chance), inputs.chart)
    _write_ships(inputs.ships, LISTED_SHIPS * times)
    noise = np.random.default_rng(options.seed).bytes(200 * 150 * 4)
    QImage(noise, 200, 150, QImage.Format.Format_RGB32).scaled(2400, 1800).save(str(inputs.picture))
    return inputs


def _name(chance: random.Random) -> str:
    return "".join(chance.choices(_SYLLABLES, k=5)).title()


def _beside(model: System, chance: random.Random) -> System:
    assert model.square
    name, x, y = _name(chance), model.square.column + chance.random(), model.square.row + chance.random()
    own = f"Reach {model.square.row // 4}" if model.square.column % 3 == 0 else ""
    return System(id=name, name=name, x=x, y=y, square=model.square, region=model.region, own_region=own)


def _with_more_lanes(shipped: Chart, times: int, chance: random.Random) -> Chart:
    """Each further lane runs beside a shipped one, and shares some of its stops."""
    systems, lanes = list(shipped.systems.values()), list(shipped.lanes)
    for lane in shipped.lanes * (times - 1):
        stops = [shipped.systems[stop] for stop in lane.stops]
        stops = [stop if chance.random() < 0.3 else _beside(stop, chance) for stop in stops]
        systems += stops
        lanes.append(lane.but(name=f"{_name(chance)} Run", stops=[stop.id for stop in stops]))
    return Chart(shipped.kind, systems, lanes)


def _filled_out(chart: Chart, count: int, chance: random.Random) -> Chart:
    """A star field grows outwards, at about the density of the Sun's neighbourhood."""
    systems, half = list(chart.systems.values()), (count / 0.004) ** (1 / 3) / 2
    while len(systems) < count:
        if chart.kind == "grid":
            systems.append(_beside(chance.choice(systems), chance))
        else:
            name, (x, y, z) = _name(chance), (chance.uniform(-half, half) for _ in "xyz")
            systems.append(System(id=name, name=name, x=x, y=y, z=z))
    return Chart(chart.kind, systems, chart.lanes)


def _territories(chart: Chart, count: int, chance: random.Random) -> list[Territory]:
    def around(middle: System) -> Territory:
        near = sorted(chance.sample(systems, 500), key=middle.distance_to)[:30]
        if chart.kind == "grid":
            return Territory(name=_name(chance), squares=tuple(each.square for each in near if each.square))
        return Territory(name=_name(chance), systems=tuple(each.id for each in near))

    systems = list(chart.systems.values())
    return [around(middle) for middle in chance.sample(systems, count)]


def _prepare(campaign: Campaign, times: int, chance: random.Random) -> None:
    world = campaign.world
    known = list(shipped_chart(world.ruleset.chart).systems)
    for number in range(OTHER_SHIPS * times):
        origin, to = chance.sample(known, 2)
        order = Order.PATROL if number % OTHER_SHIPS else (Order.FOLLOW, Order.TRACK)[number % 2]
        campaign.do(rivals.add_rival(name=_name(chance), drive_class=3, origin=origin, to=to, order=order))
    words = {"line": "The stars slam back. " * 4, "note": "They want the crate. " * 6}
    secret = {"kind": "message", "text": "You know that voice.", "to": ["pilot"]}
    kinds: tuple[dict[str, object], ...] = (
        {},
        {"waiting": True},
        {"choices": [{"name": "Pay"}, {"name": "Run"}]},
        {"effects": [secret]},
    )
    planned = [
        PlannedEvent.model_validate(
            {"name": _name(chance), "when": {chance.choice(("passing", "arriving")): system}, **words}
            | chance.choice(kinds)
        )
        for system in chance.sample(list(world.chart.systems), EVENTS * times)
    ]
    play = Play(campaign.world)
    events.add_events(play, planned)
    campaign.amend(Turn(play.world, campaign.script))
    ports = [world.ship.place.id, *chance.sample(known, 5)]
    jobs = [
        {"name": _name(chance), "to": world.ruleset.demo.destination, "after": "9d", "pay": 900, "offered_at": port}
        for port in ports * times
        if port != world.ruleset.demo.destination
    ]
    campaign.do(load_adventure(adventure=Adventure.model_validate({"opening": "A crate is due.", "jobs": jobs})))


def _play(campaign: Campaign, times: int, chance: random.Random) -> None:
    """The log is of voyages really flown."""
    world: World = campaign.world
    for _ in range(OWN_SHIPS * times - 1):
        campaign.do(hangar.add_ship(design=chance.choice(ready_ships(world.ruleset))))
    hidden, blockaded = list(world.chart.systems)[-2:]
    campaign.do(edit_chart.hide(sort="systems", name=hidden))
    campaign.do(edit_chart.blockade(sort="systems", name=blockaded))
    flights = [fly(demo_world(world.ruleset, chance.randrange(2**32))) for _ in range(5)]
    turn = campaign.turn()
    turn.set(house_rules=turn.state.house_rules | {"running_costs": True})
    turn.events += islice(cycle(event for flight in flights for event in flight.turn.events), LOG * times)
    campaign.commit("Years of play", turn)
    campaign.do(begin_evening(entry=campaign.log_length - LOG // 10))


def _write_ships(path: Path, count: int) -> None:
    facts = "<HyperdrivePrimary>2</HyperdrivePrimary><NaviComputer>true</NaviComputer><Silhouette>4</Silhouette>"
    vehicles = "".join(f"<Vehicle><Name>Ship {number}</Name>{facts}</Vehicle>" for number in range(count))
    path.write_text(f"<Vehicles>{vehicles}</Vehicles>", encoding="utf-8")
