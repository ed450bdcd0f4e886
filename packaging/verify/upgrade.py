"""Installing over the last release, and playing on in a campaign that it saved."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from bundle.project import PINS, VERSION, cached, run
from bundle.targets import TARGETS
from dev import ROOT

from verify import phones, trial
from verify.screen import Screen, wait_for
from verify.trial import check

RELEASE = PINS["released"]
# One day's flight, saved half way with that day's mishap roll already made.
_HALF_FLOWN = ("Coruscant", "Corellia", "--seed", "1", "--roll", "astrogation=20", "--roll", "daily=1", "--for", "12h")


def released_package(target: str) -> Path:
    """Built from the release's own commit, by its own scripts."""

    def unpack(folder: Path) -> None:
        run("git", "archive", "--output", folder / "source.tar", RELEASE["commit"], cwd=ROOT)
        run("tar", "--extract", "--file", "source.tar", cwd=folder)

    source = cached("released", RELEASE, unpack)
    package = source / "dist" / TARGETS[target].name.replace(VERSION, RELEASE["version"])
    if not package.exists():
        run(sys.executable, "packaging/build.py", target, cwd=source)
    return package


def prove(
    copy: trial.Copy, screen: Screen, install: Callable[[Path], object], target: str, opener: Sequence[str]
) -> None:
    """Nothing may be installed yet. `opener` opens the campaign whose path is put after it."""
    copy = replace(copy, name=f"{copy.name}-upgraded", campaign_name="Épisode 0.navi")
    install(released_package(target))
    flight = copy.ask("fly", *_HALF_FLOWN, "--save", copy.campaign)
    check(f"{RELEASE['version']} saves a campaign in hyperspace", flight["place"] is None)
    events, saved = trial.logged(copy), copy.campaign.read_bytes()

    install(TARGETS[target])
    check(f"{VERSION} installs over it", "--serve" in run(*copy.command, "--help"))
    check("reads its log word for word", trial.logged(copy) == events)
    check("without changing the file", copy.campaign.read_bytes() == saved)

    def arrived() -> bool:
        return any(event["text"] == "Arrived at Corellia" for event in trial.logged(copy)[len(events) :])

    with phones.served(copy, screen, opener):
        screen.press(trial.WINDOW, "ctrl+Right")
        wait_for("the ship to arrive", arrived)
    check("plays on to the end of the jump", arrived())
    trial.check_kept(copy, events)
