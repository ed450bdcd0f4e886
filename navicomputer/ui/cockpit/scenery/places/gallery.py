"""The places that one surface shows. All that it prepares follows from the players' view, so it can tell no secret."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from navicomputer.engine.crew.view import PlayerView
from navicomputer.table.timeline import LONG_AGO, ease
from navicomputer.ui.cockpit.drawing.canvas import Canvas, around
from navicomputer.ui.cockpit.scenery.places.stage import Painting
from navicomputer.ui.cockpit.scenery.places.traffic import paint_traffic
from navicomputer.ui.cockpit.scenery.places.vista import Sight, Vista
from navicomputer.ui.cockpit.scenery.space import paint_deep_sky, paint_stars
from navicomputer.world_looks import Setting

_KEPT = 4
_DISSOLVE = 0.8
_LOWEST_TRAFFIC = {Setting.SPACE: 1.0, Setting.GROUND: 0.55}


def sights_to_come(view: PlayerView) -> tuple[Sight, ...]:
    """Here, where the course is said to lead, and here after landing or taking off."""
    here, course = Sight.of(view), view.course
    there = Sight(course.destination, course.look) if course and course.look else None
    can_land = view.look is not None and view.look.body.can_be_landed_on
    other = Sight.of(view.but(setting=Setting.GROUND if can_land and view.setting is Setting.SPACE else Setting.SPACE))
    return tuple(dict.fromkeys(filter(None, (here, there, other))))


class Gallery:
    """A `live` one never holds up a frame: a place that isn't ready is worked on a little, and fades in when it is."""

    def __init__(self, live: bool) -> None:
        self._live = live
        self._kept: dict[object, Vista] = {}
        self._shown: Vista | None = None
        self._leaving: Vista | None = None
        self._changed_at = -LONG_AGO

    def is_changing(self, seconds: float) -> bool:
        return seconds < self._changed_at + _DISSOLVE + 0.1

    def prepare(self, canvas: Canvas, sight: Sight) -> Painting:
        return self._vista(canvas, sight).work()

    def cut_to(self, canvas: Canvas, view: PlayerView, seconds: float) -> Vista | None:
        """For a scene that draws it in its own way. None if there is nothing to see yet."""
        self._shown = self._ready(canvas, Sight.of(view), seconds)
        if self._shown:
            self._changed_at = -LONG_AGO
        return self._shown

    def paint(self, canvas: Canvas, view: PlayerView, seconds: float) -> None:
        vista = self._ready(canvas, Sight.of(view), seconds)
        if vista is not self._shown and self._live:
            self._leaving, self._shown, self._changed_at = self._shown, vista, seconds
        arrived = ease((seconds - self._changed_at) / _DISSOLVE) if vista else 1.0
        if vista is None and view.look:
            _paint_bare_stars(canvas, seconds)
            return
        if arrived < 1:
            if self._leaving and self._leaving in self._fitting(canvas):
                canvas.place(self._leaving.whole, canvas.layout.viewport)
            else:
                _paint_bare_stars(canvas, seconds)
        with canvas.fading(arrived):
            _paint_whole(canvas, vista, seconds)

    def _fitting(self, canvas: Canvas) -> list[Vista]:
        return [vista for key, vista in self._kept.items() if key == _key(canvas, vista.sight)]

    def _vista(self, canvas: Canvas, sight: Sight) -> Vista:
        key = _key(canvas, sight)
        self._kept[key] = vista = self._kept.pop(key, None) or Vista(canvas, sight)
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return vista

    def _ready(self, canvas: Canvas, sight: Sight | None, seconds: float) -> Vista | None:
        if sight is None:
            return None
        vista = self._vista(canvas, sight)
        if not self._live:
            for _ in vista.work():
                pass
        elif not vista.ready:
            vista.work_a_little()
            self._changed_at = seconds
        return vista if vista.ready else None


def _key(canvas: Canvas, sight: Sight) -> object:
    return sight, canvas.layout.viewport.size().toTuple(), canvas.density, canvas.theme


def _paint_bare_stars(canvas: Canvas, seconds: float) -> None:
    canvas.painter.fillRect(canvas.layout.viewport, Qt.GlobalColor.black)
    paint_stars(canvas, seconds)


def _paint_whole(canvas: Canvas, vista: Vista | None, seconds: float) -> None:
    """The scene that runs for hours, so the place is copied along with its sky, and the stars keep out of its way."""
    if vista is None:
        paint_deep_sky(canvas)
        paint_stars(canvas, seconds)
        return
    name, look, setting = vista.sight
    canvas.place(vista.whole, canvas.layout.viewport)
    if setting is Setting.SPACE:
        paint_stars(canvas, seconds, hidden=vista.hidden)
    if setting in _LOWEST_TRAFFIC and look.body.can_be_landed_on:
        paint_traffic(canvas, name, look.traffic, seconds, _LOWEST_TRAFFIC[setting])


def paint_sky_of(canvas: Canvas, vista: Vista | None) -> None:
    if vista:
        canvas.place(vista.sky, canvas.layout.viewport)
    else:
        paint_deep_sky(canvas)


def paint_front_of(canvas: Canvas, vista: Vista, nearness: float = 1.0) -> None:
    """With a `nearness` under 1 it is still rushing up from straight ahead, and over 1 it is being passed."""
    if nearness == 1:
        canvas.place(vista.front, vista.area)
        return
    with canvas.fading():
        # It is moving too fast for smoothing to show.
        canvas.painter.setRenderHints(
            QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing, False
        )
        # From the right, where its edge is behind the canopy's frame.
        width, height = vista.area.width() * nearness, vista.area.height() * nearness
        centre = vista.area.center() + QPointF(max(0.0, vista.area.width() - width) / 2, 0)
        canvas.painter.drawImage(around(centre, width, height), vista.front)
