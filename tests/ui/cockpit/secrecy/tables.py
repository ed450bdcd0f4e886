"""Plays a campaign at a table with a GM who dawdles and players who press everything, and keeps all that they saw.

What is kept leaves out each scene's length, so two campaigns that differ only in secrets must leave the same record.
"""

import random
from contextlib import suppress
from itertools import count

from PySide6.QtGui import QImage, QPainter

from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import PLOT, Asking
from navicomputer.engine.procedures.rehearsal import is_for_the_crew
from navicomputer.engine.procedures.turn import promised_arrival
from navicomputer.refusal import Refusal
from navicomputer.table.cues import sounds_between
from navicomputer.table.seats import WHOLE_TABLE, Pick, Propose, Punch, Reply
from navicomputer.table.table import Table
from navicomputer.table.timeline import Timeline
from navicomputer.ui.cockpit.drawing.themes import Style
from navicomputer.ui.cockpit.instruments.browser import Browser, map_on_show
from navicomputer.ui.cockpit.picture import Picture
from tests.support import Wall, start
from tests.ui.cockpit.secrecy import kinds

FRAME = 0.5


class Sitting:
    def __init__(self, fate, doomed, asking=Asking.PLAYERS, path=None, accepts=False):
        self.fate, self.doomed, self.accepts, world = fate, doomed, accepts, fate.world()
        for hook in kinds.hooks("in_the_world") * doomed:
            world = hook(world)
        self.campaign, self.wall = start(world, path, asking, **fate.script().faces), Wall()
        self.views, self.seen, self.dialogs_read, self.is_over = [], [], 0, False
        self.reopen()

    def reopen(self):
        """Nothing is kept but the campaign."""
        self.table = Table(self.campaign, self.wall)
        self.pace, self.table.on_change = self.table.pace, self.look
        self.look()

    def look(self):
        self.is_over |= self.secret_is_out()
        if self.is_over:
            return
        view = self.table.view().but(since=0)
        if view not in self.views[-1:]:
            self.note(("sounds", sounds_between(self.views[-1], view) if self.views else []))
            self.views.append(view)
            self.note(("view", view))

    def note(self, seen):
        if not self.is_over and seen not in self.seen[-1:]:
            self.seen.append(seen)

    def secret_is_out(self):
        """Read from the truth, and never from what the crew is shown."""
        world = self.campaign.world
        ship, promised = world.state.crews_ship, promised_arrival(world)
        has_flown = any(view.course and view.course.departed is not None for view in self.views)
        jump_failed = not ship.course and any(view.countdown for view in self.views)
        question = self.campaign.question
        struck = ship.alert or (question and question.playing)
        return bool(struck or jump_failed or (has_flown and not ship.voyage) or (promised and world.now >= promised))

    def frame(self, pull=True):
        self.wall.time += FRAME
        self.pace.tick()
        for intent in (Pick(0), Propose(1), Reply("0/0/0/astrogation#9"), *[Punch()] * pull):
            with suppress(Refusal):
                self.table.submit(WHOLE_TABLE, intent)
        if self.pace.running or self.pace.countdown_left is not None:
            self.note(("clock", round(self.table.view().at(self.pace.wall_in_stretch()), 2), self.pace.countdown_left))

    def decide(self):
        """Reads each dialog for a while, and tries another roll before judging a mishap."""
        for number in count():
            if not (question := self.campaign.question) or self.is_over:
                return
            assert not self.pace.running and number < 200
            self.dialogs_read += not is_for_the_crew(self.campaign.asked_in, question)
            for _ in range(3):
                self.frame(pull=not self.pace.armed)
            if not question.alert:
                self.pace.do(
                    lambda campaign: campaign.answer(self.fate.answer(campaign.question.exchanges[-1].request))
                )
            elif number == 0:
                self.pace.do(lambda campaign: campaign.reroll())
            else:
                self.pace.do(lambda campaign: campaign.accept() if self.accepts else campaign.wave_off())

    def plot(self):
        self.pace.do(gm.plan(trip=self.fate.adjusted(self.campaign.state.ship.plan)))
        self.pace.do(PLOT)

    def pixels(self):
        image, moment = QImage(192, 108, QImage.Format.Format_RGB32), Timeline.fixed_at(self.table.view()).moment()
        known = map_on_show(moment.view)
        with QPainter(image) as painter:
            Picture().paint(painter, image.size(), moment, Style(), known and Browser.opened(known, None))
        return image

    def sit(self, number):
        """`number` varies what the GM does in the open, which is the same at both tables."""
        chance = random.Random(number)
        for hook in kinds.hooks("before_the_plot") * self.doomed:
            hook(self)
        self.table.stage(browsing=True)
        self.frame()
        self.note(("picture", self.pixels()))
        self.table.stage(browsing=False)
        self.plot()
        if number > 3:
            self.reopen()
        self.decide()
        self.pace.do(gm.ask_for(asking=Asking.ALL if number % 2 and self.doomed else Asking.NONE))
        self.pace.arm()
        self.decide()
        self.note(("picture", self.pixels()))
        assert self.pace.armed or self.is_over, "the two tables differ: a lever is dead"
        for frame in range(400):
            self.frame()
            if self.is_over:
                return self
            if self.pace.countdown_left is not None or self.campaign.world.in_void:
                continue
            self.move(chance, frame, skips=number % 3 == 2 and frame > 22)
        raise TimeoutError

    def move(self, chance, frame, skips):
        since_the_jump = frame - 10
        if since_the_jump in (1, 2, 3, 7, 9, 12):
            self.pace.hold()
            for hook in kinds.hooks("in_flight") * self.doomed:
                hook(self, since_the_jump)
            self.note(("picture", self.pixels() if since_the_jump == 3 else None))
        elif skips:
            self.pace.skip()
        elif chance.random() < 0.15:
            chance.choice(
                (
                    lambda: self.pace.set_speed(2.0),
                    lambda: self.pace.do(gm.note(text="Dinner in the galley", public=True)),
                    lambda: (self.pace.hold(), self.reopen()),
                    lambda: (self.table.freeze(), self.table.freeze(False)),
                )
            )()
        if not self.is_over and not self.campaign.question:
            self.pace.go_on()
        self.decide()


def sit_through(fates, number):
    """Returns the table without the secrets, and the one with them."""
    asking = Asking.ALL if number % 2 else Asking.PLAYERS
    clean, doomed = (
        Sitting(fate, bool(index), asking, accepts=number % 4 == 3).sit(number) for index, fate in enumerate(fates)
    )
    for ours, theirs in zip(clean.seen, doomed.seen, strict=False):
        assert theirs == ours, "the two tables differ"
    assert any(view.countdown for view in doomed.views), "the two tables differ: one never counted down"
    return clean, doomed
