"""Handouts, through the real widgets, and read back from the PDF."""

import pytest
from pypdfium2 import PdfDocument
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QFileDialog, QLineEdit

from tests.support import do, plan, start, world_for
from tests.ui.hands import click, dialog_of


def text_of(path):
    with PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


@pytest.fixture
def campaign():
    campaign = start(world_for("d20"))
    plan(campaign, "Rim")
    return campaign


def opened(window):
    next(command for command in window.commands if command.text == "Print a handout…").run()
    dialog = dialog_of(window)
    dialog.task.finish()
    return dialog


def saved(qtbot, dialog, path):
    dialog.task.finish()
    click(dialog.save)
    picker = next(each for each in dialog.findChildren(QFileDialog) if each.isVisible())
    picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    picker.accept()
    qtbot.waitUntil(path.exists)
    return text_of(path)


def test_the_route_sheet_is_previewed_and_saved(qtbot, screen_for, campaign, tmp_path):
    dialog = opened(screen_for(campaign))
    assert not dialog.preview.pixmap().isNull()
    (page,) = saved(qtbot, dialog, tmp_path / "route.pdf")
    assert "Home to Rim" in page and "Middle" in page and "3d" in page


def test_a_long_dossier_runs_on_as_plain_text(qtbot, screen_for, campaign, tmp_path):
    text = "<b>Dusty</b> &amp; <img src=x>\n" + "Sand.\n" * 60 + "The end"
    do(campaign, "write_dossier", system="Rim", page={"description": text, "secrets": "A spy"})
    dialog = opened(screen_for(campaign))
    dialog.kind.set_value("dossier")
    dialog.system.setText("Nowhere")
    dialog.task.finish()
    assert "No system is called" in dialog.problem.text() and dialog.preview.pixmap().isNull()
    dialog.system.setText("Rim")
    pages = saved(qtbot, dialog, tmp_path / "rim.pdf")
    assert "<b>Dusty</b> &amp; <img src=x>" in pages[0] and "The end" in pages[1]
    assert "".join(pages).count("Sand.") == 60 and "spy" not in "".join(pages)


def test_printing_to_a_file_goes_through_the_one_writer(qtbot, screen_for, campaign, tmp_path):
    window, path = screen_for(campaign), tmp_path / "game.navi"
    path.write_bytes(b"precious")
    dialog = opened(window)
    click(dialog.print)
    asking = dialog.findChild(QPrintDialog)
    asking.printer().setOutputFileName(str(path))
    with qtbot.waitSignal(window.bridge.refused):
        asking.done(1)
    assert path.read_bytes() == b"precious"
