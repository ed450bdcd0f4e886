"""The steps of a journey that ask for no roll."""

import math
from functools import partial

from navicomputer.engine.actions.repairs import damage
from navicomputer.engine.model.assessment import percent
from navicomputer.engine.model.dossiers import dossier_of
from navicomputer.engine.model.state import JUMP, PLOT
from navicomputer.engine.navigation.consumption import course_warning
from navicomputer.engine.procedures.procedure import Group
from navicomputer.engine.procedures.requests import Choose
from navicomputer.engine.session.campaign import Campaign
from navicomputer.engine.session.unrevealed import hidden_stops
from navicomputer.gametime import duration
from navicomputer.table.pace import COUNTDOWN
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.menus import menu_button
from navicomputer.ui.gm.helm.step import StripStep, fill, progress_bar
from navicomputer.ui.gm.worlds.summary import shortened
from navicomputer.ui.widgets.controls import Button, Label, Line, set_role
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import inside


def _hidden_names(bridge: Bridge) -> str:
    return " and ".join(hidden_stops(bridge.world, bridge.secret_trip)) if bridge.secret_trip else ""


def ask_to_reveal(bridge: Bridge, step: StripStep) -> None:
    words = Label(f"Laying this course reveals {_hidden_names(bridge)} to the players.", wrap=True)
    dialog = Dialog(step.window(), "Reveal and plot", words, bridge.reveal_and_plot, "Reveal and plot")
    # A GM plots with a run of Enters, and one too many mustn't give a secret away.
    dialog.ok.setDefault(False)
    dialog.open()
    next(button for button in inside(dialog, Button) if button is not dialog.ok).setFocus()


class SecretTrip(StripStep):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.go = Button("", partial(bridge.attempt, bridge.plot), "primary")
        self.add(Button("Cancel", partial(bridge.attempt, bridge.plan, None)), self.go)
        self.setFocusProxy(self.go)

    def refresh(self) -> None:
        trip, planned, hidden = self.bridge.secret_trip, self.bridge.planned(), _hidden_names(self.bridge)
        assert trip
        headline = f"To {trip.destination}" + (f", {planned.time_text}" if planned else "")
        reason = self.bridge.why_no_plot()
        note = f"GM only. Hidden from the players until you plot the course: {hidden}." if hidden else "Ready to plot."
        self.say(headline, reason or note, "bad" if reason else "secret" if hidden else "dim")
        self.go.retitle("Reveal and plot…" if hidden else "Plot")
        self.go.forbid(reason)


class AtRest(StripStep):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.channels = Line(role="dim")
        self.beneath.addWidget(self.channels)
        self.add(self.travel_menu(), menu_button("Comms", bridge, actions.actions_in(bridge, self, Group.COMMS)))

    def refresh(self) -> None:
        world = self.bridge.world
        place, message = world.ship.place, world.ruleset.message(world)
        lost = "" if world.ship.position_known else "The crew doesn't know where they are."
        headline = " · ".join(filter(None, (place.name, place.address)))
        known = dossier_of(world.state, world.system).description if world.system and not lost else ""
        told = f"Message to spacers: {message}" if message else shortened(known)
        self.say(headline, told or lost, "" if told else "secret")
        self.channels.say("   ".join(f"{fact.label}: {fact.value}" for fact in world.ruleset.channels(world)))


class PlotFailed(StripStep):
    """A step of its own, so that the Enter that was meant for the jump doesn't roll again."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.again = Button("Try again", bridge.dismiss_failed_plot, "primary")
        self.add(self.travel_menu(), self.again)
        self.setFocusProxy(self.again)

    def refresh(self) -> None:
        told = [event.text for event in self.bridge.campaign.latest]
        self.say("No course", "\n".join(told[:2]), "warn")


class CourseLaid(StripStep):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.jump = Button("Jump", partial(bridge.attempt, bridge.pace.start_countdown), "primary")
        self.again = Button("Plot again", partial(bridge.attempt, bridge.do, PLOT))
        self.repairs = self.repairs_button()
        hint = "Lets a player start the countdown, with a click on the cockpit or the punch key"
        self.arm = Button("Give the crew the lever", partial(bridge.attempt, bridge.pace.arm), "primary", hint)
        self.add(self.travel_menu(), self.repairs, self.again, self.jump, self.arm)

    def refresh(self) -> None:
        course = self.bridge.world.ship.course
        assert course
        course = self.bridge.world.ruleset.outlook(self.bridge.world, course)
        first, reason = self.bridge.preview(JUMP)
        warning = reason or (
            first.label if isinstance(first, Choose) and course.sound else course_warning(self.bridge.world, course)
        )
        risk = "" if course.risk is None else f" Chance of a mishap: {percent(course.risk)}."
        time = f", {duration(course.seconds)}{' to go' if course.resumed else ''}" if course.timed else ""
        headline = f"Course for {course.route.destination.name}{time}"
        verdict = f"GM only: {course.verdict}{risk}"
        self.say(headline, reason or (f"{warning}\n{verdict}" if warning else verdict), "bad" if warning else "secret")
        self.jump.retitle("Resume the jump" if course.resumed else "Jump")
        self.jump.forbid(reason)
        self.repairs.setVisible(bool(reason and damage(self.bridge.world)))
        self.again.forbid(self.bridge.objection(PLOT))
        set_role(self.again, "primary" if reason else "")
        fleeing = course.trip.hasty and not (reason or course.resumed or self.bridge.pace.armed)
        self.arm.setVisible(fleeing and self.bridge.world.crew_is_aboard)
        usual = self.again if reason else self.jump if self.arm.isHidden() else self.arm
        set_role(self.jump, "" if usual is self.arm else "primary")
        self.setFocusProxy(usual)


class Countdown(StripStep):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.abort, self.spool = Button("Abort", self.escape, "danger"), progress_bar("Hyperdrive spooling up")
        self.now = Button("Jump now", partial(bridge.attempt, bridge.pace.jump_now))
        self.add(self.now, self.abort)
        self.beneath.addWidget(self.spool)
        self.setFocusProxy(self.abort)

    def refresh(self) -> None:
        self.tick()

    def tick(self) -> None:
        left = self.bridge.pace.countdown_left or 0
        self.say(f"Jump in {math.ceil(left)}", "The hyperdrive is spooling up.")
        fill(self.spool, 1 - left / COUNTDOWN)

    def escape(self) -> None:
        self.bridge.attempt(self.bridge.pace.abort)


class InDialog(StripStep):
    """A question that has a dialog of its own, which the GM may have put aside."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.reopen = Button("Show it", self.wants_dialog.emit, "primary")
        self.later = Button("Not yet", partial(bridge.attempt, bridge.do, Campaign.cancel), hint="Stay in this scene")
        self.add(self.later, self.reopen)
        self.setFocusProxy(self.reopen)

    def refresh(self) -> None:
        question = self.bridge.campaign.question
        assert question
        name = question.alert.name if question.alert else question.exchanges[-1].request.label
        self.later.setVisible(self.bridge.world.state.going_on is not None)
        if question.playing:
            self.say(name, "It is being played out. The players see each step as you take it.")
        elif question.alert:
            self.say(name, "The scene stays until you have decided. The players see nothing of it yet.", "secret")
        else:
            self.say(name, "The players see only what they may buy.")
