"""The encounter table, and the editor of one of its rows."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from navicomputer.engine.model.planned import Encounter, Encounters, Scene
from navicomputer.engine.story import encounters
from navicomputer.galaxy.places import LANE_KINDS, Way
from navicomputer.galaxy.regions import Region
from navicomputer.refusal import checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.list_page import ListPage
from navicomputer.ui.gm.story.scene_editor import BLANK, SIZE, SceneEditor
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.rows import Row

_WAYS: dict[str, str] = {**{way: f"{way.capitalize()} lane" for way in LANE_KINDS}, Way.OPEN: "Open space"}
_DURING = {"jump": "In hyperspace", "stop": "Out of hyperspace"}
_CHANCES = {
    0: "Only when I draw one",
    10: "On 1 jump in 10",
    25: "On 1 jump in 4",
    50: "On 1 jump in 2",
    100: "On every jump",
}
_ACROSS = 5


def _does(scene: Scene) -> str:
    return ", ".join(dict.fromkeys(effect.kind for effect in scene.effects)).capitalize()


def _hint(scene: Scene) -> str:
    return "\n\n".join(filter(None, (scene.line, scene.note)))


class _Ticks(QWidget):
    def __init__(self, labels: dict[str, str], ticked: Iterable[str]) -> None:
        super().__init__()
        self.boxes, grid = {key: QCheckBox(label) for key, label in labels.items()}, QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, (key, box) in enumerate(self.boxes.items()):
            box.setChecked(key in ticked)
            grid.addWidget(box, index // _ACROSS, index % _ACROSS)

    def value(self) -> list[str]:
        return [key for key, box in self.boxes.items() if box.isChecked()]


class EncounterEditor(Dialog):
    def __init__(
        self, bridge: Bridge, window: QWidget, old: Encounter | None, save: Callable[[Encounter], None]
    ) -> None:
        self.scene, self.during = SceneEditor(bridge, old or BLANK), Choice(_DURING, "When")
        self.during.set_value(old and old.during)
        self.regions = _Ticks({region: region for region in Region}, old.regions if old else ())
        self.ways = _Ticks(_WAYS, old.ways if old else ())
        where = Label("WHERE  ·  tick none for anywhere", "heading"), self.regions, self.ways
        content = column(self.during, self.scene, *where, spacing=8, grow=self.scene)
        super().__init__(window, "Encounter", content, lambda: save(self._value()), "Save")
        for part in where:
            part.setHidden(bridge.world.chart.kind != "grid")
        self.fit(SIZE[0], SIZE[1] + 110)
        self.scene.setFocus()

    def _value(self) -> Encounter:
        where = {"during": self.during.value(), "regions": self.regions.value(), "ways": self.ways.value()}
        return checked(Encounter, self.scene.values() | where)


class EncountersPage(ListPage[Encounter]):
    title = "Encounters"
    headings = ("Encounter", "Regions", "Where", "Effects")
    when_empty = "Things to meet on the way, and to do on a long jump. Add your own, or reset the table."

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self.chance = Choice(_CHANCES, "How often one is rolled")
        self.chance.setMinimumContentsLength(20)
        self.chance.activated.connect(lambda: bridge.attempt(partial(self._set, chance=self.chance.value())))
        self.reset = Button("Reset the table", lambda: bridge.attempt(partial(self._set, table=None)))
        top, layout = QWidget(), self.layout()
        top.setLayout(row(Label("Encounters come", "dim"), self.chance, STRETCH, self.reset))
        assert layout
        layout.addWidget(top)

    def things(self) -> Sequence[Encounter]:
        held = self.bridge.world.state.encounters
        self.chance.offer(_CHANCES | {held.chance: _CHANCES.get(held.chance, f"On {held.chance}% of jumps")})
        self.chance.set_value(held.chance)
        self.reset.forbid("The table hasn't been changed." if held.table is None else None)
        return encounters.table_of(self.bridge.world)

    def row_for(self, thing: Encounter) -> Row:
        named = thing.regions if len(thing.regions) < 3 else (thing.regions[0], f"{len(thing.regions) - 1} more")
        ways = ", ".join(thing.ways).capitalize() if thing.during == "jump" else ""
        return Row(
            (thing.name, " and ".join(named) or "Any", ways or _DURING[thing.during], _does(thing)), _hint(thing)
        )

    def add(self) -> None:
        self._edit(None)

    def actions_on_one(self) -> dict[str, Callable[[Encounter], object]]:
        return {"Edit…": self._edit, "Remove": lambda old: self._swap(old, None)}

    def _edit(self, old: Encounter | None) -> None:
        EncounterEditor(self.bridge, self, old, partial(self._swap, old)).open()

    def _swap(self, old: Encounter | None, new: Encounter | None) -> None:
        table = list(encounters.table_of(self.bridge.world))
        index = table.index(old) if old and old in table else len(table)
        table[index : index + 1] = [new] if new else []
        self._set(table=table)

    def _set(self, **changes: object) -> None:
        held: Encounters = self.bridge.world.state.encounters
        self.bridge.do(encounters.set_encounters(**dict(held) | changes))
