"""Synthesises the cockpit's sounds into resources/sounds. Run it from anywhere; it makes the same files each time."""

import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
RATE = 16_000
FOLDER = Path(__file__).resolve().parents[2] / "resources" / "sounds"


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def mix(parts: Iterable[Signal]) -> Signal:
    return np.asarray(sum(parts))


def tone(pitch: Signal, *harmonics: float) -> Signal:
    """The pitch may glide."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return mix(weight * np.sin(phase * number) for number, weight in enumerate(harmonics or (1,), 1))


def noise(time: Signal, centre: float, octaves: float = 1.0) -> Signal:
    """A band of it, which loops without a click."""
    white = np.random.default_rng(round(centre)).standard_normal(len(time))
    pitch = np.fft.rfftfreq(len(time), 1 / RATE) + 1e-9
    band = np.fft.irfft(np.fft.rfft(white) * np.exp(-((np.log2(pitch / centre) / octaves) ** 2)), len(time))
    return band / float(band.std())


def rush(time: Signal, centre: Signal) -> Signal:
    """Noise whose band glides."""
    bands = 60 * 2.0 ** np.arange(7)
    return mix(noise(time, band) * np.exp(-(np.log2(centre / band) ** 2)) for band in bands)


def struck(time: Signal, at: float, decay: float) -> Signal:
    since = np.clip(time - at, 0, None)
    return np.minimum(1, since * 250) * np.exp(-since / decay)


def spool_up() -> Signal:
    """As long as the countdown, with a pip for each second."""
    time = clock(5.2)
    rise = time / 5
    pitch = 48 * 2 ** (rise * 2.6)
    turbine = tone(pitch, 1, 0.6, 0.4, 0.2) + tone(pitch * 1.007, 0.7, 0.5) + tone(pitch * 6) * 0.25 * rise
    flutter = 1 + 0.22 * tone(4 + rise * 18)
    pips = sum(struck(time, second, 0.06) for second in range(5)) * np.sin(2 * np.pi * 880 * time)
    return (turbine * flutter + rush(time, pitch * 7) * 0.35 * rise) * (0.2 + 0.8 * rise) + pips * 0.9


def jump() -> Signal:
    """It climbs while the stars stretch, and breaks as the tunnel opens."""
    time, burst = clock(3.6), 1.45
    climb = np.minimum(1, time / burst)
    whine = (tone(290 * 2 ** (climb**2 * 2.4), 0.5, 0.25) + rush(time, 300 * 2 ** (climb * 3.2)) * climb) * 0.6
    since = np.clip(time - burst, 0, None)
    boom = tone(36 + 130 * np.exp(-since * 7), 2.2, 0.9, 0.4) + rush(time, 90 + 2600 * np.exp(-since * 3.2))
    sound: Signal = whine * np.exp(-since * 22) + boom * struck(time, burst, 0.55)
    return sound


def hum() -> Signal:
    """Every part has a whole number of cycles, so it loops."""
    time = clock(4)
    partials = ((55, 1), (55.5, 0.6), (82.5, 0.45), (110.25, 0.5), (165, 0.25), (220.5, 0.12))
    drone = sum(weight * np.sin(2 * np.pi * pitch * time) for pitch, weight in partials)
    return drone + noise(time, 130) * 0.4 + noise(time, 700, 1.4) * (0.1 + 0.04 * np.sin(np.pi * time))


def alarm() -> Signal:
    time = clock(2.4)
    beat = time % 0.8 / 0.8
    gate: Signal = np.clip(beat * 40, 0, 1) * np.clip((0.78 - beat) * 14, 0, 1)
    return tone(370 + 330 * np.minimum(1, beat * 1.7), 1, 0.3, 0.45, 0.1, 0.2) * gate


def drop_out() -> Signal:
    time = clock(2.2)
    pitch = 42 + 950 * np.exp(-time * 4)
    thud = tone(40 + 90 * np.exp(-time * 14), 2, 0.8) * struck(time, 0, 0.3)
    return thud + (tone(pitch, 0.8, 0.4, 0.2) + rush(time, pitch * 3) * 0.7) * struck(time, 0, 0.55)


def chime() -> Signal:
    time = clock(0.9)
    notes = ((0.0, 784), (0.13, 1175))
    return mix(tone(np.full_like(time, pitch), 1, 0.2) * struck(time, at, 0.16) for at, pitch in notes)


def write(name: str, signal: Signal, peak: float, loops: bool = False) -> None:
    if not loops:
        edge = np.minimum(np.arange(len(signal)) / 60, np.arange(len(signal))[::-1] / 2400)
        signal = signal * np.minimum(1, edge)
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((signal / np.abs(signal).max() * peak * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    write("spool-up", spool_up(), 0.7)
    write("jump", jump(), 0.95)
    write("hum", hum(), 0.3, loops=True)
    write("alarm", alarm(), 0.45)
    write("drop-out", drop_out(), 0.9)
    write("chime", chime(), 0.4)
