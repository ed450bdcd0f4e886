"""Carries the players' view to the cockpit, and the GM's commands with it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pydantic import Field
from PySide6.QtCore import QObject
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.crew.view import Phase, PlayerView, Staging
from navicomputer.engine.model.status import HazardLook
from navicomputer.engine.model.travel import Trip
from navicomputer.table.mail import Mail, Note
from navicomputer.table.proposals import Proposal
from navicomputer.table.seats import WHOLE_TABLE, Intent, Punch
from navicomputer.table.timeline import Timeline
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.datapads.switch import Switch
from navicomputer.ui.gm.cockpit_link.desktop import places_windows
from navicomputer.ui.gm.cockpit_link.display import Display
from navicomputer.ui.gm.cockpit_link.inbox import take_proposal, waiting
from navicomputer.ui.gm.cockpit_link.panel import CockpitPanel
from navicomputer.ui.gm.cockpit_link.punch_key import SPARE_KEYS, PunchKey
from navicomputer.ui.gm.cockpit_link.thumbnail import Thumbnail
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.settings import Remembered
from navicomputer.ui.style import application
from navicomputer.ui.widgets.task import Task

_command = partial(Command, Menu.COCKPIT)
_EFFECTS = {HazardLook.CUT_OUT: "Hyperdrive cuts out"}
_URGENT = ("F6", "F7")
_MIRRORED = (
    "Your displays mirror each other, so the players can see all that is on yours. "
    "Set them to extend in the computer's display settings, and then open the cockpit."
)
_UNGUARDED = (
    "Wayland doesn't let Navicomputer keep your windows off the players' monitor. "
    "Install XWayland and libxcb-cursor0, and then start Navicomputer again."
)


class KeptMail(Remembered):
    KEY = "datapads/mail-"

    mail: Mail = Field(default_factory=Mail)


class CockpitLink(QObject):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(window)
        self._bridge, self._table, self._window = bridge, bridge.table, window
        self._view = self._players_view()
        self.display = self._take_display()
        self.timeline, self.speaker = self.display.timeline, self.display.speaker
        self._punch_key, self._later = PunchKey(self), Task(self)
        self._switches = {
            ("Show the players", "Close their screen"): _command(
                "Show the cockpit", self.toggle, "F5", checked=lambda: self.is_open
            ),
            ("Black out", "Light up"): _command(
                "Black out", self._black_out, "F6", checked=lambda: self._staging.blacked_out
            ),
            ("Freeze", "Unfreeze"): _command("Freeze", self._freeze, "F7", checked=lambda: self._table.frozen),
            ("Let a player jump", "Take the jump back"): _command(
                "Arm the jump: let a player start it", self._arm, "F8", self._why_not_arm, lambda: self._staging.armed
            ),
        }
        self.panel = CockpitPanel(bridge, Thumbnail(self.display), self._switches)
        self.datapads = Switch(bridge, self.display, self)
        self._kept = KeptMail.load(bridge.world.state.seed)
        self._table.mail = self._kept.mail
        self._connections = [
            bridge.changed.connect(self._follow),
            self.display.changed.connect(self._refresh),
            self.display.intended.connect(self._submit),
            self.display.lights.failed.connect(bridge.told),
            self.datapads.changed.connect(self._refresh),
        ]
        self._punch_key.pulled.connect(partial(self._submit, Punch()))
        application().focusChanged.connect(self._give_dialog_urgent_keys)
        self._refresh()

    def _take_display(self) -> Display:
        """A black-out or a freeze outlasts its campaign. No picture outlasts the program, so then both go black."""
        table = self._table
        if display := Display.left_covered():
            display.serve(self._window, self)
            dark = display.timeline.view.staging.blacked_out
            if display.frozen_view:
                table.freeze(showing=display.frozen_view)
        else:
            display = Display(Timeline(self._view, table.pace.wall, table.picture), self._window, self)
            dark = display.returning and display.preferences.covered
        if dark:
            table.black_out()
        self._view = self._players_view()
        display.timeline.clock_wall, display.timeline.picture = table.pace.wall_in_stretch, table.picture
        display.timeline.show(self._view)
        return display

    def _submit(self, intent: Intent) -> None:
        self._bridge.attempt(self._table.submit, WHOLE_TABLE, intent)

    @property
    def is_open(self) -> bool:
        return self.display.cockpit is not None

    @property
    def _is_seen(self) -> bool:
        return self.is_open or bool(self.datapads.serving and self.datapads.serving.is_watched)

    def toggle(self) -> None:
        if self.is_open:
            self.display.close()
        elif risk := self._risk():
            from navicomputer.ui.gm.cockpit_link.dialogs import risk_dialog

            risk_dialog(self._window, risk, self._open).open()
        else:
            self._open()

    def _risk(self) -> str | None:
        if self.display.mirrored:
            return _MIRRORED
        filling = len(application().screens()) > 1 and not self.display.preferences.windowed
        return _UNGUARDED if filling and not places_windows() else None

    def _open(self) -> None:
        self._later.finish()
        self.display.open()

    def close(self) -> None:
        self._later.stop()
        if self._connections:
            self.display.leave_campaign()
        while self._connections:
            QObject.disconnect(self._connections.pop())
        self.datapads.close()
        self._punch_key.listen_for(None)

    def commands(self) -> list[Command]:
        display = self.display
        return [
            *self._switches.values(),
            replace(self._switch("Let the players browse the map", "browsing", "Shift+F8"), menu=Menu.PLAYERS),
            Command(
                Menu.PLAYERS, "Head for the crew's proposal", self._accept_proposal, objection=self._why_no_proposal
            ),
            Command(
                Menu.PLAYERS, "Show the players the odds", self._show_odds, checked=lambda: self._staging.showing_odds
            ),
            Command(Menu.MESSAGES, "Send a message…", self._ask_for_message, "F9"),
            Command(
                Menu.MESSAGES,
                "Clear the message",
                self._table.clear_call,
                "Shift+F9",
                lambda: None if self._staging.transmission else "No message is on the cockpit.",
            ),
            *(
                Command(Menu.EFFECTS, _EFFECTS.get(family, family.capitalize()), partial(self._table.fire, family))
                for family in HazardLook
                if family is not HazardLook.PLAIN
            ),
            Command(
                Menu.SOUND_AND_SCREEN,
                "Mute",
                lambda: display.prefer(muted=not display.preferences.muted),
                "Shift+F6",
                checked=lambda: display.preferences.muted,
            ),
            Command(Menu.SOUND_AND_SCREEN, "Cockpit settings…", self._open_settings),
            Command(Menu.SOUND_AND_SCREEN, "Datapads and browsers…", self._open_datapads),
            Command(Menu.SOUND_AND_SCREEN, "Lights…", self._open_lights),
        ]

    def send(self, text: str, caller: str = "", face: str | None = None) -> None:
        self._bridge.do(
            gm.note(text=f"Transmission from {caller}: {text}" if caller else f"Transmission: {text}", public=True)
        )
        self._table.call(text, caller, face)

    def _ask_for_message(self) -> None:
        from navicomputer.ui.gm.cockpit_link.dialogs import message_dialog

        message_dialog(self._bridge, self._window, self.send).open()

    def _read_note(self, note: Note) -> None:
        from navicomputer.ui.gm.cockpit_link.dialogs import note_dialog

        note_dialog(self._bridge, self._window, note).open()

    def _open_datapads(self) -> None:
        from navicomputer.ui.gm.cockpit_link.datapads.dialog import DatapadsDialog

        DatapadsDialog(self.datapads, self._window).open()

    def _open_lights(self) -> None:
        from navicomputer.ui.gm.cockpit_link.lights_dialog import LightsDialog

        LightsDialog(self._window, self.display.lights).open()

    def _open_settings(self) -> None:
        from navicomputer.ui.gm.cockpit_link.dialogs import settings_dialog

        settings_dialog(self._window, self.display).open()

    @property
    def _staging(self) -> Staging:
        return self._table.staging

    def _give_dialog_urgent_keys(self, _: QWidget | None, focused: QWidget | None) -> None:
        """The menus' shortcuts stop at a dialog, but a black-out or a freeze can't wait for it to close."""
        dialog = focused.window() if focused else None
        if not isinstance(dialog, QDialog) or dialog.property("cockpit keys"):
            return
        dialog.setProperty("cockpit keys", True)
        for command in self._switches.values():
            if command.shortcut in _URGENT:
                for keys in command.keys:
                    QShortcut(keys, dialog).activated.connect(command.run)

    def _switch(self, title: str, field: str, shortcut: str = "") -> Command:
        def is_on() -> bool:
            return bool(getattr(self._staging, field))

        return _command(title, lambda: self._table.stage(**{field: not is_on()}), shortcut, checked=is_on)

    def _show_odds(self) -> None:
        self._table.stage(showing_odds=not self._staging.showing_odds)
        if self._staging.showing_odds and not self._view.odds:
            self._bridge.told.emit("No odds to show yet: they need a planned trip whose length the crew can tell.")

    def _freeze(self) -> None:
        self._table.freeze(not self._table.frozen)

    def _black_out(self) -> None:
        self._table.black_out(not self._staging.blacked_out)

    def _arm(self) -> None:
        self._bridge.pace.arm(not self._staging.armed)

    def _why_not_arm(self) -> str | None:
        """Only what is quick to tell. Arming gives any other reason."""
        ship = self._bridge.world.state.crews_ship
        if ship.voyage or self._bridge.pace.countdown_left is not None:
            return "The jump has begun."
        return None if ship.course else "Plot a course first."

    def _proposed_trips(self) -> list[Proposal]:
        return [each for each in self._table.proposals if isinstance(each.wish, Trip)]

    def _why_no_proposal(self) -> str | None:
        return None if self._proposed_trips() else "The crew has proposed nothing."

    def _accept_proposal(self) -> None:
        take_proposal(self._bridge, self._proposed_trips()[-1])

    def _follow(self) -> None:
        """With nobody watching, the view can wait until the GM's own screen has been painted."""
        if self._table.mail != self._kept.mail:
            self._kept = KeptMail(mail=self._table.mail)
            self._kept.save(self._bridge.world.state.seed)
        self._later.start(self._look_again(), after_ms=2)
        if self._is_seen or self._table.covered or self.display.covered or self._staging != self._view.staging:
            self._later.finish()

    def _players_view(self) -> PlayerView:
        """It leaves out a figure whose route is still being searched for."""
        return self._bridge.searches.look("cockpit", self._table.view, None) or self._table.view()

    def _look_again(self) -> Iterator[None]:
        yield
        view = self._players_view()
        if view != self._view:
            self._view = view
            self.timeline.show(view)
        self._refresh()

    def _refresh(self) -> None:
        staging, preferences = self._staging, self.display.preferences
        audible = self._is_seen and not (preferences.muted or staging.blacked_out)
        self.display.note_cover(self._table.frozen_view)
        self.speaker.follow(self.timeline.view, preferences.volume / 100 * audible)
        self._punch_key.listen_for(SPARE_KEYS[preferences.punch_key] if staging.armed else None)
        self.panel.thumbnail.follow()
        inbox = list(waiting(self._bridge, self.datapads, self._read_note))
        self.panel.refresh(*self._status(), inbox, message=bool(staging.transmission))

    def _status(self) -> tuple[str, str]:
        """What the GM most needs to know, and how loudly to say it."""
        staging, preferences = self._staging, self.display.preferences
        states = (
            (self.display.waiting and self.display.mirrored, "The displays are mirrored", "bad"),
            (self.display.waiting, f"{preferences.monitor} is unplugged", "bad"),
            (not self._is_seen, "The players' screen is closed", "dim"),
            (staging.blacked_out, "Blacked out", "warn"),
            (self._table.frozen, "Frozen", "warn"),
            (staging.armed, f"A player jumps with a click or {preferences.punch_key}", "warn"),
            (staging.invitation, "Showing the code to scan", "warn"),
            (staging.transmission, "Message on screen", "warn"),
            (staging.browsing and self._view.phase is Phase.HYPERSPACE, "The map opens on arrival", "good"),
            (staging.browsing, "The players have the map", "good"),
            (staging.showing_odds, "Showing the odds" if self._view.odds else "No odds to show", "warn"),
        )
        return next(((words, role) for holds, words, role in states if holds), ("Live", "good"))
