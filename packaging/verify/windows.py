"""Proves the Windows packages under Wine, for a user whose name has a space and an accent."""

import shutil
import struct
import subprocess
from pathlib import Path

from bundle.project import INSTALLER, PORTABLE, RUNTIME, run

from verify import phones, sandbox, trial, upgrade
from verify.screen import PATIENCE, wait_for
from verify.trial import attempt, check
from verify.wine import Windows, new_windows

STILL_RUNNING = 3
WINDOWED, CONSOLE = 2, 3
# Longer than any string that NSIS can hold.
LONG_PATH = ";".join(f"C:\\Tools\\{number:04}" for number in range(100))


def _subsystem(program: Path) -> int:
    """What tells Windows whether to open a console."""
    image = program.read_bytes()
    (header,) = struct.unpack_from("<I", image, 60)
    return int(struct.unpack_from("<H", image, header + 92)[0])


def _copy(name: str, windows: Windows, top: Path) -> trial.Copy:
    kinds = (_subsystem(top / "Navicomputer.exe"), _subsystem(top / "bin/navicomputer.exe"))
    check("only the command line has a console", kinds == (WINDOWED, CONSOLE))
    command = [*windows.wine, windows.spell(top / "bin/navicomputer.exe")]
    return trial.Copy(name, top, command, windows.profile / "Documents", windows.spell, windows.network)


def prove_installer() -> None:
    with new_windows() as windows:
        top = windows.profile / "AppData/Local/Programs/Navicomputer"
        shortcut = windows.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Navicomputer.lnk"
        setup = [*windows.wine, windows.spell(windows.give(INSTALLER))]
        uninstall = [*windows.wine, windows.spell(top / "Uninstall.exe"), "/S"]
        run(*setup, "/S", timeout=PATIENCE)
        check(f"installs silently in {windows.spell(top)}, with a Start-menu entry", shortcut.exists())
        check("is listed among the installed programs", "Uninstall\\\\Navicomputer]" in windows.registry())
        check("the command is on the PATH", "usage" in run(*windows.wine, "cmd", "/c", "navicomputer", "--help"))
        copy = _copy("exe", windows, top)
        events = trial.exercise(copy)

        # Windows merges the user's file types into the machine's. Wine has to be told to.
        run(*windows.wine, "reg", "copy", "HKCU\\Software\\Classes", "HKLM\\Software\\Classes", "/s", "/f")
        stale = top / RUNTIME / "left by an older version.py"
        stale.touch()
        with trial.opened(copy, windows.screen, [*windows.wine, "start", "/wait", windows.spell(copy.campaign)]):
            check("a silent upgrade stops while it runs", attempt(*setup, "/S").returncode == STILL_RUNNING)
            _try_uninstalling(windows, copy, uninstall[:-1])
            check("neither removed anything", stale.exists() and shortcut.exists())
        run(*windows.wine, "reg", "add", "HKCU\\Environment", "/v", "Path", "/d", LONG_PATH, "/f")
        run(*setup, "/S", timeout=PATIENCE)
        check("an upgrade clears out the older version", not stale.exists())
        trial.check_kept(copy, events)

        stray = Path(shutil.copy(copy.campaign, top))
        run(*uninstall, timeout=PATIENCE)
        registry = windows.registry()
        check("uninstalling removes the program", list(top.iterdir()) == [stray] and not shortcut.exists())
        check("and keeps campaigns, even in its own folder", stray.read_bytes() == copy.campaign.read_bytes())
        check(
            "and leaves no file type or listing",
            "Navicomputer.Campaign" not in registry and "l\\\\Navi" not in registry,
        )
        check("and leaves the PATH as it was", '"Path"="{}"'.format(LONG_PATH.replace("\\", "\\\\")) in registry)

        def install(package: Path) -> None:
            run(*windows.wine, windows.spell(windows.give(package)), "/S", timeout=PATIENCE)

        upgrade.prove(copy, windows.screen, install, "exe", windows.opener(top))


def _try_uninstalling(windows: Windows, copy: trial.Copy, command: list[str]) -> None:
    """Through its real dialogs, while the program runs."""
    screen, title = windows.screen, "Navicomputer Uninstall"
    uninstaller = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    wait_for("the uninstaller", lambda: screen.windows(title))
    screen.press(title, "Return")
    wait_for("the uninstaller to ask", lambda: len(screen.windows(title)) == 2)
    wait_for("its question to be painted", lambda: min(map(screen.colours, screen.windows(title))) > 10)
    screen.photograph(copy.picture("asks-to-close"))
    screen.press(title, "Escape")
    wait_for("the uninstaller to give up", lambda: not screen.windows(title))
    check("the uninstaller asks for it to be closed", uninstaller.wait(PATIENCE) == 0)


def prove_portable() -> None:
    with new_windows() as windows:
        stick = windows.drive / "Clé USB"
        shutil.unpack_archive(PORTABLE, stick)
        run("chown", "-R", f"{sandbox.USER_ID}:{sandbox.USER_ID}", stick)
        top = stick / "Navicomputer"
        copy = _copy("zip", windows, top)
        events = trial.exercise(copy)
        with phones.served(copy, windows.screen, windows.opener(top)):
            pass
        check("keeps its settings on the stick", len(list((top / "Data").iterdir())) > 1)
        check("and none in the user's profile", not any(windows.profile.rglob("Navicomputer*")))
        trial.check_kept(copy, events)
