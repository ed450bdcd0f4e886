"""A small chart whose distances can be counted by eye, and shorthand for playing on it."""

import json

from navicomputer.cli import main
from navicomputer.engine.actions import gm
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Lane, System, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import square_named
from navicomputer.gametime import HOUR
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.campaigns import create_campaign

OPEN_CAMPAIGNS = []


def system(name, grid, region=Region.MID_RIM, **facts):
    square = square_named(grid)
    x, y = square.centre
    return System(**{"id": name, "name": name, "square": square, "x": x, "y": y, "region": region, **facts})


CHART = Chart(
    "grid",
    [
        system("Home", "C-5", Region.CORE, sector="Hearth"),
        system("Twin", "C-5", Region.CORE, sector="Hearth", x=2.2),
        system("Moonlet", "C-5", Region.CORE, x=2.8),
        system("Neighbour", "C-6", Region.CORE, sector="Hearth"),
        system("Colony", "E-5", Region.COLONIES),
        system("Middle", "G-5", Region.MID_RIM),
        system("Rim", "I-5", Region.OUTER_RIM),
        system("Spur", "G-8", Region.MID_RIM),
        system("Backwater", "I-8", Region.OUTER_RIM),
        system("Hutt", "K-8", Region.HUTT_SPACE),
        system("Loner", "C-9", Region.INNER_RIM),
        system("Portless", "E-9", Region.EXPANSION, port=False),
        system("Base", "D-10", Region.EXPANSION, classified=True),
        system("Depths", "A-5", Region.DEEP_CORE),
        system("Wilds", "P-9", Region.WILD_SPACE),
        system("Beyond", "A-22", Region.UNKNOWN),
    ],
    [
        Lane(name="High Road", kind=Way.MAJOR, stops=("Twin", "Home", "Colony", "Middle", "Rim")),
        Lane(name="Side Road", kind=Way.MINOR, stops=("Middle", "Spur")),
        Lane(name="Back Road", kind=Way.LOCAL, stops=("Spur", "Backwater")),
        Lane(name="Rumour", kind=Way.UNVERIFIED, stops=("Backwater", "Hutt")),
    ],
)


def world_for(
    rules, origin="Home", chart=CHART, sheet=None, crew=None, skill=None, data_age=6 * HOUR, house=None, seed=1
):
    """The command line's ship, changed as asked."""
    ruleset = ruleset_named(rules)
    design = ruleset.trial_ship(1, skill)
    design = design.but(sheet=design.sheet | (sheet or {}), crew=design.crew if crew is None else crew, credits=50_000)
    return create_world(ruleset, chart, design, origin, seed=seed, data_age=data_age, house_rules=house)


def start(world, path=None, asking=Asking.NONE, **faces):
    """A campaign whose named dice show those faces first. Write `repair_days` for the roll `repair-days`."""
    script = Script({name.replace("_", "-"): values for name, values in faces.items()})
    campaign = create_campaign(path, world.with_state(world.state.but(asking=asking)), script)
    OPEN_CAMPAIGNS.append(campaign)
    return campaign


def assess(world, destination, **trip):
    return survey(world, Trip(destination=destination, **trip))


def do(campaign, procedure, **args):
    campaign.do(campaign.world.ruleset.procedure(procedure)(**args))


def plan(campaign, destination, **trip):
    campaign.do(gm.plan(trip=Trip(destination=destination, **trip)))


def plot(campaign, destination, **trip):
    plan(campaign, destination, **trip)
    do(campaign, "plot")


def jump(campaign, destination, **trip):
    plot(campaign, destination, **trip)
    do(campaign, "jump")


def fly_on(campaign):
    """To the next question, or the end of the jump."""
    while campaign.state.ship.voyage and not campaign.question:
        campaign.pass_time(campaign.state.ship.voyage.arrives)


def run(table, seconds):
    """Real seconds, at a table whose clock is a `Wall`."""
    for _ in range(round(seconds * 4)):
        table.pace.wall.time += 0.25
        table.pace.tick()


def gm_log(campaign):
    return [event.text for _, event in reversed(campaign.events(LogFilter()))]


def crew_log(campaign):
    return [event.public for _, event in reversed(campaign.events(LogFilter(secret=False)))]


def cli_json(capsys, *words):
    status = main([*map(str, words), "--json"])
    out, err = capsys.readouterr()
    assert (status, err) == (0, "")
    return json.loads(out)


def cli_refusal(capsys, *words):
    status = main(list(map(str, words)))
    out, err = capsys.readouterr()
    assert (status, out, err.count("\n")) == (2, "", 1)
    return err


class Wall:
    """A wall clock that moves when told to."""

    def __init__(self):
        self.time = 0.0

    def __call__(self):
        return self.time
