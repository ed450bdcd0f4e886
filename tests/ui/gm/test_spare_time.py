from PySide6.QtCore import QObject

from navicomputer.ui.widgets.task import Task


def test_spare_time_work_waits_for_the_rest(qtbot):
    parent, done = QObject(), []
    Task(parent, gives_way=True).start(done.append("estimate") for _ in range(2))
    Task(parent).start(done.append("map") for _ in range(3))
    qtbot.waitUntil(lambda: len(done) == 5, timeout=60_000)
    assert done == ["map"] * 3 + ["estimate"] * 2
