"""One window for all that the GM has prepared, with a page for each kind of thing."""

from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.list_page import ListPage
from navicomputer.ui.gm.story.rivals import RivalsPage
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import boxed, column

PAGES: tuple[type[ListPage[Any]], ...] = (RivalsPage,)


class StoryWindow(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, first: str = "") -> None:
        self._bridge, self._pages, tabs = bridge, dict[str, ListPage[Any]](), QTabWidget()
        self._places = {page.title: column() for page in PAGES}
        for title, place in self._places.items():
            tabs.addTab(boxed(place), title)
        super().__init__(window, "Story", tabs)
        titles = list(self._places)
        tabs.setCurrentIndex(titles.index(first) if first else 0)
        tabs.currentChanged.connect(lambda index: self.page(titles[index]))
        self.page(first or titles[0])
        bridge.refused.connect(self._show_refusal)
        self.fit(820, 460)

    def page(self, title: str) -> ListPage[Any]:
        """Made when first wanted, so that the window opens quickly."""
        if title not in self._pages:
            self._pages[title] = next(page for page in PAGES if page.title == title)(self._bridge)
            self._places[title].addWidget(self._pages[title])
            self._pages[title].show()
        return self._pages[title]

    def _show_refusal(self, reason: str) -> None:
        self.problem.say(reason, "bad")
