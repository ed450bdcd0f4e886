"""Two tables whose campaigns differ only in secrets, with the same GM, see and hear the same up to the reveal.

The reveal is read from the truth, and never from what the crew is shown: it is when either ship leaves hyperspace.
Every mishap is read for a while and then waved off, so it is never revealed at all.
"""

import random
from dataclasses import dataclass, field

import pytest
from PySide6.QtGui import QImage, QPainter

from navicomputer.engine import charting, gm, helm, viewing
from navicomputer.engine.autopilot import PLOT
from navicomputer.engine.helm import Helm
from navicomputer.engine.known import known_map
from navicomputer.engine.requests import Amount, Answer, Spend
from navicomputer.engine.state import Asking
from navicomputer.engine.view import Phase
from navicomputer.galaxy.places import Lane, Way
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.ui.cockpit.browser import Browser, map_on_show
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.cockpit.sound import sounds_between
from navicomputer.ui.cockpit.stage import Stage
from navicomputer.ui.cockpit.themes import Style
from tests.support import Wall, start

pytestmark = pytest.mark.usefixtures("qapp")
FRAME = 0.5
PAIRS = 8


@dataclass(frozen=True)
class Rules:
    """What the rules make public, and how to make a plot go well or badly out of the crew's sight."""

    public: dict
    """Faces that both tables roll."""
    good: dict = field(default_factory=dict)
    bad: dict = field(default_factory=dict)
    dcs: tuple | None = None
    """For a good plot and a bad one, where the crew sees the check's total."""
    options: tuple = ({},)
    choices: tuple = ()
    """What the GM may secretly buy or choose for the bad plot."""


RULES = {
    "d20": Rules({"astrogation": [9], "minutes": [6] * 3}, good={"daily": [1] * 9}, dcs=(5, 34)),
    "mm3e": Rules(
        {"notice": [1] * 9},
        good={"astrogation": [20]},
        bad={"astrogation": [1]},
        dcs=(5, 25),
        options=({}, {"mode": "blind"}, {}, {"mode": "starhop"}),
    ),
    "narrative": Rules(
        {"astrogation": ["SSSDD"]}, choices=("emergency abort/D", "hyperdrive damage", "gravity shadow collision")
    ),
    "5e": Rules({"astrogation": [5], "minutes": [3]}, dcs=(1, 45), choices=("far off course, hyperdrive destroyed",)),
    "foam": Rules({}, good={"astrogation": [20]}, bad={"astrogation": [1]}, dcs=(2, 30)),
}


def with_hidden_places(world):
    """A world beside the ship, and a lane that would be the best way to go."""
    here = world.system
    edits = world.state.edits.with_system(here.but(id="Den", name="Den", x=here.x + 0.01, aliases=()))
    edits = edits.hiding("systems", "Den", True)
    if world.chart.kind == "grid":
        lane = Lane(name="Smugglers' run", kind=Way.MAJOR, stops=(here.id, world.state.plan.destination))
        edits = edits.with_lanes([lane]).hiding("lanes", lane.name, True)
    return world.with_state(world.state.but(edits=edits))


class Table:
    def __init__(self, key, number, doomed, wall):
        self.rules, self.doomed, self.number = RULES[key], doomed, number
        world = demo_world(ruleset_named(key), seed=number * 2 + doomed)
        world = with_hidden_places(world) if doomed else world
        faces = self.rules.public | (self.rules.bad if doomed else self.rules.good)
        self.campaign = start(world, asking=Asking.ALL if doomed and number % 2 else Asking.NONE, **faces)
        self.helm = Helm(self.campaign, wall)
        self.views, self.sounds, self.picture = [self.helm.view()], [], Picture()
        self.stage = Stage(self.views[0], wall)
        self.helm.on_change = self.look
        self.reading = self.frames_read = 0

    def look(self):
        view = self.helm.view()
        # The plot takes as long as the GM likes, and the cockpit promises no time for it.
        if view != self.views[-1] and view.phase is not Phase.PLOTTING:
            self.sounds += sounds_between(self.views[-1], view)
            self.views.append(view)
            self.stage.show(view)

    def plot(self):
        rules = self.rules
        adjustments = {"dc": {"total": rules.dcs[self.doomed]}} if rules.dcs else {}
        options = rules.options[self.number % len(rules.options)]
        self.helm.do(gm.plan(trip=self.campaign.state.plan.but(options=options, adjustments=adjustments)))
        self.helm.do(PLOT)
        while question := self.campaign.question:
            request, answer = question.exchanges[-1].request, None
            choice = rules.choices[self.number % len(rules.choices)] if self.doomed and rules.choices else None
            if isinstance(request, Spend):
                answer = Answer(value=(choice,) if choice else ())
            elif isinstance(request, Amount) and request.name == "jump-count":
                answer = Answer(value=7 if self.doomed else 1)
            elif choice in getattr(request, "options", ()):
                answer = Answer(value=choice)
            self.helm.act(lambda campaign, answer=answer: campaign.answer(answer))

    def read_the_dialog(self):
        question = self.campaign.question
        self.reading = self.reading + 1 if question else 0
        self.frames_read += bool(question)
        if self.reading > 5:
            self.reading = 0
            self.helm.act(lambda campaign: campaign.wave_off() if question.alert else campaign.answer())

    def pixels(self):
        image, moment = QImage(256, 144, QImage.Format.Format_RGB32), self.stage.moment()
        known = map_on_show(moment.view)
        with QPainter(image) as painter:
            self.picture.paint(painter, image.size(), moment, Style(), known and Browser.opened(known, None))
        return image


