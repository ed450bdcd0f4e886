"""A system's one page: its dossier, its place on the chart, its blockade and its message to spacers."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.dossiers import described, dossier_of, page_of
from navicomputer.engine.model.log import searchable
from navicomputer.engine.model.world import World
from navicomputer.engine.story.worlds import visits_in_words, write_dossier, write_system
from navicomputer.galaxy.pages import LONGEST_HOLDER, LONGEST_TEXT, Page, PortClass
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.worlds import chart_facts
from navicomputer.ui.gm.worlds.image_files import SCENE
from navicomputer.ui.gm.worlds.look_picker import LookChoices, LookPicker
from navicomputer.ui.gm.worlds.picture_box import PictureBox
from navicomputer.ui.gm.worlds.summary import secretly_held
from navicomputer.ui.widgets.controls import ENTER, Entry, Label, Line
from navicomputer.ui.widgets.dialog import WIDEST, Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.search import DETAIL, WithDetail, step_through

_MOST_FOUND = 200
_BLOCKADES = {"none": "No blockade", "open": "Blockaded", "secret": "Blockaded in secret"}


def found_by(world: World, typed: str) -> list[str]:
    """By name first, and then by what their pages say. With nothing typed, those that the campaign has touched lead."""
    chart, state, words = whole_chart(world), world.state, searchable(typed).split()

    def saying() -> Iterator[str]:
        for key in chain(state.dossiers, reversed(state.visits), (system.id for system in described(chart))):
            if system := chart.systems.get(key):
                page = page_of(state, system)
                text = f"{page.description or ''} {page.secrets or ''} {page.holder or ''}"
                plain = text.lower() if text.isascii() else searchable(text)
                if all(word in plain for word in words):
                    yield key

    exact, alike = (chart.names.exact(typed), chart.names.like(typed)) if words else ([], [])
    begun = [key for key in alike if searchable(key).startswith(words[0])]
    return list(dict.fromkeys([*exact, *begun, *islice(saying(), _MOST_FOUND), *alike]))


def _paragraph(name: str, hint: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(hint)
    box.setTabChangesFocus(True)
    box.setMinimumHeight(60)
    return box


class DossierWindow(Dialog):
    """What has been typed is saved on turning to another page or closing, as one step of undo."""

    def __init__(self, bridge: Bridge, window: QWidget, system: str) -> None:
        self._bridge, self._system, self._warned = bridge, system, False
        self._as_shown: dict[str, Any] = {}
        self.search, self.found = QLineEdit(), QListWidget()
        self.name, self._address, self.visits = Line(role="title"), Line(role="dim"), Line(role="dim")
        self.description = _paragraph("What the crew knows", "Shown on the cockpit and the players' map")
        self.secrets = _paragraph("Your secrets", "Never shown to the players")
        self.holder, self.port = Entry(), Choice({each: each.label for each in PortClass}, "Port")
        self.look = LookPicker(lambda: bridge.world.chart)
        self.picture = PictureBox(bridge, QSize(208, 117), SCENE, self._set_picture)
        self.message = _paragraph("Message to spacers", "Leave it empty for the usual greeting")
        self.blockade = Choice(_BLOCKADES, "Blockade")
        model, choices = chart_facts.model_for(bridge.world), chart_facts.choices_for(bridge.world)
        # The class of port says whether there is one.
        asked = [name for name in model.model_fields if name != "port"]
        self.facts = Form(model, lambda: whole_chart(bridge.world), only=asked, choices=choices)
        self.secret_holder = Line(role="secret")
        super().__init__(window, "Dossiers", self._laid_out())
        self.search.textChanged.connect(self._list)
        self.found.currentTextChanged.connect(self._turn_to)
        bridge.refused.connect(self._show_refusal)
        self._fill()
        self._list("")
        self.fit(WIDEST, 600)

    def _laid_out(self) -> QBoxLayout:
        self.search.setPlaceholderText("Name or words")
        self.holder.setMaxLength(LONGEST_HOLDER)
        self.found.setItemDelegate(WithDetail(self.found))
        for widget, name in ((self.search, "Search"), (self.found, "Systems"), (self.holder, "Held by")):
            widget.setAccessibleName(name)
        self.search.setFixedWidth(150)
        self.found.setFixedWidth(150)
        self.facts.setFixedWidth(220)
        self.message.setFixedWidth(220)
        held = row(Label("Held by", "dim"), self.holder, grow=self.holder)
        heading = column(self.name, self._address, self.visits, STRETCH, self.port, held, self.secret_holder)
        page = column(
            row(heading, self.picture, spacing=14, grow=heading),
            *(Label("What the crew knows", "heading"), self.description),
            *(Label("Your secrets", "secret"), self.secrets),
            *(Label("From orbit", "heading"), self.look),
        )
        charted = column(
            *(Label("On the chart", "heading"), self.facts, self.blockade),
            *(Label("Message to spacers", "heading"), self.message),
            grow=self.message,
        )
        return row(column(self.search, self.found), page, charted, spacing=14, grow=page)

    @property
    def system(self) -> System:
        return whole_chart(self._bridge.world).find(self._system)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in ENTER:
            self.description.setFocus()
        elif not (self.search.hasFocus() and step_through(self.found, event)):
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        if self.attempt(self.save) or self._warned:
            super().done(result)
        else:
            self._warned = True
            self.problem.say(f"{self.problem.text()} Close again to drop these changes.")

    def save(self) -> None:
        changes = {name: value for name, value in self._entered().items() if value != self._as_shown[name]}
        for text in (changes.get("description", ""), changes.get("secrets", "")):
            if len(text) > LONGEST_TEXT:
                raise Refusal(f"That is {len(text):,} characters, and each half of a dossier holds {LONGEST_TEXT:,}.")
        if "look" in changes:
            look = dossier_of(self._bridge.world.state, self.system).look
            changes["look"] = checked(LookChoices, changes["look"]).applied_to(look)
        if not changes:
            return
        world, old = self._bridge.world, self.system
        rest = {name: changes.pop(name) for name in ("facts", "message", "blockade") if name in changes}
        if "facts" in rest:
            rest["facts"] = chart_facts.facts_from(world, rest["facts"], (old.x, old.y), old)
        self._bridge.do(write_system(system=self._system, page=Page(**changes), **rest))
        self._as_shown = self._entered()
        # A new name gives it a new id.
        if new := whole_chart(self._bridge.world).systems.keys() - whole_chart(world).systems.keys():
            self._system = new.pop()
            for listed in self.found.findItems(old.id, Qt.MatchFlag.MatchExactly):
                listed.setText(self._system)

    def _entered(self) -> dict[str, Any]:
        return {
            "description": self.description.toPlainText().strip(),
            "secrets": self.secrets.toPlainText().strip(),
            "holder": self.holder.text().strip(),
            "port": self.port.value(),
            "look": self.look.values(),
            "facts": self.facts.values(),
            "message": self.message.toPlainText().strip(),
            "blockade": self.blockade.value(),
        }

    def _fill(self) -> None:
        world, system = self._bridge.world, self.system
        dossier, here = dossier_of(world.state, system), world.for_crew.system == system
        self.name.setText(system.name)
        self._address.setText(" · ".join(filter(None, (system.address, system.sector))))
        self.visits.setText(visits_in_words(world.state, system.id) or ("The crew is here" if here else "Not visited"))
        self.description.setPlainText(dossier.description)
        self.secrets.setPlainText(dossier.secrets)
        self.holder.setText(dossier.holder)
        self.secret_holder.setText(secretly := secretly_held(world.state, system))
        self.secret_holder.setVisible(bool(secretly))
        self.facts.fill(chart_facts.values_of(world, system))
        self.message.setPlainText(world.state.messages.get(system.id, ""))
        lists = {"open": world.state.edits.blockades, "secret": world.state.planned.blockades}
        self.blockade.set_value(next((how for how, held in lists.items() if system.id in held.systems), "none"))
        self.port.set_value(dossier.port)
        self.look.show_look(system.name, dossier.look)
        self.picture.show_picture(dossier.picture)
        self._as_shown = self._entered()

    def _list(self, typed: str) -> None:
        world = self._bridge.world
        found, chart = found_by(world, typed), whole_chart(world)
        self.found.clear()
        for key in found if typed.strip() else dict.fromkeys([self._system, *found]):
            QListWidgetItem(key, self.found).setData(DETAIL, str(chart.systems[key].square or ""))
        self.found.setCurrentRow(0)

    def _turn_to(self, system: str) -> None:
        if system and system != self._system and self.attempt(self.save):
            self._system, self._warned = system, False
            self._fill()

    def _set_picture(self, picture: str | None) -> None:
        page = Page(picture=picture)
        self._bridge.do(write_dossier(system=self._system, page=page, without_picture=picture is None))
        self.picture.show_picture(picture)

    def _show_refusal(self, reason: str) -> None:
        self.problem.say(reason, "bad")
