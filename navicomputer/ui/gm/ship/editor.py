"""The editor for a ship and its crew, built from the ruleset's sheet and skills."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.model.ship import CrewMember, ShipDesign
from navicomputer.engine.model.talents import MOST_TALENTS, Talent, TalentEffect
from navicomputer.engine.model.world import World
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, empty, row, scrolling
from navicomputer.ui.widgets.search import DETAIL, WithDetail


class TalentLine(QWidget):
    def __init__(self, world: World, values: Mapping[str, Any], remove: Callable[[], None]) -> None:
        super().__init__()
        effects = {each.value: each.capitalize() for each in TalentEffect.possible(world.ruleset.plot_numbers)}
        values = {"name": "", **values}
        choices = {"effect": effects, "skill": {"": "Plotting", **world.ruleset.checked_skills}}
        self.form = Form(Talent, lambda: world.chart, values, columns=2, choices=choices)
        self.form.editors["effect"].widget.setMinimumWidth(200)
        self.form.edited.connect(self._judge)
        self.remove = Button("Remove", remove)
        self.remove.setAccessibleName("Remove the talent")
        self.setLayout(row(self.form, self.remove, grow=self.form))
        self._judge()

    def _judge(self) -> None:
        for name in ("skill", "amount"):
            self.form.editors[name].widget.setEnabled(self.form.editors["effect"].read() != TalentEffect.TIME)


class TalentsEditor(QWidget):
    def __init__(self, world: World) -> None:
        super().__init__()
        self._world, self._holder = world, column(spacing=12)
        self.lines: list[TalentLine] = []
        self.add = Button(
            "Add a talent", self._add, hint="A talent, feat or gadget that changes a plot or another check"
        )
        self.setLayout(column(self._holder, row(self.add, STRETCH)))

    def values(self) -> list[dict[str, Any]]:
        """As entered, unchecked."""
        return [line.form.values() for line in self.lines]

    def fill(self, talents: Sequence[Mapping[str, Any]]) -> None:
        empty(self._holder)
        self.lines = [TalentLine(self._world, each, partial(self._remove, at)) for at, each in enumerate(talents)]
        for line in self.lines:
            self._holder.addWidget(line)
            line.show()
        self.add.forbid(f"{MOST_TALENTS} talents is the limit." if len(talents) >= MOST_TALENTS else None)

    def _add(self) -> None:
        self.fill([*self.values(), {}])
        self.lines[-1].form.editors["name"].widget.setFocus()

    def _remove(self, index: int) -> None:
        self.fill([talent for at, talent in enumerate(self.values()) if at != index])
        self.add.setFocus()


class CrewEditor(QWidget):
    def __init__(self, world: World, crew: tuple[CrewMember, ...]) -> None:
        super().__init__()
        self._skills_model = world.ruleset.skills
        self._members: list[dict[str, Any]] = [member.model_dump(mode="json") for member in crew]
        self._shown = -1
        self.list = QListWidget()
        self.list.setAccessibleName("Crew")
        self.list.setItemDelegate(WithDetail(self))
        self.list.setMaximumWidth(220)
        self.list.ensurePolished()
        for member in crew:
            QListWidgetItem(member.name, self.list).setData(DETAIL, member.station.value)
        self.list.currentRowChanged.connect(self._show)
        self.person = Form(CrewMember, lambda: world.chart, only=("name", "station", "astromech", "droid"))
        self.person.edited.connect(self._keep)
        self.skills = Form(self._skills_model, lambda: world.chart, columns=2)
        self.talents = TalentsEditor(world)
        self.add, self.remove = Button("Add", self._add), Button("Remove", self._remove)
        self._forms = boxed(
            column(
                self.person,
                Label("SKILLS", "heading"),
                self.skills,
                Label("TALENTS", "heading"),
                self.talents,
                STRETCH,
                margin=6,
                spacing=10,
            )
        )
        forms = scrolling(self._forms)
        self.talents.add.clicked.connect(
            lambda: QTimer.singleShot(0, self, lambda: forms.ensureWidgetVisible(self.talents.add))
        )
        self.setLayout(row(column(self.list, row(self.add, self.remove)), forms, margin=8, grow=forms))
        self._show(-1)
        self.list.setCurrentRow(0)

    def crew(self) -> list[CrewMember]:
        self._keep()
        crew = []
        for member in self._members:
            try:
                skills = checked(self._skills_model, member["skills"]).model_dump(mode="json")
                talents = [checked(Talent, talent) for talent in member.get("talents", ())]
                crew.append(checked(CrewMember, member | {"skills": skills, "talents": talents}))
            except Refusal as refusal:
                raise Refusal(f"{member['name'] or 'A crew member'}: {refusal}") from refusal
        return crew

    def _keep(self) -> None:
        if self._shown >= 0:
            self._members[self._shown] |= self.person.values() | {
                "skills": self.skills.values(),
                "talents": self.talents.values(),
            }
            self.list.item(self._shown).setText(self._members[self._shown]["name"])
            self.list.item(self._shown).setData(DETAIL, self._members[self._shown]["station"])

    def _show(self, index: int) -> None:
        self._keep()
        self._shown = index
        self._forms.setVisible(index >= 0)
        self.remove.forbid(None if index >= 0 else "The ship has no crew.")
        if index >= 0:
            self.person.fill(self._members[index])
            self.skills.fill(self._members[index]["skills"])
            self.talents.fill(self._members[index].get("talents", ()))

    def _add(self) -> None:
        self._members.append({"name": f"Crew member {len(self._members) + 1}", "skills": {}})
        self.list.addItem(self._members[-1]["name"])
        self.list.setCurrentRow(len(self._members) - 1)
        self.person.editors["name"].widget.setFocus()

    def _remove(self) -> None:
        index = self._shown
        self.list.setCurrentRow(-1)
        del self._members[index]
        self.list.takeItem(index)
        self.list.setCurrentRow(min(index, len(self._members) - 1))


class ShipEditor(Dialog):
    def __init__(
        self,
        window: QWidget,
        world: World,
        design: ShipDesign,
        title: str,
        then: Callable[[ShipDesign], object],
        note: str = "",
    ) -> None:
        self._sheet_model = world.ruleset.sheet
        self.ship = Form(ShipDesign, lambda: world.chart, dict(design), only=("name", "model", "shape", "credits"))
        self.sheet = Form(self._sheet_model, lambda: world.chart, design.sheet, columns=2)
        self._world, self._members, self._crew_page = world, design.crew, column()
        self._entered_crew: Callable[[], Sequence[CrewMember]] = lambda: design.crew
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Ship or crew")
        sheet = column(self.ship, Label("SHEET", "heading"), self.sheet, STRETCH, margin=8, spacing=10)
        self.tabs.addTab(scrolling(boxed(sheet)), "Ship")
        self.tabs.addTab(boxed(self._crew_page), "Crew")
        self.tabs.currentChanged.connect(lambda: self.crew)
        self.note = Label(role="dim", wrap=True)
        super().__init__(window, title, column(self.tabs, self.note, grow=self.tabs), lambda: then(self._design()))
        self.note.say(note or None, "dim")
        for form in (self.ship, self.sheet):
            form.edited.connect(self.problem.hide)
        self._opened_with = self._design()
        self.fit(780, 620 if note else 580)
        self.ship.editors["name"].widget.setFocus()

    @cached_property
    def crew(self) -> CrewEditor:
        """Made when first wanted, so that the dialog opens quickly."""
        self._crew_page.addWidget(editor := CrewEditor(self._world, self._members))
        editor.show()
        for form in (editor.person, editor.skills):
            form.edited.connect(self.problem.hide)
        self._opened_with, self._entered_crew = self._opened_with.but(crew=editor.crew()), editor.crew
        return editor

    @property
    def untouched(self) -> bool:
        return self._design() == self._opened_with

    def _design(self) -> ShipDesign:
        sheet = checked(self._sheet_model, self.sheet.values()).model_dump(mode="json")
        return checked(ShipDesign, self.ship.values() | {"sheet": sheet, "crew": self._entered_crew()})


def edit_ship(bridge: Bridge, window: QWidget) -> None:
    # Damage taken while the editor stood open would be overwritten by its older figures.
    bridge.pace.hold()

    def refit(design: ShipDesign) -> None:
        if not editor.untouched:
            bridge.do(gm.refit(design=design))

    editor = ShipEditor(window, bridge.world, bridge.world.ship.design, "Edit the ship", refit)
    editor.open()
