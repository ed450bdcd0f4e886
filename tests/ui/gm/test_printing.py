"""What the print dialogs of Windows and macOS hand back, as Qt's source has it."""

import pytest
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QDialog, QFileDialog

from navicomputer.ui.gm.files import handouts
from tests.support import do, start, world_for
from tests.ui.hands import click


@pytest.fixture
def print_on(screen_for, monkeypatch, tmp_path):
    """Presses Print on that system. Gives the handout's dialog, and the system's if it was opened."""
    monkeypatch.chdir(tmp_path)

    def press(system, printers=True):
        class Printer(QPrinter):
            def outputFormat(self):
                return QPrinter.OutputFormat.NativeFormat if printers else QPrinter.OutputFormat.PdfFormat

        class SystemsDialog(QDialog):
            PrintDialogOption = handouts.QPrintDialog.PrintDialogOption

            def __init__(self, printer, parent):
                super().__init__(parent)
                self.printer = printer

            def setOption(self, *_):
                pass

        campaign = start(world_for("d20"))
        do(campaign, "edit_system", system="Rim", name="Rim/Edge", x=9, y=9)
        window = screen_for(campaign)
        dialog = handouts.HandoutDialog(window.bridge, window)
        dialog.kind.set_value("dossier")
        dialog.system.setText("Rim/Edge")
        dialog.open()
        dialog.task.finish()
        monkeypatch.setattr(handouts, "QPrinter", Printer)
        monkeypatch.setattr(handouts, "QPrintDialog", SystemsDialog)
        monkeypatch.setattr(handouts, "platform", lambda: system)
        monkeypatch.setattr("navicomputer.ui.widgets.task.SLICE_SECONDS", 0)
        click(dialog.print)
        return dialog, dialog.findChild(SystemsDialog)

    return press


@pytest.mark.parametrize("system", ["windows", "cocoa"])
def test_with_no_printer_the_gm_is_told_so(print_on, system):
    dialog, asking = print_on(system, printers=False)
    assert asking is None
    assert "no printer" in dialog.problem.text() and "PDF" in dialog.problem.text()


def test_print_to_file_on_windows_asks_for_a_name(print_on):
    dialog, asking = print_on("windows")
    asking.printer.setOutputFileName("FILE:")
    asking.accept()
    assert any(picker.isVisible() for picker in dialog.findChildren(QFileDialog))


def test_the_file_is_whole_before_macos_opens_it_in_preview(print_on, tmp_path):
    _, asking = print_on("cocoa")
    path = tmp_path / f"{asking.printer.docName()}.pdf"
    asking.printer.setOutputFileName(str(path))
    asking.accept()
    assert path.read_bytes().rstrip().endswith(b"%%EOF")
