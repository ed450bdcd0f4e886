"""Tries the native tarball in dist/ on this machine as it is. Unlike prove.py, it needs no root and no namespaces."""

import tempfile
from pathlib import Path

from bundle.project import NATIVE, run, say, tarball
from verify import phones, trial
from verify.screen import virtual_screen


def main() -> None:
    say(f"Trying {tarball(NATIVE).name}")
    with tempfile.TemporaryDirectory(prefix=trial.USER) as place, virtual_screen() as screen:
        home = Path(place)
        run("tar", "-xzf", tarball(NATIVE), "-C", home)
        bare = ["env", "-i", "PATH=/usr/bin:/bin", "LANG=C.UTF-8", f"HOME={home}"]
        launcher = str(home / "navicomputer/navicomputer")
        copy = trial.Copy("smoke", home / "navicomputer", [*bare, launcher], home, str)
        events = trial.exercise(copy)
        with phones.served(copy, screen, [*bare, f"DISPLAY={screen.display}", launcher]):
            pass
        trial.check_kept(copy, events)


if __name__ == "__main__":
    main()
