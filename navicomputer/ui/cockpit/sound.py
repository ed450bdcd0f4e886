"""The cockpit's sounds. Like its pictures, they follow from the players' view alone."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl, qInstallMessageHandler

from navicomputer.engine.crew.view import Phase, PlayerView
from navicomputer.resources import RESOURCES
from navicomputer.table.cues import Sound, sounds_between

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioDevice, QMediaDevices, QSoundEffect


_SUSTAINED = {Sound.SPOOL_UP: Phase.COUNTDOWN, Sound.HUM: Phase.HYPERSPACE}
"""Each is cut off when its phase ends."""
_HUMS = 1_000_000
"""Weeks of it. Qt 6.8 treats an endless loop as a stream, and warns that it can't rewind one when it is stopped."""


def _watch_devices(parent: QObject) -> "QMediaDevices | None":
    # Qt complains of missing sound servers, some as it is imported, and of video decoders that nothing here needs.
    handler = qInstallMessageHandler(lambda *_: None)
    try:
        from PySide6.QtMultimedia import QMediaDevices

        devices = QMediaDevices(parent)
        # Qt starts to watch them when it is first asked.
        devices.audioOutputs()
        return devices
    except ImportError:
        return None
    finally:
        qInstallMessageHandler(handler)


class Speaker(QObject):
    """Plays on the system's default device. Silent, and no error, where there is none or no audio library."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._devices: QMediaDevices | None = None
        self._device: QAudioDevice | None = None
        self._effects: dict[Sound, QSoundEffect] = {}
        self._heard: PlayerView | None = None
        self._volume = 0.0

    def follow(self, view: PlayerView, volume: float) -> None:
        """`volume` runs from 0 to 1. At 0 nothing is loaded, and what is missed is not played later."""
        before, self._heard = self._heard or view, view
        if volume and not self._volume and not self._effects:
            self._effects = self.load_effects()
        self._volume = volume
        starting = sounds_between(before, view)
        for sound, effect in self._effects.items():
            # The ear hears loudness by ratios.
            effect.setVolume(volume**2)
            if not volume or _SUSTAINED.get(sound, view.phase) is not view.phase:
                effect.stop()
            elif sound in starting or (sound is Sound.HUM and not effect.isPlaying()):
                effect.play()

    def load_effects(self) -> "dict[Sound, QSoundEffect]":
        if self._devices is None:
            self._devices = _watch_devices(self)
            if self._devices is None:
                return {}
            self._devices.audioOutputsChanged.connect(self._change_device)
        self._device = self._devices.defaultAudioOutput()
        if self._device.isNull():
            return {}
        from PySide6.QtMultimedia import QSoundEffect

        effects = {sound: QSoundEffect(self._device, self) for sound in Sound}
        for sound, effect in effects.items():
            effect.setSource(QUrl.fromLocalFile(RESOURCES / "sounds" / f"{sound}.wav"))
            effect.setLoopCount(_HUMS if sound is Sound.HUM else 1)
        return effects

    def _change_device(self) -> None:
        """A loaded effect stays on its device even when it is given another, so each is made anew."""
        assert self._devices and self._heard
        if self._devices.defaultAudioOutput() == self._device:
            return
        for effect in self._effects.values():
            effect.stop()
            effect.deleteLater()
        self._effects = self.load_effects()
        self.follow(self._heard, self._volume)
