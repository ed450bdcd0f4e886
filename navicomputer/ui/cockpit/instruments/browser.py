"""The players look over the known map, and pick a destination to propose."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from navicomputer.engine.crew.view import KnownMap, Phase, PlayerView, PublicPage
from navicomputer.ui.cockpit.drawing.canvas import CENTRE, RIGHT, Canvas, height_of, row
from navicomputer.ui.cockpit.drawing.layout import Layout
from navicomputer.ui.cockpit.instruments import starmap
from navicomputer.ui.cockpit.instruments.contacts import paint_on_map
from navicomputer.ui.cockpit.instruments.starmap import Camera, Columns

_FOOT = 104
_REACH = 40
"""How near a click must be to a system, in units."""
_NEIGHBOURS, _FIRST_REACH = 30, 280
"""It opens with that many systems within that many units of the ship."""
_ZOOMS = (1.0, 6000.0)
_SAME_POINT = 1e-3
_MOST_NAMES = 60
_LONGEST_NAME = 40


def map_on_show(view: PlayerView) -> KnownMap | None:
    browsing = view.staging.browsing and view.phase in (Phase.AT_REST, Phase.COURSE_LAID)
    return view.known_map if browsing and view.known_map and view.known_map.names else None


def chart_area(layout: Layout) -> QRectF:
    return layout.display.adjusted(14, 14, -14, -_FOOT)


def button_area(layout: Layout) -> QRectF:
    return QRectF(layout.display.right() - 330, layout.display.bottom() - _FOOT + 14, 300, _FOOT - 34)


@dataclass(frozen=True)
class Browser:
    """Each change gives a new one. The thumbnail draws the same one as the cockpit."""

    known: KnownMap
    camera: Camera
    chosen: int | None = None
    typed: str = ""
    typed_from: Camera | None = None
    """Where it was looking before the typing began."""
    pointed_out: tuple[float, float] | None = None

    @classmethod
    def opened(cls, known: KnownMap, position: tuple[float, float] | None) -> "Browser":
        columns = Columns.of(known)
        x, y = position or (float(columns.xs.mean()), float(columns.ys.mean()))
        far = np.sort(np.hypot(*columns.offsets(x, y)))[:_NEIGHBOURS][-1]
        return cls(known, Camera(x, y, _FIRST_REACH / max(1.0, float(far))))

    @classmethod
    def following(cls, view: PlayerView, last: "Browser | None") -> "Browser | None":
        """The last one, while it has the same map and the same system pointed out. None with no map on show."""
        known, point = map_on_show(view), view.staging.pointed_out
        if known is None or view.staging.armed:
            return None
        if last and (last.known, last.pointed_out) == (known, point):
            return last
        opened = replace(cls.opened(known, view.position), pointed_out=point)
        return opened.pointing_at(point) if point else opened

    def pointing_at(self, point: tuple[float, float]) -> "Browser":
        """Chooses the system there, and draws back until where it was looking is in sight too."""
        far = np.hypot(*Columns.of(self.known).offsets(*point))
        if far.min() > _SAME_POINT:
            return self
        apart = max(1.0, float(np.hypot(point[0] - self.camera.x, point[1] - self.camera.y)))
        return self._choosing(int(far.argmin()), "").zoomed(min(1.0, _FIRST_REACH / apart / self.camera.zoom))

    def dragged(self, by: QPointF) -> "Browser":
        camera, columns = self.camera, Columns.of(self.known)
        x = float(np.clip(camera.x - by.x() / camera.zoom, columns.xs.min(), columns.xs.max()))
        y = float(np.clip(camera.y - by.y() / camera.zoom, columns.ys.min(), columns.ys.max()))
        return replace(self, camera=Camera(x, y, camera.zoom))

    def zoomed(self, factor: float, about: QPointF | None = None) -> "Browser":
        """`about` is measured from the map's centre."""
        zoom = min(_ZOOMS[1], max(_ZOOMS[0], self.camera.zoom * factor))
        closer = replace(self, camera=replace(self.camera, zoom=zoom))
        return closer.dragged((about or QPointF()) * (1 - zoom / self.camera.zoom))

    def clicked(self, spot: QPointF, area: QRectF) -> "Browser":
        xs, ys = self.camera.spots(area, self.known)
        far = np.hypot(xs - spot.x(), ys - spot.y())
        return replace(self, chosen=int(far.argmin()) if far.min() < _REACH else None, typed="")

    def stepped(self, across: int, down: int) -> "Browser":
        """To the nearest system that lies that way."""
        known, chosen = self.known, self.chosen
        start = (self.camera.x, self.camera.y) if chosen is None else (known.xs[chosen], known.ys[chosen])
        xs, ys = Columns.of(known).offsets(*start)
        ahead, aside = xs * across + ys * down, np.abs(xs * down + ys * across)
        costs = np.where(ahead > 0, ahead + 2 * aside, np.inf)
        return self._choosing(int(costs.argmin()), "") if np.isfinite(costs.min()) else self

    def searching(self, typed: str) -> "Browser":
        """Chooses the shortest name that begins so."""
        start, names = typed[:_LONGEST_NAME].casefold(), self.known.names
        found = [index for index, name in enumerate(names) if start and name.casefold().startswith(start)]
        home = self.typed_from if self.typed and self.typed_from else self.camera
        if not found:
            return Browser(self.known, home, None, typed[:_LONGEST_NAME], home)
        return replace(self._choosing(min(found, key=lambda index: len(names[index])), typed), typed_from=home)

    def _choosing(self, index: int, typed: str) -> "Browser":
        return Browser(self.known, Camera(self.known.xs[index], self.known.ys[index], self.camera.zoom), index, typed)


