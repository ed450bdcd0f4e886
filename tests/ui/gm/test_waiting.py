"""Long work leaves the window alive, and can be cancelled."""

import pytest
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QWidget

from navicomputer.refusal import Refusal
from navicomputer.ui.widgets.task import Cancelled, FileTask, waited_for
from tests.ui.hands import click


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(window := QWidget())
    window.show()
    return window


def test_waiting_gives_the_result_or_the_refusal(window):
    def work(refuse):
        yield
        if refuse:
            raise Refusal("No.")
        return 7

    assert waited_for(window, "Counting", work(False)) == 7
    with pytest.raises(Refusal, match="No"):
        waited_for(window, "Counting", work(True))


def test_cancelling_a_wait_drops_the_work(window):
    dropped = []

    def endless():
        try:
            while True:
                if dialog := QApplication.activeModalWidget():
                    dialog.findChild(QPushButton).click()
                yield
        finally:
            dropped.append(True)

    with pytest.raises(Cancelled):
        waited_for(window, "Counting", endless())
    assert dropped and QApplication.activeModalWidget() is None


def test_long_work_on_a_file_shows_a_cancel_that_drops_it(window, qtbot):
    dropped = []

    def endless():
        try:
            while True:
                yield
        finally:
            dropped.append(True)

    FileTask(window, endless(), lambda action: action())
    qtbot.waitUntil(lambda: window.findChild(QFrame) is not None)
    click(window.findChild(QFrame), "Cancel")
    qtbot.waitUntil(lambda: bool(dropped) and window.findChild(QFrame) is None)
