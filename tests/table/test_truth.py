"""The players are shown only what is so. Checked on every frame of generated stories, under every ruleset."""

import random
from contextlib import suppress

import pytest

from navicomputer.engine.actions import gm
from navicomputer.engine.crew.view import Phase
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.model.state import PLOT, Asking
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.procedures.rehearsal import is_for_the_crew
from navicomputer.engine.procedures.turn import must_go_on
from navicomputer.engine.story import deadlines, events, jobs, rivals
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.table.seats import WHOLE_TABLE, Pick, Propose, Punch, Reply
from navicomputer.table.table import Table
from navicomputer.table.timeline import Timeline
from tests.rulesets.arbitrary import arbitrary_values
from tests.support import Wall, crew_log, start

EFFECTS = (
    [],
    [{"kind": "drop out"}],
    [{"kind": "credits", "amount": -100}],
    [{"kind": "delay", "time": 2 * HOUR}],
    [{"kind": "message", "text": "Come in.", "caller": "Control"}],
    [{"kind": "damage", "points": 3}],
    [{"kind": "somewhere else"}],
)


class Evening:
    def __init__(self, key, number):
        self.chance, self.wall = random.Random(f"{key}/{number}"), Wall()
        world = demo_world(ruleset_named(key), seed=number)
        world = world.with_state(world.state.but(house_rules={"running_costs": bool(number % 2)}))
        self.campaign = start(world, asking=self.chance.choice(list(Asking)))
        self.goal, self.table = world.ship.plan.destination, Table(self.campaign, self.wall)
        self.pace = self.table.pace
        self.write_a_story()
        self.timeline = Timeline(self.table.view(), self.wall)
        self.timeline.clock_wall = self.pace.wall_in_stretch
        self.table.on_change = self.look
        self.time, self.log, self.phases = self.timeline.moment().time, crew_log(self.campaign), set()

    def write_a_story(self):
        chance, world = self.chance, self.campaign.world
        origin, within = world.ship.place.id, 8 * HOUR if world.ruleset.jumps_in_a_moment else 3 * DAY
        for number in range(5):
            when = chance.choice(
                (
                    {"into_jump": chance.randint(1, within)},
                    {"date": world.now + chance.randint(1, within)},
                    {"leaving": origin},
                    {"arriving": self.goal},
                )
            )
            look, line = chance.choice(("plain", "pirates", "nebula")), chance.choice(("", "Look out."))
            event = PlannedEvent(
                name=f"Event {number}", when=when, line=line, look=look, effects=chance.choice(EFFECTS)
            )
            self.pace.do(events.save_event(event=event))
        due = world.now + chance.randint(1, 3 * within)
        self.pace.do(deadlines.save_deadline(deadline=Deadline(name="Dawn", at=self.goal, due=due, secret=False)))
        self.pace.do(jobs.take_job(name="Crates", destination=self.goal, due=due + HOUR, pay=900))
        self.pace.do(rivals.add_rival(name="Shadow", origin=origin, order="follow the crew"))

    def look(self):
        self.timeline.show(self.table.view())
        self.check()

    def check(self):
        moment, view, ship = self.timeline.moment(), self.table.view(), self.table.world.ship
        assert moment.time >= self.time - 1e-6, "the clock went back"
        self.time = moment.time
        self.phases.add(view.phase)
        log = crew_log(self.campaign)
        assert log[: len(self.log)] == self.log, "a line of the log was withdrawn"
        self.log = log
        if not view.in_hazard:
            assert all(line.startswith(shown) for line, shown in zip(log[::-1], view.log[::-1], strict=False))
        assert (view.phase is Phase.HYPERSPACE) == (ship.voyage is not None)
        assert not ship.position_known or ship.place.name in (view.place, view.address)
        assert not (self.pace.running and self.campaign.question), "the clock ran under a question"

    def frame(self):
        was_running = self.pace.running
        self.wall.time += self.chance.choice((0.2, 0.9, 2.5))
        # The cockpit may paint before the GM's side has had its tick.
        self.check()
        self.pace.tick()
        if was_running and (question := self.campaign.question):
            assert is_for_the_crew(self.campaign.world, question), "a stretch stopped to ask the GM"
        request = prompt.request if (prompt := self.table.view().prompt) and self.chance.random() < 0.2 else "stale"
        for intent in (Punch(), Pick(2), Propose(3), Reply(request), Reply(request)):
            with suppress(Refusal):
                self.table.submit(WHOLE_TABLE, intent)
        self.check()

    def gm(self):
        chance, pace, world = self.chance, self.pace, self.campaign.world
        question, ship = self.campaign.question, world.ship
        if pace.countdown_left is not None or chance.random() < 0.5:
            return
        if question and not question.alert:
            pace.do(lambda campaign: campaign.answer())
        elif question:
            verdicts = (
                ("accept",) if question.playing else ("accept", "accept", "accept", "wave_off", "reroll", "play_out")
            )
            pace.do(lambda campaign: getattr(campaign, chance.choice(verdicts))())
        elif pace.running:
            chance.choice((pace.hold, pace.skip, lambda: pace.set_speed(3), lambda: pace.do(gm.note(text="Hm"))))()
        elif chance.random() < 0.1:
            pace.do(gm.wait(time=chance.randint(1, DAY)))
        elif ship.voyage or world.state.scenes or world.state.wait_ends or must_go_on(world):
            pace.go_on()
        elif ship.course and not self.campaign.objection(world.ruleset.procedure("jump")()):
            chance.choice((pace.arm, pace.start_countdown))()
        else:
            options = arbitrary_values(chance, world.ruleset.options, world, share=0.15)
            goal = world.ruleset.demo.origin if ship.place.id == self.goal else self.goal
            pace.do(gm.plan(trip=Trip(destination=goal, options=options, adjustments={"dc": {"total": 12}})))
            pace.do(PLOT)


@pytest.mark.parametrize("key", catalogue())
def test_nothing_that_the_players_are_shown_is_taken_back(key):
    phases = set()
    for number in range(4):
        evening = Evening(key, number)
        for _ in range(150):
            evening.frame()
            with suppress(Refusal):
                evening.gm()
        phases |= evening.phases
    assert phases >= {Phase.COURSE_LAID, Phase.COUNTDOWN, Phase.HYPERSPACE, Phase.AT_REST}
