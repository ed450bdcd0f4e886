"""The check for mirrored displays, against stand-ins that answer as Windows and macOS are documented to."""

import ctypes
import struct
from types import SimpleNamespace

import pytest

from navicomputer.ui.gm.cockpit_link import desktop

ACTIVE_PATHS, SOURCE_MODE, TARGET_MODE, TOO_SMALL = 2, 1, 2, 122


def run_on(monkeypatch, system, platform):
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(desktop, "platform", lambda: platform)


def windows_with(monitors, status=0):
    """Each monitor is its adapter, its source and the left edge of its part of the desktop."""
    sources = list(dict.fromkeys(monitors))
    paths = [struct.pack("<qII56x", each[0], each[1], sources.index(each)) for each in monitors]
    modes = [struct.pack("<IIqIIIii28x", SOURCE_MODE, id, adapter, 1920, 1080, 4, x, 0) for adapter, id, x in sources]
    modes += [struct.pack("<II56x", TARGET_MODE, number) for number in range(len(monitors))]

    @ctypes.CFUNCTYPE(ctypes.c_long, ctypes.c_uint32, *[ctypes.POINTER(ctypes.c_uint32)] * 2)
    def sizes(_, path_count, mode_count):
        # Windows may ask for more room than it fills.
        path_count[0], mode_count[0] = len(paths) + 2, len(modes) + 2
        return 0

    @ctypes.CFUNCTYPE(
        ctypes.c_long, ctypes.c_uint32, *[ctypes.POINTER(ctypes.c_uint32), ctypes.c_void_p] * 2, ctypes.c_void_p
    )
    def query(flags, path_count, path_buffer, mode_count, mode_buffer, topology):
        if status or flags != ACTIVE_PATHS or topology:
            return status or 87
        path_count[0], mode_count[0] = len(paths), len(modes)
        ctypes.memmove(path_buffer, b"".join(paths), 72 * len(paths))
        ctypes.memmove(mode_buffer, b"".join(modes), 64 * len(modes))
        return 0

    return SimpleNamespace(user32=SimpleNamespace(GetDisplayConfigBufferSizes=sizes, QueryDisplayConfig=query))


@pytest.mark.parametrize(
    ("monitors", "status", "mirrored"),
    [
        pytest.param([(7, 0, 0)], 0, False, id="one"),
        pytest.param([(7, 0, 0), (7, 1, 1920)], 0, False, id="extended"),
        pytest.param([(7, 0, 0), (8, 0, 1920)], 0, False, id="extended over two adapters"),
        pytest.param([(7, 0, 0), (7, 0, 0)], 0, True, id="mirrored"),
        pytest.param([(7, 0, 0), (7, 1, 1920), (7, 0, 0)], 0, True, id="mirrored, with a third extended"),
        pytest.param([(7, 0, 0), (8, 0, 0)], 0, True, id="mirrored over two adapters"),
        pytest.param([(7, 0, 0), (7, 1, 1920)], TOO_SMALL, False, id="no answer"),
    ],
)
def test_windows(qapp, monkeypatch, monitors, status, mirrored):
    run_on(monkeypatch, "win32", "windows")
    monkeypatch.setattr(ctypes, "windll", windows_with(monitors, status), raising=False)
    assert desktop.is_mirrored(qapp.primaryScreen()) is mirrored


@pytest.mark.parametrize("mirror_set", [(), (1, 2), (2, 3)])
def test_macos_whichever_is_the_main_display(qapp, monkeypatch, mirror_set):
    @ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_uint32, *[ctypes.POINTER(ctypes.c_uint32)] * 2)
    def online(_, displays, count):
        displays[0], displays[1], displays[2], count[0] = 1, 2, 3, 3
        return 0

    graphics = SimpleNamespace(CGGetOnlineDisplayList=online, CGDisplayIsInMirrorSet=mirror_set.__contains__)
    run_on(monkeypatch, "darwin", "cocoa")
    monkeypatch.setattr(ctypes, "CDLL", lambda _: graphics)
    assert desktop.is_mirrored(qapp.primaryScreen()) is bool(mirror_set)
