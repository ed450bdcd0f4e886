"""A world's look, chosen from pictures of it."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import Field
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QToolButton, QWidget

from navicomputer.frozen import Frozen
from navicomputer.galaxy.chart import Chart
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.cockpit.drawing.canvas import Canvas
from navicomputer.ui.cockpit.drawing.layout import layout_for
from navicomputer.ui.cockpit.drawing.themes import THEMES, USUAL_THEME
from navicomputer.ui.cockpit.scenery.places.vista import Sight, Vista
from navicomputer.ui.widgets.dialog import WIDEST, Dialog
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import column, row
from navicomputer.ui.widgets.task import Task
from navicomputer.world_looks import MOST_MOONS, MOST_SUNS, Body, Globe, Sun, Terrain, WorldLook

_TILE = QSize(158, 115)
_SCREEN = (370, 208)
"""A cockpit whose viewport is as tall as a tile."""
_WORLDS = (Body.PLANET, Body.MOON)
_KINDS: tuple[Terrain | Body, ...] = (*Terrain, *(body for body in Body if body not in _WORLDS))


class LookChoices(Frozen):
    body: Body = Field(default=Body.PLANET, title="It is a")
    terrain: Terrain = Terrain.TEMPERATE
    orbits: Terrain | None = Field(default=None, description="The planet that a moon or a station goes round")
    rings: bool = False
    suns: int = Field(default=1, ge=0, le=MOST_SUNS)
    sun: Sun = Field(default=Sun.YELLOW, title="Main sun")
    moons: int = Field(default=0, ge=0, le=MOST_MOONS)
    station: bool = Field(default=False, title="A station in orbit")

    @classmethod
    def of(cls, look: WorldLook) -> "LookChoices":
        alike = {name: getattr(look, name) for name in ("body", "terrain", "rings", "moons", "station")}
        sun = look.suns[0] if look.suns else Sun.YELLOW
        return cls(**alike, orbits=look.orbits.terrain if look.orbits else None, suns=len(look.suns), sun=sun)

    def applied_to(self, look: WorldLook) -> WorldLook:
        """A world keeps its own colours for as long as it keeps its terrain."""
        changes: dict[str, Any] = self.model_dump(exclude={"orbits", "suns", "sun"})
        if self.terrain is not look.terrain:
            changes |= {"colours": (), "air": None}
        if self.orbits is not self.of(look).orbits:
            changes["orbits"] = Globe(terrain=self.orbits) if self.orbits else None
        suns = (self.sun, *look.suns[1:], Sun.ORANGE, Sun.WHITE, Sun.RED)[: self.suns]
        return look.but(**changes, suns=suns, traffic=0)


def _painted(name: str, look: WorldLook, ratio: float, show: Callable[[QIcon], None]) -> Iterator[None]:
    vista = Vista(Canvas(QPainter(), layout_for(*_SCREEN), THEMES[USUAL_THEME], ratio, True, {}), Sight(name, look))
    yield from vista.work()
    size = _TILE * ratio
    tile = QPixmap.fromImage(
        vista.whole.copy(QRect(vista.whole.width() - size.width(), 0, size.width(), size.height()))
    )
    tile.setDevicePixelRatio(ratio)
    icon = QIcon(tile)
    icon.addPixmap(tile, QIcon.Mode.Selected)
    show(icon)


class LookGallery(Dialog):
    """The same world as each kind of place. A click or Enter chooses."""

    def __init__(self, picker: "LookPicker") -> None:
        self._picker, self.tiles = picker, QListWidget()
        self.tiles.setAccessibleName("Looks")
        self.tiles.setViewMode(QListWidget.ViewMode.IconMode)
        self.tiles.setMovement(QListWidget.Movement.Static)
        self.tiles.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.tiles.setIconSize(_TILE)
        self.tiles.setGridSize(_TILE + QSize(14, 40))
        for kind in _KINDS:
            QListWidgetItem(kind.capitalize(), self.tiles).setSizeHint(self.tiles.gridSize() - QSize(4, 4))
        self.tiles.setCurrentRow(_KINDS.index(picker.kind))
        super().__init__(picker, f"How {picker.name} looks", column(self.tiles))
        self.tiles.itemClicked.connect(self._choose)
        self.tiles.itemActivated.connect(self._choose)
        self.painting = Task(self)
        self.painting.start(self._paint_tiles())
        self.fit(WIDEST, 550)

    def _paint_tiles(self) -> Iterator[None]:
        for number, kind in enumerate(_KINDS):
            look = self._picker.look_as(kind)
            yield from _painted(self._picker.name, look, self.devicePixelRatioF(), self.tiles.item(number).setIcon)

    def _choose(self) -> None:
        self._picker.choose(_KINDS[self.tiles.currentRow()])
        self.accept()


class LookPicker(QWidget):
    def __init__(self, chart: Callable[[], Chart]) -> None:
        super().__init__()
        self.name, self._look, self.kind = "", WorldLook(), _KINDS[0]
        details = [name for name in LookChoices.model_fields if name not in ("body", "terrain")]
        self.form, self.preview = Form(LookChoices, chart, only=details, columns=2), QToolButton()
        self.preview.setAccessibleName("Choose a look")
        self.preview.setText("Choose a look…")
        self.preview.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.preview.setIconSize(_TILE * 0.8)
        self.preview.setFixedSize(_TILE * 0.8 + QSize(18, 34))
        self.preview.clicked.connect(lambda: LookGallery(self).open())
        self.painting = Task(self)
        self.form.edited.connect(self._repaint)
        self.setLayout(row(self.preview, self.form, spacing=14, grow=self.form))

    def show_look(self, name: str, look: WorldLook) -> None:
        self.name, self._look = name, look
        self.form.fill(LookChoices.of(look).model_dump(mode="json"))
        self.choose(look.terrain if look.body in _WORLDS else look.body)

    def choose(self, kind: Terrain | Body) -> None:
        self.kind = kind
        self._repaint()

    def values(self, kind: Terrain | Body | None = None) -> dict[str, Any]:
        """Those of `LookChoices`, unchecked. A world that goes round a planet is a moon."""
        kind, entered = kind or self.kind, self.form.values()
        if isinstance(kind, Body):
            return entered | {"body": kind, "terrain": self._look.terrain}
        return entered | {"body": Body.MOON if entered["orbits"] else Body.PLANET, "terrain": kind}

    def look_as(self, kind: Terrain | Body) -> WorldLook:
        try:
            choices = checked(LookChoices, self.values(kind))
        except Refusal:
            # Saving says what is wrong.
            return self._look
        return choices.applied_to(self._look).but(traffic=self._look.traffic)

    def _repaint(self) -> None:
        look = self.look_as(self.kind)
        self.painting.start(_painted(self.name, look, self.devicePixelRatioF(), self.preview.setIcon))
