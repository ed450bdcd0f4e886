"""The colour of each light at a moment, and the fader that keeps the room from flashing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navicomputer.engine.crew.view import Phase
from navicomputer.table.cues import STRETCH, is_alarming, power_is_out
from navicomputer.table.timeline import Moment, ease
from navicomputer.world_looks import Body, WorldLook, colours_of

Levels = NDArray[np.float64]
"""A row of red, green and blue for each light, from 0 to 1. Unlike a screen's, they are in proportion to the light."""

_WHITE, _RED = (1.0, 1.0, 1.0), (0.8, 0.0, 0.0)
_TROUGH, _CREST, _VOID = (0.0, 0.02, 0.35), (0.08, 0.4, 0.9), (0.35, 0.4, 0.7)
_STARLIGHT = "#8090c0"
_AT_REST, _ON_BATTERIES, _GAMMA = 0.5, 0.12, 2.2
_LIGHTS_IN_A_RIPPLE, _RIPPLE_SECONDS = 24, 1.8
_FADE_SECONDS = 0.2
"""The lights can turn from brightening to dimming, or back, only between fades: that is 2.5 flashes a second."""
_CALM_STEP = 0.035
"""Of full light in one fade. A flash is a tenth up and a tenth down, which then takes over a second."""


def colours(moment: Moment, count: int, calm: bool) -> Levels:
    if moment.view.staging.blacked_out:
        return np.zeros((count, 3))
    levels = _outside(moment, count, calm)
    if is_alarming(moment):
        levels = np.tile(_RED, (count, 1))
    return levels * _ON_BATTERIES if power_is_out(moment) else levels


def trial_colours(seconds: float, count: int, calm: bool) -> Levels | None:
    """Red, green and blue, which shows whether the receiver has them in that order. None once it is over."""
    shown = seconds / (4 if calm else 1)
    return np.tile(np.eye(3)[int(shown)] * _AT_REST, (count, 1)) if shown < 3 else None


def _outside(moment: Moment, count: int, calm: bool) -> Levels:
    view, lights = moment.view, np.arange(count) + 0.5
    if view.phase is Phase.HYPERSPACE:
        if view.void:
            return np.tile(_VOID, (count, 1))
        if calm:
            return _mixed(_TROUGH, _CREST, np.full(count, 0.5))
        waves = np.sin((lights / _LIGHTS_IN_A_RIPPLE - moment.seconds / _RIPPLE_SECONDS) * 2 * np.pi)
        # It is early by a fade or two, so that the room is white as the cockpit flashes.
        flash = min(ease((moment.age - STRETCH + 0.7) / 0.3), ease((STRETCH + 0.7 - moment.age) / 0.7))
        tunnel = _mixed(_TROUGH, _CREST, np.maximum(waves / 2 + 0.5, moment.age < STRETCH))
        return _mixed(tunnel, _WHITE, np.full(count, flash))
    world = _world(view.look, lights / count)
    if not view.countdown:
        return world
    # The drive's light closes in from both ends.
    spooled, inwards = moment.age / view.countdown, 1 - np.abs(2 * lights / count - 1)
    return _mixed(world * (1 - 0.8 * ease(spooled * 3)), _CREST, np.clip(spooled * 1.5 - inwards, 0, 0.5) * 2)


def _world(look: WorldLook | None, along: NDArray[np.float64]) -> Levels:
    """Its colours run along the lights, all equally bright."""
    palette: tuple[str, ...] = (_STARLIGHT,)
    if look and look.body.can_be_landed_on:
        palette = colours_of(look)
    elif look and look.body is Body.STAR and look.suns:
        palette = (look.suns[0].colour,)
    stops = (np.array([list(bytes.fromhex(colour[1:])) for colour in palette]) + 1.0) ** _GAMMA
    stops *= _AT_REST / stops.max(axis=1, keepdims=True)
    return np.column_stack([np.interp(along, np.linspace(0, 1, len(stops)), channel) for channel in stops.T])


def _mixed(first: ArrayLike, second: ArrayLike, shares: NDArray[np.float64]) -> Levels:
    mixed: Levels = np.asarray(first) * (1 - shares[:, None]) + np.asarray(second) * shares[:, None]
    return mixed


class Fader:
    """The timeline lets a black-out or a failure of power through at once, so the limit on flashes is kept here."""

    def __init__(self, count: int) -> None:
        self._from = self._to = np.zeros((count, 3))
        self._began = -np.inf

    def follow(self, wanted: Callable[[], Levels], seconds: float, calm: bool) -> bytes:
        """Returns three DMX channels for each light."""
        if seconds >= self._began + _FADE_SECONDS:
            step = wanted() - self._to
            if calm:
                step *= _CALM_STEP / max(_CALM_STEP, np.abs(step).max())
            self._from, self._to, self._began = self._to, self._to + step, seconds
        levels = self._from + (self._to - self._from) * (seconds - self._began) / _FADE_SECONDS
        return np.rint(levels * 255).astype(np.uint8).tobytes()
