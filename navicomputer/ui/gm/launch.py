"""Starts the GM screen."""

from pathlib import Path

from navicomputer.refusal import Refusal


def launch(path: Path | None) -> int:
    raise Refusal("Give a command. See 'navicomputer --help'.")