def gm_move(chance, tables, skipping):
    """Something that a GM can do at either table."""
    moves = [
        lambda helm: helm.set_speed(2.0),
        lambda helm: helm.set_speed(1.0),
        lambda helm: helm.do(gm.note(text="Dinner in the galley", public=True)),
        Helm.halt,
    ]
    if not any(table.campaign.question for table in tables):
        if not tables[0].helm.running:
            return Helm.resume
        if skipping:
            return Helm.skip
    return chance.choice(moves) if chance.random() < 0.15 else lambda helm: None


def sit_through(key, number):
    """Returns the table with the secrets."""
    wall, chance = Wall(), random.Random(number)
    tables = clean, doomed = [Table(key, number, doomed, wall) for doomed in (False, True)]

    def compare(pictures=True):
        assert doomed.views == clean.views, "views differ"
        assert doomed.sounds == clean.sounds, "sounds differ"
        assert not pictures or doomed.pixels() == clean.pixels(), "pictures differ"

    doomed.helm.do(gm.note(text="The client is a spy"))
    for step in (
        lambda table: table.helm.stage(browsing=True),
        Table.plot,
        lambda table: table.helm.arm(),
        lambda table: table.helm.punch(),
    ):
        for table in tables:
            step(table)
        wall.time += 1
        compare(pictures=number < 2)
    for frame in range(400):
        wall.time += FRAME
        was_flying = [table.campaign.state.ship.voyage for table in tables]
        for table in tables:
            table.helm.tick()
            table.read_the_dialog()
        if any(flying and not t.campaign.state.ship.voyage for flying, t in zip(was_flying, tables, strict=True)):
            return doomed
        if frame in (2, 12) and not doomed.campaign.question:
            doomed.helm.do(gm.note(text="They are being followed"))
            doomed.helm.do(charting.add_system(name=f"Lair {frame}", x=3.5, y=7.5 + frame / 10, hidden=True))
        if all(was_flying):
            move = gm_move(chance, tables, skipping=number % 3 == 2 and frame > 16)
            for table in tables:
                move(table.helm)
            if not all(table.campaign.state.ship.voyage for table in tables):
                return doomed
        compare(pictures=number < 2 and frame % 4 == 0)
    raise TimeoutError


def test_every_ruleset_is_covered():
    assert set(RULES) == set(catalogue())


@pytest.mark.parametrize("key", catalogue())
def test_the_crew_cannot_tell_two_campaigns_apart_by_their_secrets(key):
    doomed = [sit_through(key, number) for number in range(PAIRS)]
    assert all(Phase.HYPERSPACE in {view.phase for view in table.views} for table in doomed)
    assert any(table.frames_read or table.campaign.question for table in doomed), "no secret ever came up"


def stall_while_the_gm_reads(monkeypatch):
    view = Helm.view

    def stalling(self):
        return view(self).but(time=self.campaign.state.now, rate=0) if self.campaign.question else view(self)

    monkeypatch.setattr(Helm, "view", stalling)


def tell_the_true_arrival(monkeypatch):
    honest = viewing.player_view

    def telling(world, *rest):
        view, voyage = honest(world, *rest), world.ship.voyage
        return view.but(course=view.course.but(seconds=voyage.arrives - voyage.departed)) if voyage else view

    monkeypatch.setattr(helm, "player_view", telling)


def map_the_hidden_worlds(monkeypatch):
    honest = viewing.player_view

    def mapping(world, *rest):
        return honest(world, *rest).but(known_map=known_map(charting.whole_chart(world)))

    monkeypatch.setattr(helm, "player_view", mapping)


def leave_gaps_in_the_log(monkeypatch):
    view = Helm.view
    monkeypatch.setattr(Helm, "view", lambda self: view(self).but(log=("",) * self.campaign.log_length))


def change_one_pixel(monkeypatch):
    pixels = Table.pixels

    def marked(table):
        image = pixels(table)
        if table.campaign.state.ship.course and not table.campaign.state.ship.course.sound:
            image.setPixel(0, 0, image.pixel(0, 0) ^ 1)
        return image

    monkeypatch.setattr(Table, "pixels", marked)


@pytest.mark.parametrize(
    ("leak", "key"),
    [
        (stall_while_the_gm_reads, "d20"),
        (tell_the_true_arrival, "mm3e"),
        (map_the_hidden_worlds, "d20"),
        (leave_gaps_in_the_log, "narrative"),
        (change_one_pixel, "foam"),
    ],
)
def test_the_test_fails_when_a_secret_leaks(leak, key, monkeypatch):
    leak(monkeypatch)
    with pytest.raises(AssertionError, match="differ"):
        for number in range(PAIRS):
            sit_through(key, number)
