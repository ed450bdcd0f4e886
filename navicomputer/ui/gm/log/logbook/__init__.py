"""The logbook's summaries and exports."""

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions.edit_log import begin_evening
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu


def commands(bridge: Bridge, window: QWidget) -> list[Command]:
    def voyages() -> None:
        from navicomputer.ui.gm.log.logbook.summaries import VoyagesDialog

        VoyagesDialog(bridge, window).open()

    def ledger() -> None:
        from navicomputer.ui.gm.log.logbook.summaries import LedgerDialog

        LedgerDialog(bridge, window).open()

    def export() -> None:
        from navicomputer.ui.gm.log.logbook.exporting import ExportDialog

        ExportDialog(bridge, window).open()

    def begin() -> None:
        if bridge.attempt(bridge.do, begin_evening(entry=bridge.campaign.log_length + 1)):
            bridge.told.emit(f"Evening {len(bridge.world.state.log_edits.evenings)} begins here in the log")

    def recap() -> None:
        from navicomputer.ui.gm.log.logbook.exporting import RecapDialog

        RecapDialog(bridge, window).open()

    def no_evening() -> str | None:
        return (
            None
            if bridge.world.state.log_edits.evenings
            else "Begin an evening first, or right-click its first entry in the log."
        )

    return [
        Command(Menu.LOGBOOK, "Voyages and best times…", voyages),
        Command(Menu.LOGBOOK, "Export the logbook…", export),
        Command(Menu.LOGBOOK, "Begin an evening", begin),
        Command(Menu.LOGBOOK, "Recap an evening…", recap, objection=no_evening),
        Command(Menu.MONEY, "Ledger of credits…", ledger),
    ]
