"""What a GM's hands and eyes do with the real widgets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QPushButton, QWidget


def focused():
    QApplication.processEvents()
    return QApplication.focusWidget()


def press(keys):
    """Such as `Return` or `Ctrl+Z`, wherever the focus is."""
    combination = QKeySequence(keys)[0]
    QTest.keyClick(focused(), combination.key(), combination.keyboardModifiers())
    QApplication.processEvents()


def type_in(text, box=None):
    if box:
        box.setFocus()
        press("Ctrl+A")
        press("Delete")
    QTest.keyClicks(focused(), text)


def click(target, title=None):
    """A widget, or the visible button of that title inside it."""
    if title:
        (target,) = [each for each in target.findChildren(QPushButton) if each.isVisible() and each.text() == title]
    assert target.isVisible() and target.isEnabled()
    QTest.mouseClick(target, Qt.MouseButton.LeftButton)
    QApplication.processEvents()


def named(parent, name):
    (widget,) = [each for each in parent.findChildren(QWidget) if each.isVisible() and each.accessibleName() == name]
    return widget


def dialog_of(window):
    QApplication.processEvents()
    return [each for each in window.findChildren(QDialog) if each.isVisible()][-1]


def item_of(menu, words):
    return next(item for item in menu.actions() if item.text().startswith(words))


def choose(menu, words):
    """Clicks the item of an open menu that begins so."""
    item, window = item_of(menu, words), menu
    while isinstance(window, QMenu):
        window = window.parentWidget().window()
    assert item.isEnabled(), item.toolTip()
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(item).center())
    QApplication.processEvents()
    # With no window manager, nothing gives the focus back.
    (QApplication.activeModalWidget() or window).activateWindow()
    QApplication.processEvents()


def open_menu(window, path):
    """Such as `Travel` or `Campaign › Logbook`."""
    menu = window
    for name in path.split(" › "):
        menu = next(each for each in menu.findChildren(QMenu) if each.title().replace("&", "") == name)
    menu.popup(window.pos())
    return menu


def from_menu(window, name, words):
    choose(open_menu(window, name), words)


def click_system(window, key):
    """Returns the menu that opens."""
    schematic = window.ship.schematic
    if not schematic.isVisible():
        click(window.ship.small)
    (callout,) = [each for each in schematic.callouts if each.system.key == key]
    QTest.mouseClick(schematic, Qt.MouseButton.LeftButton, pos=callout.box.center().toPoint())
    return QApplication.activePopupWidget()


def let_pass(window, seconds):
    """Real seconds."""
    window.bridge.pace.wall.time += seconds
    window.bridge.tick()
    QApplication.processEvents()


def cells(model):
    return [tuple(cell.strip() for cell in row.cells) for row in model.rows]
