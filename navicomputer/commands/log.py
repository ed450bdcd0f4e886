"""`navicomputer log`."""

from argparse import Namespace
from contextlib import closing
from typing import Any

from navicomputer.commands import Report
from navicomputer.engine.log import Event, LogFilter
from navicomputer.gametime import moment
from navicomputer.storage.campaigns import open_campaign


def run(arguments: Namespace) -> Report:
    with closing(open_campaign(arguments.campaign, read_only=True)) as campaign:
        numbered = campaign.events(LogFilter(secret=False if arguments.players else None))
    events = [event.as_told() if arguments.players else event for _, event in reversed(numbered)]
    return Report("\n".join(map(event_line, events)), {"events": [event_data(event) for event in events]})


def event_line(event: Event) -> str:
    return f"{moment(event.time)}  {'[secret] ' if event.public is None else ''}{event.text}"


def event_data(event: Event) -> dict[str, Any]:
    data = {"time": event.time, "kind": event.kind.value, "text": event.text}
    return data | {"secret": True} if event.public is None else data
