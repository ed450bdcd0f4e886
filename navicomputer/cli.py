"""The command line. Each command's work is in `commands`, and is imported only when it is run."""

import argparse
import errno
import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from ipaddress import IPv4Address
from pathlib import Path
from typing import NoReturn

from navicomputer.refusal import Refusal
from navicomputer.rulesets import DEFAULT, catalogue

REFUSED = 2
COMMANDS = {
    "plot": "work out a jump, rolling nothing",
    "fly": "plot once and make one jump",
    "chart": "read chart files, or the shipped galaxy, and report on them",
    "ship": "read an OggDude or Foundry vehicle or compendium",
    "log": "print a campaign's log",
    "handout": "save a campaign's route sheet, a dossier or the crew's chart as a PDF for the players",
    "snapshot": "draw a campaign's two windows into gm.png and cockpit.png",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def _add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--column", action="append", default=[], metavar="FIELD=HEADING", help="what a chart file's column holds")
    add("--region", action="append", default=[], metavar="NAME=REGION", help="what a chart file means by a region")
    add("--unit", default="", metavar="ly|pc", help="of a star field's positions (as its headings suggest)")
    add("--encoding", default="", metavar="NAME", help="of chart files that aren't Unicode (windows-1252)")


def _add_trip(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("origin", metavar="FROM")
    add("destination", metavar="TO")
    add("--rules", default=DEFAULT, choices=list(catalogue()), help="the ruleset (%(default)s)")
    add("--chart", action="append", default=[], type=Path, metavar="FILE", help="in place of the shipped chart")
    _add_reading(parser)
    add("--adventure", type=Path, metavar="FILE", help="an adventure to load first: a TOML file, or a zip")
    add("--route", default="best", choices=["best", "safest", "lanes", "direct"], help="(%(default)s)")
    add("--via", action="append", default=[], metavar="SYSTEM", help="pass through it")
    add(
        "--avoid",
        action="append",
        default=[],
        metavar="NAME",
        help="a system, region, lane or territory",
    )
    add("--class", dest="drive_class", default="1", metavar="N", help="the hyperdrive's class (1)")
    add("--data-age", default="6h", metavar="TIME", help="90m, 6h, 3d or none (6h)")
    add("--skill", metavar="N", help="the astrogator's own bonus (0), or characteristic/ranks for symbol dice (2/0)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a plot option or a house rule")


def _add_handout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    parser.add_argument("file", type=Path, metavar="FILE.pdf")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--dossier", metavar="SYSTEM", help="that world's dossier, in place of the route sheet")
    instead.add_argument("--map", action="store_true", help="the crew's chart, in place of the route sheet")
    parser.add_argument("--paper", type=str.lower, choices=["a4", "letter"], help="(as is usual in your country)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="navicomputer",
        usage="navicomputer [CAMPAIGN] [--serve ADDRESS:PORT]\n       navicomputer COMMAND ...",
        description="A ship's navicomputer for tabletop games. With no command, it opens the GM screen.",
    )
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="navicomputer")
    each = {name: subparsers.add_parser(name, help=summary, description=summary) for name, summary in COMMANDS.items()}
    _add_trip(each["plot"])
    _add_trip(each["fly"])
    add = each["fly"].add_argument
    add("--seed", type=int, metavar="N", help="the same seed gives the same flight")
    add("--roll", action="append", default=[], metavar="NAME=FACE", help="what a die shows, before modifiers")
    add("--choose", action="append", default=[], metavar="NAME", help="the choice to take where an event offers it")
    add("--for", dest="longest", metavar="TIME", help="stop after this long in hyperspace")
    add("--save", type=Path, metavar="CAMPAIGN", help="keep the flight as a new campaign")
    each["chart"].add_argument("files", nargs="*", type=Path, metavar="FILE")
    _add_reading(each["chart"])
    each["log"].add_argument("campaign", type=Path, metavar="CAMPAIGN")
    each["log"].add_argument("--players", action="store_true", help="only what the crew knows")
    each["log"].add_argument(
        "--format", default="text", choices=["text", "markdown", "html", "csv", "recap"], help="(text)"
    )
    each["log"].add_argument("--evening", metavar="N", help="only that evening: its number, or 'last'")
    each["ship"].add_argument("file", type=Path, metavar="FILE")
    each["ship"].add_argument("--name", help="which ship, in a file that holds several")
    _add_handout(each["handout"])
    each["snapshot"].add_argument("campaign", type=Path, metavar="CAMPAIGN")
    each["snapshot"].add_argument("folder", type=Path, metavar="FOLDER")
    for command in each.values():
        command.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def _is_campaign(word: str) -> bool:
    return word not in COMMANDS and not word.startswith("-") and (bool(Path(word).suffix) or Path(word).exists())


def _address(text: str) -> tuple[str, int]:
    address, _, port = text.rpartition(":")
    try:
        if port.isdecimal() and int(port) <= 65535:
            return str(IPv4Address("127.0.0.1" if address == "localhost" else address)), int(port)
    except ValueError:
        pass
    raise Refusal(f"--serve takes an address of this computer and a port, such as 192.168.1.20:8477, not {text!r}.")


def _open_gm_screen(words: Sequence[str]) -> int:
    parser = _Parser(prog="navicomputer", description="Opens the GM screen.")
    parser.add_argument("campaign", nargs="?", type=Path, metavar="CAMPAIGN")
    parser.add_argument("--serve", type=_address, metavar="ADDRESS:PORT", help="with the datapads on, at that address")
    arguments = parser.parse_args(words)
    path = arguments.campaign
    if path and not path.is_file() and sys.stderr:
        raise Refusal(f"There is no campaign at {path}.")
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise Refusal("There is no display to open a window on. For the commands, see 'navicomputer --help'.")
    gc.disable()
    from navicomputer.ui.gm.shell.launch import launch

    return launch(path, arguments.serve)


def _run(words: Sequence[str]) -> int:
    if not words or _is_campaign(words[0]) or words[0].startswith("--serve"):
        return _open_gm_screen(words)
    arguments = _parser().parse_args(words)
    report = import_module(f"navicomputer.commands.{arguments.command}").run(arguments)
    _print(json.dumps(report.data) if arguments.json else report.text)
    return 0


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if not isinstance(error, BrokenPipeError) and error.errno != errno.EINVAL:
            raise
        # The reader has had enough. Python would complain again on flushing at exit.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # pydantic would search every installed package for plug-ins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if words is None:
        # Most of a short run's objects are its modules, which are never garbage.
        gc.set_threshold(100_000)
    try:
        return _run(sys.argv[1:] if words is None else words)
    except Refusal as refusal:
        print(f"navicomputer: {refusal}", file=sys.stderr)
        return REFUSED
