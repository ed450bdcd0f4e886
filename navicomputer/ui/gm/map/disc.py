"""The galaxy's disc, painted once for a chart: its regions, its arms and its dust."""

import random

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from navicomputer.galaxy.regions import Region
from navicomputer.ui import theme
from navicomputer.ui.gm.map.atlas import REGIONS, Atlas
from navicomputer.ui.gm.map.camera import Spot
from navicomputer.ui.gm.map.style import REGION_COLOURS

Field = NDArray[np.float32]
_MARGIN = 4
_CELLS, _DOTS = 2, 10
"""To a square: the cells in which systems are counted, and the dots of the picture."""


class Disc:
    def __init__(self, atlas: Atlas) -> None:
        self.area = atlas.bounds.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        self._xs = _ticks(self.area.left(), self.area.width(), _DOTS)
        self._ys = _ticks(self.area.top(), self.area.height(), _DOTS)
        presence = self._presence(atlas)
        shares = presence / presence.max(0)
        shares *= shares * shares
        shares /= shares.sum(0)
        core = atlas.regions == REGIONS.index(Region.DEEP_CORE)
        centre = self.area.center()
        hub = (atlas.xs[core].mean(), atlas.ys[core].mean()) if core.any() else (centre.x(), centre.y())
        self.image = self._picture(shares, presence.sum(0), hub, atlas.bounds)
        self.captions = self._captions(shares, presence.sum(0))

    def _presence(self, atlas: Atlas) -> Field:
        """How much of each region is around each dot."""
        area = self.area
        xs, ys = _ticks(area.left(), area.width(), _CELLS), _ticks(area.top(), area.height(), _CELLS)
        columns, rows = ((atlas.xs - area.left()) * _CELLS).astype(int), ((atlas.ys - area.top()) * _CELLS).astype(int)
        counts = np.zeros((len(REGIONS), len(ys), len(xs)), np.float32)
        np.add.at(counts, (atlas.regions, rows, columns), np.float32(1))
        # A crowded cell counts for no more than a lonely one, or the Core would flood its neighbours.
        counts /= np.maximum(counts.sum(0), 1)
        spread: Field = _blur(self._ys, ys, 0.7) @ counts @ _blur(self._xs, xs, 0.7).T
        return spread + np.float32(1e-12)

    def _dust(self) -> Field:
        dice, area = random.Random(1977), self.area
        dust = np.zeros((len(self._ys), len(self._xs)), np.float32)
        for grain, strength in ((1, 1.0), (2, 0.7), (5, 0.5)):
            xs, ys = _ticks(area.left(), area.width(), grain), _ticks(area.top(), area.height(), grain)
            noise = np.frombuffer(dice.randbytes(len(ys) * len(xs)), np.int8).reshape(len(ys), -1) / np.float32(256)
            dust += strength * (_blur(self._ys, ys, 0.6 / grain) @ noise @ _blur(self._xs, xs, 0.6 / grain).T)
        return dust

    def _picture(self, shares: Field, density: Field, hub: Spot, bounds: QRectF) -> QImage:
        across, down = (self._xs - np.float32(hub[0]))[None, :], (self._ys - np.float32(hub[1]))[:, None]
        radius = np.hypot(across, down) / np.float32(max(bounds.width(), bounds.height(), 8) / 2)
        dust = self._dust()
        arms = 0.5 + 0.5 * np.cos(4 * np.arctan2(down, across) - 9 * np.log(radius + 0.12) + dust * 0.6)
        body = np.maximum(1 / (1 + radius**12), np.minimum(density * 0.12, 0.5)) * self._vignette()
        light = body * (0.15 + 0.22 * np.exp(-2.6 * radius) + 0.24 * arms * arms * np.minimum(radius * 2.5, 1))
        light *= 1 + 0.22 * dust
        border = np.clip(2 - 2 * shares.max(0), 0, 1) ** 3
        light += 0.07 * border * body
        tints = np.array([QColor(REGION_COLOURS[region]).getRgb() for region in REGIONS], np.float32)
        colours = np.tensordot(shares * light, tints, (0, 0))
        colours += np.exp(-((radius / 0.09) ** 2))[..., None] * np.array([84, 72, 54, 0], np.float32)
        colours += np.array(QColor(theme.VOID).getRgb(), np.float32)
        dots = colours.clip(0, 255).astype(np.uint8)
        image = QImage(dots.data, dots.shape[1], dots.shape[0], QImage.Format.Format_RGBX8888)
        return image.convertToFormat(QImage.Format.Format_RGB32)

    def _vignette(self) -> Field:
        """Fades to nothing at the picture's edges."""
        down, across = (np.minimum(np.minimum(t - t[0], t[-1] - t) / 3, 1) for t in (self._ys, self._xs))
        return np.outer(down, across)

    def _captions(self, shares: Field, density: Field) -> dict[Region, list[Spot]]:
        """For each region, places well inside it where its name might go, the emptiest first."""
        captions, step = {}, _DOTS // 2
        for region, share in zip(REGIONS, shares[:, ::step, ::step], strict=True):
            crowding = density[::step, ::step]
            rows, columns = np.nonzero((share > 0.85) & (crowding > 1.2))
            if region and len(rows):
                best = np.argsort(crowding[rows, columns], kind="stable")[:: max(1, len(rows) // 12)]
                captions[region] = [(float(self._xs[columns[i] * step]), float(self._ys[rows[i] * step])) for i in best]
        return captions


def _ticks(start: float, length: float, to_a_square: int) -> Field:
    return (start + (np.arange(round(length * to_a_square)) + 0.5) / to_a_square).astype(np.float32)


def _blur(to: Field, start: Field, spread: float) -> Field:
    """The matrix that enlarges and softens along one axis. Its long tail lets a region reach across empty space."""
    gaps = ((to[:, None] - start[None, :]) / np.float32(spread)) ** 2
    weights: Field = (1 + gaps / 8) ** -4
    return weights