def paint_browser(canvas: Canvas, browser: Browser, view: PlayerView) -> None:
    key = browser, view.contacts, view.position, view.staging.proposal, _time_to_chosen(browser, view)
    display = canvas.layout.display
    canvas.layer("browser plate", None, display, lambda baking: baking.plate(display, baking.ink.line, 0.94))
    canvas.layer("browser", key, display, lambda baking: _bake(baking, browser, view))
    if browser.chosen is not None and (page := view.map_pages.get(browser.chosen)) and any(page):
        _paint_page(canvas, page)


def _time_to_chosen(browser: Browser, view: PlayerView) -> str:
    return view.time_to_picked if view.staging.picked == browser.chosen else ""


def _paint_page(canvas: Canvas, page: PublicPage) -> None:
    chart = chart_area(canvas.layout).adjusted(10, 10, -10, -10)
    width = min(520, chart.width() * 0.4)
    height = min(chart.height(), 84 + height_of(page.description, 26, width - 48))
    card = QRectF(chart.right() - width, chart.top(), width, height)

    def draw(baking: Canvas) -> None:
        inner = card.adjusted(24, 18, -24, -18)
        baking.plate(card, baking.ink.line, 0.96)
        baking.label(row(inner, 0, 32), page.heading or "Dossier", size=21)
        baking.prose(inner.adjusted(0, 42, 0, 0), page.description, 26, baking.ink.text)

    canvas.layer("browser page", page, card, draw)


def _bake(canvas: Canvas, browser: Browser, view: PlayerView) -> None:
    area, known, camera, ink = chart_area(canvas.layout), browser.known, browser.camera, canvas.ink
    names = []

    def spot(index: int) -> QPointF:
        return camera.spot(area, known.xs[index], known.ys[index])

    with canvas.fading():
        canvas.painter.setClipRect(area)
        seen = starmap.paint_known(canvas, area, camera, known, 0.9)
        if browser.chosen is not None:
            starmap.paint_target(canvas, spot(browser.chosen))
            names.append((known.names[browser.chosen], spot(browser.chosen), 30, ink.warn))
        if view.position:
            starmap.paint_ship(canvas, camera.spot(area, *view.position))
            if browser.chosen is None or known.names[browser.chosen] != view.place:
                names.append((view.place, camera.spot(area, *view.position), 30, ink.text))
    names += starmap.territory_names(area, camera, known)
    names += paint_on_map(canvas, area, view.contacts, lambda x, y: camera.spot(area, x, y))
    named, on_lanes = {name for name, *_ in names}, Columns.of(known).on_lane[seen]
    for group in (seen[on_lanes], seen[~on_lanes]):
        spread = starmap.thinned(group, _MOST_NAMES).tolist()
        names += [(known.names[i], spot(i), 22, ink.dim) for i in spread if known.names[i] not in named]
    starmap.paint_names(canvas, area, names)
    _footer(canvas, browser, view.staging.proposal, _time_to_chosen(browser, view))


def _footer(canvas: Canvas, browser: Browser, proposal: str, time: str) -> None:
    button, ink = button_area(canvas.layout), canvas.ink
    left = canvas.layout.display.left() + 32
    area = QRectF(left, button.top(), button.left() - left - 20, button.height())
    if browser.chosen is None:
        hint = f"No system begins “{browser.typed}”" if browser.typed else "Click a system, or type its name"
        canvas.words(area, hint, 32, ink.dim)
        return
    name = browser.known.names[browser.chosen]
    if time:
        width = min(440, area.width() * 0.45)
        canvas.words(area.adjusted(area.width() - width, 0, -10, 0), time, 38, ink.good, RIGHT, bold=True)
        area = area.adjusted(0, 0, -width - 20, 0)
    canvas.words(row(area, -4, 50), name.upper(), 46, ink.text, bold=True, spacing=0.05)
    canvas.label(row(area, 46, 28), browser.known.regions[browser.chosen], size=21)
    colour = ink.good if name == proposal else ink.warn
    canvas.plate(button, colour)
    canvas.label(button.adjusted(20, 0, -20, 0), "Proposed" if name == proposal else "Propose", CENTRE, colour, 32)
