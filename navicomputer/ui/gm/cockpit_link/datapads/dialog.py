"""Turning on the datapads and the cockpit in a browser, seeing who is seated, and help with connecting."""

import time
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from navicomputer.refusal import Refusal, checked
from navicomputer.ui.art.qr_code import paint_qr_code
from navicomputer.ui.gm.cockpit_link.datapads.networks import networks
from navicomputer.ui.gm.cockpit_link.datapads.serving import Serving
from navicomputer.ui.gm.cockpit_link.datapads.switch import Sharing, Switch
from navicomputer.ui.widgets.controls import Button, Label, Line
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice, Number
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, empty, row, scrolling

PATIENCE = 30
"""Seconds with no visitor, after which it says what to check."""
_MOST_SECRETS = 12
_BEFORE = (
    "Phones on your Wi-Fi open a page from this computer. They need no app and no internet. "
    "If a firewall asks, allow Navicomputer on private networks: Cancel blocks it for good. "
    "The traffic isn't encrypted, so use a network that you trust."
)
_CHECKS = (
    "Nothing has reached this computer yet. Check these, in order:\n"
    "1. The phone is on the same Wi-Fi, with mobile data and any VPN off.\n"
    "2. The network chosen above is that Wi-Fi. Try the others.\n"
    "3. The firewall allows Navicomputer. On Windows, the network must also be Private, not Public.\n"
    "4. Guest and café Wi-Fi keeps devices apart. Use this computer's hotspot, or a phone's."
)


class _QrCode(QWidget):
    link = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_qr_code(painter, QRectF(self.rect()), self.link)


def _copyable() -> Label:
    label = Label(wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


class DatapadsDialog(Dialog):
    def __init__(self, switch: Switch, window: QWidget) -> None:
        self._switch, self._table = switch, switch.bridge.table
        self.pads, self.cockpit = QCheckBox("Datapads, on the players' phones"), QCheckBox("The cockpit in a browser")
        self.network, self.port = Choice({}, "Network"), Number(1024, 65535, "Port")
        self.port.setValue(switch.serving.host.port if switch.serving else switch.sharing.port)
        self.qr, self.link, self.tv, self.help = _QrCode(), _copyable(), _copyable(), Label(wrap=True)
        self.qr.setFixedSize(176, 176)
        self.qr.setAccessibleName("The code to scan")
        self.invite = Button("", self._invite)
        self.new_key = Button("Change the key", switch.change_keys, hint="Every phone and TV must then join again")
        self._people, self._listed = column(spacing=3), object()
        self._joining = boxed(row(self.qr, column(self.link, row(self.invite, STRETCH), STRETCH), spacing=12))
        people = scrolling(boxed(column(self._people, STRETCH)))
        choosing = row(Label("Network", "dim"), self.network, Label("Port", "dim"), self.port, grow=self.network)
        parts = (choosing, self.pads, self._joining, self.cockpit, self.tv, self.help, people)
        super().__init__(window, "Datapads", column(*parts, spacing=8, grow=people), extras=(self.new_key,))
        self._networks: object = None
        for changed in (self.pads.clicked, self.cockpit.clicked, self.network.activated, self.port.edited):
            changed.connect(lambda *_: self._turn())
        self._clock = QTimer(self)
        self._clock.start(2000)
        for changed in (switch.changed, switch.bridge.answered, self._clock.timeout):
            changed.connect(self._refresh)
        self.new_key.clicked.connect(self._refresh)
        self._refresh()
        self.fit(600, 600)

    def _turn(self) -> None:
        def turn() -> None:
            serving = self._switch.serving
            if self.port.value() != (serving.host.port if serving else self._switch.sharing.port):
                self._switch.keep(port=checked(Sharing, {"port": self.port.value()}).port)
                self._switch.close()
            if not self.network.count():
                raise Refusal("This computer is on no network. Join the Wi-Fi, or start a hotspot.")
            self._switch.turn(self.network.value(), self.pads.isChecked(), self.cockpit.isChecked())

        self.attempt(turn)
        self._refresh()

    def _invite(self) -> None:
        serving = self._switch.serving
        self._table.stage(invitation="" if self._table.staging.invitation or not serving else serving.link)

    def _refresh(self) -> None:
        serving = self._switch.serving
        found = {each.address: f"{each.name}, {each.address}" for each in networks(self._switch.sharing.reached)}
        offered = {serving.address: f"{serving.address}, which is gone"} | found if serving else found
        if offered != self._networks:
            self._networks = offered
            self.network.offer(offered)
        key, code = (serving.key, serving.code) if serving else (None, None)
        self.pads.setChecked(bool(key))
        self.cockpit.setChecked(bool(code))
        self._joining.setVisible(bool(key))
        self.new_key.setVisible(bool(serving))
        self.invite.retitle("Take it off the cockpit" if self._table.staging.invitation else "Show it on the cockpit")
        self.tv.say(f"On the TV, open {serving.tv_address} and type {code}" if serving and code else None)
        if serving:
            self.qr.link = serving.link
            self.qr.update()
            self.link.setText(f"Each player scans this and taps their name, and you admit them.\n\n{serving.link}")
        unheard = serving and not serving.host.reached and time.monotonic() - serving.began > PATIENCE
        self.help.say(_CHECKS if unheard else None if serving else _BEFORE, "warn" if unheard else "dim")
        self._list(serving if key else None)

    def _list(self, serving: Serving | None) -> None:
        """It is built again only when it differs, so that no button goes from under the pointer."""
        seats = []
        if serving:
            phones, is_connected = serving.phones, serving.host.is_connected
            seats = [(token, words, "") for token, words in phones.claims().items()]
            seats += [
                (token, name, "connected" if is_connected(token) else "asleep, or away")
                for token, name in phones.admitted.items()
            ]
        secrets = [
            (f"{each.player}: {each.words.text}", each.receipt in self._table.mail.read)
            for each in reversed(self._table.private.words())
            if not each.words.from_player
        ][:_MOST_SECRETS]
        if (seats, secrets) == self._listed:
            return
        self._listed = seats, secrets
        empty(self._people)
        if serving and seats:
            self._people.addWidget(Label("SEATS", "heading"))
            for token, name, state in seats:
                who, is_asking = Line(name), token in phones.asking
                admit = [Button("Admit", partial(phones.admit, token), "primary")] if is_asking else []
                away = Button("Refuse" if is_asking else "Unseat", partial(phones.unseat, token))
                said = Label(state, "good" if state == "connected" else "dim")
                self._people.addLayout(row(who, said, *admit, away, grow=who))
        if secrets:
            self._people.addWidget(Label("SECRETS SENT", "heading"))
        for words, is_read in secrets:
            text = Line(words)
            self._people.addLayout(
                row(text, Label(*(("read", "good") if is_read else ("not read", "warn"))), grow=text)
            )
