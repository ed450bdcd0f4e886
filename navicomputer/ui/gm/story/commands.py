"""The Story menu. Each command imports its dialog only when it is asked for, to keep them off the start-up path."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from navicomputer.engine.story.encounters import draw_encounter
from navicomputer.engine.story.job_board import board
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.story.panel import StoryPanel
from navicomputer.ui.widgets.layout import inside


def commands(bridge: Bridge, window: QWidget) -> list[Command]:
    return [
        Command(Menu.STORY, "All that is prepared…", lambda: inside(window, StoryPanel)[0].open(), "Ctrl+Shift+S"),
        Command(Menu.STORY, "Plan an event…", partial(_plan_event, bridge, window), "Ctrl+Shift+N"),
        Command(Menu.STORY, "Set a deadline…", partial(_set_deadline, bridge, window)),
        Command(Menu.STORY, "Add another ship…", partial(_add_rival, bridge, window)),
        Command(Menu.BOARD, "Job board…", partial(_show_board, bridge, window), objection=partial(_no_jobs, bridge)),
        Command(Menu.TROUBLE, "Draw an encounter", lambda: bridge.do(draw_encounter()), "Ctrl+D"),
        Command(Menu.ADVENTURE, "Import an adventure…", partial(import_adventure, bridge, window)),
        Command(Menu.ADVENTURE, "Export the adventure…", partial(_export_adventure, bridge, window, False)),
        Command(Menu.ADVENTURE, "Export the rest of the adventure…", partial(_export_adventure, bridge, window, True)),
    ]


def calendar(bridge: Bridge, window: QWidget) -> Command:
    return Command(Menu.TIME, "Calendar…", partial(_edit_calendar, bridge, window))


def _edit_calendar(bridge: Bridge, window: QWidget) -> None:
    from navicomputer.ui.gm.story.calendar import CalendarDialog

    CalendarDialog(bridge, window).open()


def _no_jobs(bridge: Bridge) -> str | None:
    return None if board(bridge.world) else "No job is on offer here. Use Offer a job at a port."


def _show_board(bridge: Bridge, window: QWidget) -> None:
    from navicomputer.ui.gm.story.job_board import JobBoard

    JobBoard(bridge, window)


def _plan_event(bridge: Bridge, window: QWidget) -> None:
    from navicomputer.ui.gm.story.event_editor import plan_event

    plan_event(bridge, window)


def _set_deadline(bridge: Bridge, window: QWidget) -> None:
    from navicomputer.ui.gm.story.deadlines import DeadlineEditor

    DeadlineEditor(bridge, window)


def _add_rival(bridge: Bridge, window: QWidget) -> None:
    from navicomputer.ui.gm.story.rivals import add_rival

    add_rival(bridge, window)


def import_adventure(bridge: Bridge, window: QWidget, path: Path | None = None) -> None:
    from navicomputer.ui.gm.story import sharing

    sharing.import_adventure(bridge, window, path)


def _export_adventure(bridge: Bridge, window: QWidget, from_now: bool) -> None:
    from navicomputer.ui.gm.story import sharing

    sharing.export_adventure(bridge, window, from_now)
