"""Choose a handout, see its first page, and print or save it."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize, QPixmap
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QFormLayout, QLabel, QWidget

from navicomputer.engine.crew.handouts import Handout, chart_sheet, dossier_sheet, route_sheet
from navicomputer.engine.crew.known_map import crews_map
from navicomputer.engine.model.dossiers import described
from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced
from navicomputer.storage.file_names import file_stem
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.desktop import platform
from navicomputer.ui.handouts.output import PAPERS, first_page, print_on, save_pdf, usual_paper
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.dialog import Dialog, pick_new_file
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.search import SystemBox
from navicomputer.ui.widgets.task import FileTask

_KINDS = {"route": "The route sheet", "dossier": "A world's dossier", "chart": "The crew's chart"}
_PREVIEW = 400, 520
_UNNAMED_FILE = "FILE:"
"""What Windows' Print to file gives for a name."""


def _file_name(handout: Handout) -> str:
    return file_stem(handout.title)[:80] or handout.kind


class HandoutDialog(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, self._window, ship = bridge, window, bridge.world.state.crews_ship
        self.kind, self.paper = Choice(_KINDS, "Handout"), Choice({"a4": "A4", "letter": "Letter"}, "Paper")
        self.system, self.preview = SystemBox(lambda: bridge.world.chart, "World"), QLabel()
        self.save, self.print = Button("Save as PDF…", self._ask_where), Button("Print…", self._ask_printer)
        self._fields = QFormLayout()
        super().__init__(window, "Print a handout", self._laid_out(), extras=(self.print, self.save))
        self.kind.set_value("route" if ship.plan or ship.course else "chart")
        self.paper.set_value(usual_paper())
        here = ship.place.id if ship.position_known else None
        self.system.setText(ship.plan.destination if ship.plan else here or "")
        self.finished.connect(self.task.stop)
        for changed in (self.kind.currentIndexChanged, self.paper.currentIndexChanged, self.system.textChanged):
            changed.connect(self._refresh)
        self._refresh()
        self.fit(760, 620)

    def _laid_out(self) -> QWidget:
        for name, box in (("Handout", self.kind), ("World", self.system), ("Paper", self.paper)):
            box.setAccessibleName(name)
            box.setMinimumWidth(220)
            self._fields.addRow(name, box)
        self.preview.setAccessibleName("First page")
        self.preview.setFixedSize(*_PREVIEW)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        note = Label("It has only what the crew knows, so it is safe to hand out.", "dim", wrap=True)
        content = QWidget()
        content.setLayout(row(column(self._fields, note, STRETCH), self.preview, spacing=14))
        return content

    def _handout(self) -> tuple[Handout, bytes | None]:
        world, kind = self._bridge.table.world, self.kind.value()
        if kind == "dossier" and not self.system.text().strip():
            raise Refusal("Name a world.")
        if kind == "dossier":
            handout = dossier_sheet(world, self.system.text().strip())
        else:
            handout = route_sheet(world) if kind == "route" else chart_sheet(world)
        return handout, self._bridge.campaign.archive.picture(handout.picture) if handout.picture else None

    def _refresh(self) -> None:
        self._fields.setRowVisible(self.system, self.kind.value() == "dossier")
        self.task.start(self._previewing())

    def _previewing(self) -> Sliced[None]:
        # Each of these is kept once it is made, and together they would stall on a large chart.
        for prepare in (crews_map, lambda world: described(world.chart)):
            yield
            prepare(self._bridge.table.world)
        yield
        try:
            made, reason = self._handout(), None
        except Refusal as refusal:
            made, reason = None, str(refusal)
            self.preview.clear()
        self.problem.say(reason, "warn")
        self.save.forbid(reason)
        self.print.forbid(reason)
        yield
        if made:
            ratio = self.devicePixelRatioF()
            page = yield from first_page(*made, self.paper.value(), round(_PREVIEW[1] * ratio))
            page.setDevicePixelRatio(ratio)
            self.preview.setPixmap(QPixmap.fromImage(page))

    def _ask_where(self) -> None:
        def ask() -> None:
            (handout, picture), paper, home = self._handout(), self.paper.value(), self._bridge.campaign.archive.path

            def write(path: Path) -> None:
                self._start(save_pdf(handout, picture, paper, path), f"Wrote {path}")

            suggested = (home.parent if home else Path.home()) / f"{_file_name(handout)}.pdf"
            pick_new_file(self, "Save the handout", "PDF files (*.pdf)", suggested, write)

        self.attempt(ask)

    def _ask_printer(self) -> None:
        self.attempt(lambda: self._choose_printer(*self._handout()))

    def _choose_printer(self, handout: Handout, picture: bytes | None) -> None:
        def send() -> None:
            printer.setFullPage(True)
            if printer.outputFileName() == _UNNAMED_FILE:
                self._ask_where()
            elif printer.outputFileName():
                # Qt would write straight over the file, even over a campaign.
                path = Path(printer.outputFileName())
                writing = self._start(save_pdf(handout, picture, self.paper.value(), path), f"Wrote {path}")
                if platform() == "cocoa":
                    # Open in Preview opens the file as soon as this returns.
                    writing.finish()
            else:
                self._start(print_on(printer, handout, picture), f"Sent to {printer.printerName()}")

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if platform() in ("windows", "cocoa") and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            # Their dialogs wouldn't open. Qt's own, on Linux, offers a file.
            raise Refusal("This computer has no printer. Add one in its settings, or save the handout as a PDF.")
        # macOS names Preview's file after it.
        printer.setDocName(_file_name(handout))
        printer.setPageSize(QPageSize(PAPERS[self.paper.value()]))
        dialog = QPrintDialog(printer, self)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        dialog.finished.connect(lambda accepted: send() if accepted else None)
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)

    def _start(self, work: Sliced[None], done: str) -> FileTask:
        """It goes on if the dialog is closed."""
        bridge = self._bridge

        def and_tell() -> Sliced[None]:
            yield from work
            bridge.told.emit(done)

        return FileTask(self._window, and_tell(), bridge.attempt)
