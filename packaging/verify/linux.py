"""Proves the Linux packages in a bare Debian root, with no Python, no desktop libraries and no network."""

import configparser
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bundle.debian import ARCHITECTURES
from bundle.project import DEB, PINS, cached, run, scratch_copy, tarball
from bundle.tools import need

from verify import phones, sandbox, trial, upgrade
from verify.screen import SOCKETS, Screen, virtual_screen
from verify.trial import attempt, check

HOME = f"/home/{trial.USER}"


@dataclass(frozen=True)
class System:
    root: Path
    screen: Screen
    network: list[str]
    as_root: list[str]
    as_user: list[str]

    @property
    def on_screen(self) -> list[str]:
        return [*self.as_user, f"DISPLAY={self.screen.display}"]

    def file(self, path: str) -> Path:
        return self.root / path.lstrip("/")

    def spell(self, path: Path) -> str:
        return f"/{path.relative_to(self.root)}"

    def copy(self, name: str, top: str, launcher: str) -> trial.Copy:
        return trial.Copy(name, self.file(top), [*self.as_user, launcher], self.file(HOME), self.spell, self.network)


def _bare_root(machine: str) -> Path:
    def fill(folder: Path) -> None:
        need("mmdebstrap")
        with sandbox.able_to_run(machine) as enter:
            run(
                *(*enter, "mmdebstrap", "--mode=root", "--variant=essential", "--skip=check/qemu,chroot/mount"),
                *(f"--architectures={ARCHITECTURES[machine]}", PINS["debian"], folder),
            )

    return cached(f"bare-{machine}", PINS["debian"], fill)


@contextmanager
def _system(machine: str, package: Path) -> Iterator[System]:
    with scratch_copy(_bare_root(machine)) as root:
        check("the root has no Python", not any(root.glob("usr/**/python*[0-9]")))
        home = root / HOME.lstrip("/")
        home.mkdir()
        os.chown(home, sandbox.USER_ID, sandbox.USER_ID)
        shutil.copy(package, root / "tmp")
        with virtual_screen() as screen, sandbox.offline(root, machine, {"tmp/.X11-unix": SOCKETS}) as enter:
            as_user = sandbox.inside(enter, root, sandbox.USER_ID, HOME=HOME)
            yield System(root, screen, enter, sandbox.inside(enter, root, 0), as_user)


def prove_tarball(machine: str) -> None:
    with _system(machine, tarball(machine)) as system:
        run(*system.as_user, "tar", "-xzf", f"/tmp/{tarball(machine).name}", "-C", HOME)
        launcher = f"{HOME}/navicomputer/navicomputer"
        copy = system.copy(f"tar-{machine}", f"{HOME}/navicomputer", launcher)
        events = trial.exercise(copy)
        run(*system.as_user, "mkdir", f"{HOME}/navicomputer/Data")
        with phones.served(copy, system.screen, [*system.on_screen, launcher]):
            pass
        check("keeps its settings in Data when that exists", any(system.file(f"{HOME}/navicomputer/Data").iterdir()))
        trial.check_kept(copy, events)


def prove_deb() -> None:
    with _system("x86_64", DEB) as system:
        install = [*system.as_root, "dpkg", "--install", f"/tmp/{DEB.name}"]
        uninstall = [*system.as_root, "dpkg", "--purge", "navicomputer"]
        run(*install)
        copy = system.copy("deb", "/opt/navicomputer", "navicomputer")
        events = trial.exercise(copy)
        double_click = _menu_entry(system).replace("%f", '"$1"')
        with trial.opened(
            copy, system.screen, [*system.on_screen, "sh", "-c", double_click, "-", copy.spell(copy.campaign)]
        ):
            for name, command in {"an upgrade": install, "removal": uninstall}.items():
                refusal = attempt(*command)
                check(f"{name} asks for it to be closed", refusal.returncode and "Close it" in refusal.stderr)
        run(*install)
        trial.check_kept(copy, events)
        saved = copy.campaign.read_bytes()
        run(*uninstall)
        left = [path for place in ("opt", "usr") for path in system.file(place).rglob("navicomputer*")]
        check("removal leaves nothing but the GM's files", not left and copy.campaign.read_bytes() == saved)

        def install_package(package: Path) -> None:
            shutil.copy(package, system.file("/tmp"))
            run(*system.as_root, "dpkg", "--install", f"/tmp/{package.name}")

        upgrade.prove(copy, system.screen, install_package, "deb", [*system.on_screen, "navicomputer"])


def _menu_entry(system: System) -> str:
    """Returns its command."""
    entries = configparser.ConfigParser(interpolation=None)
    entries.read(system.file("/usr/share/applications/navicomputer.desktop"))
    entry = entries["Desktop Entry"]
    file_type = system.file("/usr/share/mime/packages/navicomputer.xml").read_text()
    check(
        "the menu entry has its icon",
        system.file(f"/usr/share/icons/hicolor/256x256/apps/{entry['Icon']}.png").exists(),
    )
    check("the menu entry claims .navi files", entry["MimeType"].rstrip(";") in file_type and "*.navi" in file_type)
    return entry["Exec"]
