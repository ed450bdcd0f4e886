"""The manual, read inside the program."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from navicomputer.resources import MANUAL
from navicomputer.ui import theme
from navicomputer.ui.widgets.controls import Entry
from navicomputer.ui.widgets.dialog import WIDEST, Dialog
from navicomputer.ui.widgets.layout import column, row

FIRST_PAGE = MANUAL / "playing.md"
_ORDER = (
    *("first-evening", "playing", "plotter", "cockpit", "datapads", "room", "preparing", "map", "worlds", "ships"),
    *("money", "campaigns", "rules", "adventures", "charts", "calendar", "command-line", "install"),
)
_PICTURE_WIDTH = 610


def pages() -> list[Path]:
    def place(page: Path) -> tuple[int, str]:
        name = page.relative_to(MANUAL).with_suffix("").parts[0]
        return (*_ORDER, name).index(name), page.name

    return sorted(MANUAL.rglob("*.md"), key=place)


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.setFont(theme.text_font(14))
        self.document().setDocumentMargin(16)

    def turn_to(self, page: Path) -> None:
        self.setSource(QUrl.fromLocalFile(page), QTextDocument.ResourceType.MarkdownResource)
        self._space_out()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                form = table.format()
                form.setCellPadding(5)
                form.setBorder(0.5)
                form.setBorderCollapse(False)
                form.setCellSpacing(0)
                form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                form.setTopMargin(6)
                form.setBottomMargin(10)
                form.setBorderBrush(theme.faded(theme.EDGE, 1))
                table.setFormat(form)

    def _space_out(self) -> None:
        block = self.document().begin()
        while block.isValid():
            cursor, form = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable() and not form.nonBreakableLines():
                form.setTopMargin(20 if form.headingLevel() > 1 else 2 if block.textList() else 6)
                form.setBottomMargin(2 if block.textList() else 6)
                cursor.setBlockFormat(form)
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not found:
            return found
        picture = QImage.fromData(found)
        return picture.scaledToWidth(min(picture.width(), _PICTURE_WIDTH), Qt.TransformationMode.SmoothTransformation)


class Manual(Dialog):
    def __init__(self, window: QWidget, first: Path = FIRST_PAGE) -> None:
        self.contents, self.page, self.words = QListWidget(), _Page(), Entry()
        super().__init__(window, "Manual", row(column(self.words, self.contents), self.page, grow=self.page))
        self.ok.setDefault(False)
        self.words.setPlaceholderText("Find, then Enter for the next")
        self.words.setAccessibleName("Find in the manual")
        self.words.setFixedWidth(230)
        self.words.returnPressed.connect(self._find_next)
        self._pages = pages()
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(230)
        self.contents.setWordWrap(True)
        self.contents.addItems([page.read_text(encoding="utf-8").splitlines()[0].lstrip("# ") for page in self._pages])
        self.contents.currentRowChanged.connect(self._turn)
        self.page.anchorClicked.connect(self._follow)
        self._choose(first)
        self.fit(WIDEST, 700)

    def _find_next(self) -> None:
        """Goes on through the following pages, and round to the first."""
        words, here = self.words.text().strip(), self.contents.currentRow()
        self.problem.say(None)
        if not words or self.page.find(words):
            return
        for page in (*self._pages[here + 1 :], *self._pages[: here + 1]):
            self._choose(page)
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            if self.page.find(words):
                return
        self.problem.say(f"The manual doesn't have {words!r}.")

    def _choose(self, page: Path) -> None:
        if page in self._pages:
            self.contents.setCurrentRow(self._pages.index(page))

    def _turn(self, index: int) -> None:
        self.page.turn_to(self._pages[index])

    def _follow(self, link: QUrl) -> None:
        self._choose(Path(self.page.source().resolved(link).toLocalFile()))
