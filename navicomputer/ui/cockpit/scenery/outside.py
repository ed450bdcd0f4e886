"""All that is seen through the canopy."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QTransform

from navicomputer.engine.crew.view import Phase, PlayerView
from navicomputer.engine.model.status import Condition, HazardLook, Part
from navicomputer.table.cues import STRETCH, condition_of, is_out
from navicomputer.table.timeline import Effect, Moment, ease
from navicomputer.ui.cockpit.drawing.canvas import Canvas, row
from navicomputer.ui.cockpit.drawing.textures import Field, SlicedImage, clouds, packed, sample, seeded_random, shaded
from navicomputer.ui.cockpit.drawing.themes import mixed
from navicomputer.ui.cockpit.scenery import hazard_images
from navicomputer.ui.cockpit.scenery.hazards import LOOKS, Look
from navicomputer.ui.cockpit.scenery.places.gallery import Gallery, paint_front_of, paint_sky_of
from navicomputer.ui.cockpit.scenery.places.traffic import ships_here
from navicomputer.ui.cockpit.scenery.places.vista import Vista
from navicomputer.ui.cockpit.scenery.space import paint_deep_sky, paint_star_lines, paint_stars
from navicomputer.ui.cockpit.scenery.tunnel import paint_tunnel

_GLOW = ("#070520", "#281c70", "#5c68c8", "#a8dce8", "#fffdf0")
SNAP = 0.9
_FADE = 0.6


def _light(x: Field, y: Field) -> NDArray[np.uint32]:
    swell = sample(clouds("swirl", 2.4), x * 0.2, y * 0.2)
    films = sum(
        np.exp(-np.abs(sample(clouds("swirl", 2.4), x * scale + swell * 0.1, y * scale + scale) * 3 % 1 - 0.5) * 5)
        for scale in (0.13, 0.23)
    )
    glow = np.exp(-(x * x * 0.3 + y * y * 0.7))
    return packed(shaded(0.16 + glow * 0.8 + (swell - 0.5) * 0.12 + films * 0.05, _GLOW))


VOID_LIGHT = SlicedImage(720, 256, _light, opaque=True)


def paint_void(canvas: Canvas, age: float) -> None:
    view, age = canvas.layout.viewport, 0.0 if canvas.calm else age
    canvas.solid(
        "void", None, view, lambda baking: baking.painter.drawImage(view.adjusted(-4, -4, 4, 4), VOID_LIGHT.image)
    )
    for across, down, size, start in seeded_random("foam").random((26, 4)).tolist():
        grown = (start + age * 0.22) % 1
        centre = view.topLeft() + QPointF(across * view.width(), down * view.height())
        canvas.stroke(_GLOW[-1], 0, 0.55 * math.sin(grown * math.pi) ** 2)
        canvas.painter.drawEllipse(centre, 8 + grown * size * 90, 8 + grown * size * 90)


def paint_static(canvas: Canvas, moment: Moment) -> None:
    """Dead sensors fill the viewport, and damaged ones send bands across it. Its mean brightness never changes."""
    sensors, area = condition_of(moment.view, Part.SENSORS), canvas.layout.viewport
    if sensors is Condition.OK:
        return
    seconds = 0.0 if canvas.calm else moment.seconds
    bands: list[QRectF] = [area]
    if not is_out(moment.view, Part.SENSORS):
        downs = ((0.2 + band * 0.37 + seconds * 0.03 * (band + 1)) % 1 for band in range(sensors.severity * 2))
        bands = [row(area, down * area.height(), 12 + 9 * band) for band, down in enumerate(downs)]
    snow = QBrush(hazard_images.static(canvas.ink.dim, max(1, round(canvas.density * 1.6))))
    across, down = seeded_random(f"static {int(seconds * 12)}").integers(0, 256, 2).tolist()
    snow.setTransform(QTransform.fromTranslate(across, down).scale(1 / canvas.ratio, 1 / canvas.ratio))
    to_pixels = canvas.painter.worldTransform()
    with canvas.fading():
        canvas.painter.resetTransform()
        for band in bands:
            canvas.painter.fillRect(to_pixels.mapRect(band).toAlignedRect(), snow)


def paint_outside(canvas: Canvas, moment: Moment, gallery: Gallery) -> None:
    view, before = moment.view, moment.before
    flying, was_flying = view.phase is Phase.HYPERSPACE, moment.follows(Phase.HYPERSPACE)
    plain = canvas.calm or view.void
    if before and flying and not was_flying and not plain and moment.age < STRETCH:
        _stretch(canvas, moment, gallery.cut_to(canvas, before, moment.seconds))
    elif was_flying and not flying and not plain and moment.age < SNAP:
        _snap(canvas, moment, gallery.cut_to(canvas, view, moment.seconds))
    else:
        if was_flying and not flying and moment.age < _FADE:
            gallery.cut_to(canvas, view, moment.seconds)
        _scenery(canvas, moment, view, gallery)
        if before and flying and not plain:
            _flash(canvas, 1 - (moment.age - STRETCH * (not was_flying)) / _FADE)
        elif before and moment.age < _FADE and flying != was_flying:
            with canvas.fading(1 - ease(moment.age / _FADE)):
                _scenery(canvas, moment, before, gallery)
    for effect in moment.effects:
        look, fired_by_hand = LOOKS[effect.family], not (effect.alert or effect.lingers)
        near = look.near or (None if flying else look.realspace)
        for paint in filter(None, (near, look.if_hurt if view.hurt or fired_by_hand else None)):
            with canvas.fading(effect.strength):
                paint(canvas, _age(canvas, effect))
    paint_static(canvas, moment)


def jolt(canvas: Canvas, moment: Moment) -> QPointF:
    """How far a blow has thrown the view."""
    age = moment.effect.age if moment.effect else math.inf
    if canvas.calm or age > 2.5:
        return QPointF()
    return QPointF(math.sin(age * 17), math.cos(age * 13)) * _look(moment).jolt * math.exp(-age * 2)


def _look(moment: Moment) -> Look:
    return LOOKS[moment.effect.family] if moment.effect else Look()


def _age(canvas: Canvas, effect: Effect) -> float:
    return 5.0 if canvas.calm else effect.age


def _scenery(canvas: Canvas, moment: Moment, view: PlayerView, gallery: Gallery) -> None:
    if view.phase is Phase.HYPERSPACE:
        if view.void:
            paint_void(canvas, moment.seconds)
        elif is_out(view, Part.SENSORS):
            # So little shows through the static that a still will do.
            colours = _tunnel_colours(canvas, moment)
            still = partial(paint_tunnel, seconds=0, colours=colours, streaks=False)
            canvas.solid("still tunnel", colours, canvas.layout.viewport, still)
        else:
            paint_tunnel(canvas, moment.seconds, _tunnel_colours(canvas, moment), streaks=not _look(moment).near)
    elif moment.effect and any(effect.family is not HazardLook.PLAIN for effect in moment.effects):
        vista = gallery.cut_to(canvas, view, moment.seconds)
        _sky(canvas, moment, vista)
        rolled = _look(moment).tumble * moment.effect.strength * (1 - math.exp(-_age(canvas, moment.effect) / 1.5))
        paint_stars(canvas, moment.seconds, rolled)
        if vista:
            paint_front_of(canvas, vista)
    else:
        gallery.paint(canvas, view, moment.seconds)
    for ship in ships_here(view):
        ship.paint(canvas, 5.0 if canvas.calm else 5.0 + moment.seconds)


def _sky(canvas: Canvas, moment: Moment, vista: Vista | None) -> None:
    paint_sky_of(canvas, vista)
    for effect in moment.effects:
        if far := LOOKS[effect.family].far:
            with canvas.fading(effect.strength):
                far(canvas, _age(canvas, effect))


def _tunnel_colours(canvas: Canvas, moment: Moment) -> tuple[str, ...]:
    usual, tint = canvas.theme.tunnel, _look(moment).tunnel
    if not tint or not moment.effect:
        return usual
    tint += tint[-1:] * (len(usual) - len(tint))
    return tuple(mixed(a, b, moment.effect.strength) for a, b in zip(usual, tint, strict=True))


def _stretch(canvas: Canvas, moment: Moment, left: Vista | None) -> None:
    share, area = moment.age / STRETCH, canvas.layout.viewport
    _sky(canvas, moment, left)
    paint_star_lines(canvas, moment.seconds - moment.age, share**1.4)
    if left and share < 0.5:
        with canvas.fading(1 - ease(share * 2)):
            paint_front_of(canvas, left, 1 + share**2 * 6)
    else:
        canvas.halo(area.center(), 420 * share**2, canvas.theme.tunnel[-2], ease(share * 2 - 1))
    _flash(canvas, (share - 0.84) / 0.16)


def _snap(canvas: Canvas, moment: Moment, vista: Vista | None) -> None:
    share = moment.age / SNAP
    _sky(canvas, moment, vista)
    paint_star_lines(canvas, moment.seconds, (1 - share) ** 2)
    if vista:
        paint_front_of(canvas, vista, 1 - 0.5 * max(0.0, 1 - share * 1.15) ** 3)
    _flash(canvas, 1 - share * 3)


def _flash(canvas: Canvas, brightness: float) -> None:
    if brightness > 0:
        area, light = canvas.layout.viewport, hazard_images.burst(canvas.theme.tunnel)
        with canvas.fading(ease(brightness)):
            canvas.solid(
                "flash", None, area, lambda baking: baking.painter.drawImage(area.adjusted(-9, -9, 9, 9), light)
            )


BACKDROPS: tuple[Callable[[Canvas], None], ...] = (
    paint_deep_sky,
    lambda canvas: paint_tunnel(canvas, 0, canvas.theme.tunnel),
    lambda canvas: paint_void(canvas, 0),
    lambda canvas: _flash(canvas, 1),
)
"""Each is slow the first time that it is drawn."""
