"""Puts a new campaign in the GM's folder, under a name that no file has."""

import re
from itertools import count
from pathlib import Path

from navicomputer.engine.world import World
from navicomputer.refusal import Refusal
from navicomputer.resources import campaigns_folder
from navicomputer.storage.campaigns import SUFFIX, create_campaign


def shelve(world: World) -> Path:
    folder, stem = campaigns_folder(), re.sub(r"[^\w '-]+", " ", world.state.name).strip() or "Campaign"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Can't make the folder {folder}: {error.strerror}.") from error
    paths = (folder / f"{stem}{f' {number}' * (number > 1)}{SUFFIX}" for number in count(1))
    path = next(path for path in paths if not path.exists())
    create_campaign(path, world).close()
    return path
