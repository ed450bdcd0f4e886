"""What the Story panel shows: the buttons that add things, the search box, the list and the chosen thing."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from navicomputer.engine.model.chapters import Key, Sort
from navicomputer.engine.story import chapters
from navicomputer.engine.story.prepared import Item, points_of, prepared
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.story import adding
from navicomputer.ui.gm.story.encounters import EncountersPage
from navicomputer.ui.gm.story.item_card import ItemCard
from navicomputer.ui.gm.story.outline import Entry, Heading, Outline, grouped
from navicomputer.ui.widgets import controls
from navicomputer.ui.widgets.controls import ENTER, Button, Label, unmarked
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import ask
from navicomputer.ui.widgets.layout import column, row

_EMPTY = "Nothing is prepared yet. Add something above, right-click the map, or import an adventure."
_IN_FIRST_ROW = 5


def _identity(entry: Entry | None) -> Key | Heading | None:
    return entry.key if isinstance(entry, Item) else entry


class Overview(QWidget):
    put_away = Signal()

    def __init__(self, view: MapView) -> None:
        super().__init__()
        self._view, self._bridge = view, view.bridge
        self._items: dict[Key, Item] = {}
        self._headings: set[str] | None = None
        self._folded: set[Heading] = set()
        self._place, self._listing = "", False
        self.search, self.outline, self.card = controls.Entry(), Outline(), ItemCard(view)
        self.search.setAccessibleName("Search the story")
        self.search.setPlaceholderText("Search")
        self.search.setClearButtonEnabled(True)
        self.hint = Label(role="dim", wrap=True)
        self.chapter = Button("Chapter", self._offer_chapters, hint="Start a chapter, or move what is chosen to one")
        chips = [Button(name, partial(self._add, add), "chip") for name, add in adding.USUAL.items()]
        self.more = Button("More…", self._offer_more, "chip")
        adders = (
            row(Label("Add", "dim"), *chips[:_IN_FIRST_ROW], spacing=3),
            row(*chips[_IN_FIRST_ROW:], self.more, spacing=3),
        )
        finding = row(self.search, self.chapter, grow=self.search)
        self.setLayout(column(*adders, finding, self.hint, self.outline, self.card, margin=6, grow=self.outline))
        self.search.textChanged.connect(lambda: self._list(_identity(self.card.entry)))
        self.outline.selectionModel().currentChanged.connect(self._on_moved)
        self.outline.clicked.connect(self._on_click)
        self.outline.doubleClicked.connect(self.card.open_form)
        self.outline.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.outline.customContextMenuRequested.connect(self._offer_chapters)
        self.put_away.connect(view.spotlight)
        self._bridge.answered.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh(choose_new=False)

    def hideEvent(self, event: QHideEvent) -> None:
        # The map may be gone by now, if the window is being destroyed.
        self.put_away.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.outline.current
        if self.search.hasFocus() and event.key() in (*ENTER, Qt.Key.Key_Down):
            self.outline.setFocus()
            self.outline.setCurrentIndex(self.outline.rows.index(1))
        elif self.outline.hasFocus() and event.key() in ENTER:
            if isinstance(current, Heading):
                self._fold(current)
            else:
                self.card.open_form()
        else:
            super().keyPressEvent(event)

    def find_item(self, keys: Sequence[Key]) -> None:
        """Chooses the first of those that is prepared or, for a system, anything that is prepared there."""
        self._refresh(choose_new=False)
        self._place = next((str(name) for sort, name in keys if sort is Sort.SYSTEM), self._place)
        there = (item.key for item in self._items.values() if (Sort.SYSTEM, item.at) in keys)
        key = next((key for key in (*keys, *there) if key in self._items), None)
        if key and self.card.save():
            self._bring_out(key)
        elif (Sort.SYSTEM, self._place) in keys and self.card.save():
            self._list(None)

    def _follow(self) -> None:
        if self.isVisible():
            self._refresh(choose_new=True)

    def _refresh(self, choose_new: bool) -> None:
        """What has just been added or renamed is chosen, unless the GM is typing about something else."""
        world, before, chosen = self._bridge.world, self._items, _identity(self.card.entry)
        self._items = {item.key: item for item in prepared(world)}
        headings, self._headings = self._headings or set(), {each.name for each in world.state.chapters}
        new: list[Key | Heading] = [Heading(name, True) for name in self._headings - headings]
        new += self._items.keys() - before.keys()
        gone = chosen not in self._items and not (isinstance(chosen, Heading) and chosen.name in self._headings)
        if choose_new and len(new) == 1 and (gone or not self.card.is_edited):
            self._bring_out(new[0])
            self._take_place()
            self._show_current(go_there=new[0][0] is Sort.SYSTEM)
        else:
            self._list(chosen)

    def _bring_out(self, wanted: Key | Heading) -> None:
        self._list(wanted)
        if self.card.entry is None:
            self._folded.clear()
            self.search.clear()
            self._list(wanted)
        self.outline.scrollTo(self.outline.currentIndex())

    def _list(self, wanted: Key | Heading | None) -> None:
        outline, typed, bar = self.outline, self.search.text(), self.outline.verticalScrollBar()
        groups = grouped(list(self._items.values()), self._bridge.world.state.chapters, typed)
        folded = frozenset(() if typed else self._folded)
        self._listing = True
        if list(groups.items()) != list(outline.rows.groups.items()) or folded != outline.rows.folded:
            scrolled = bar.value()
            outline.rows.show(groups, folded)
            bar.setValue(scrolled)
        if _identity(outline.current) != wanted:
            at = next((n for n, entry in enumerate(outline.rows.entries) if _identity(entry) == wanted), -1)
            outline.setAutoScroll(False)
            outline.selectionModel().setCurrentIndex(
                outline.rows.index(at), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            outline.setAutoScroll(True)
        self._listing = False
        self.hint.say(None if groups else "Nothing has those words." if typed else _EMPTY)
        self._show_current()

    def _show_current(self, go_there: bool = False) -> None:
        entry = self.outline.current
        self.card.show_entry(entry, _identity(entry) == _identity(self.card.entry))
        if self.visibleRegion().isEmpty():
            self._view.spotlight()
        elif isinstance(entry, Item):
            self._view.spotlight(points_of(self._bridge.world, entry), go_there)
        else:
            system = self._view.atlas.chart.systems.get(self._place)
            self._view.spotlight([system.point] if system else [])

    def _take_place(self) -> None:
        if isinstance(entry := self.outline.current, Item) and entry.at:
            self._place = entry.at

    def _on_moved(self) -> None:
        if self._listing:
            return
        if self.card.save():
            self._take_place()
            self._show_current(go_there=True)
        else:
            self._bridge.refused.emit(f"Not saved. {self.card.problem.text()}")
            self._list(_identity(self.card.entry))

    def _on_click(self, index: QModelIndex) -> None:
        if isinstance(entry := self.outline.rows.entries[index.row()], Heading):
            self._fold(entry)
        else:
            self._show_current(go_there=True)

    def _fold(self, heading: Heading) -> None:
        self._folded ^= {heading}
        self._list(heading)

    def _add(self, add: adding.Adder) -> None:
        self._bridge.attempt(add, self._view, self._place if self._place in self._view.atlas.chart.systems else "")

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _offer_more(self) -> None:
        menu = self._menu()
        for name, add in adding.OTHERS.items():
            menu.addAction(name, partial(self._add, add))
        menu.addSeparator()
        menu.addAction("The encounter table…", self._show_encounters)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _show_encounters(self) -> None:
        dialog = Dialog(self, "The encounter table", EncountersPage(self._bridge))
        self._bridge.refused.connect(dialog.problem.say)
        dialog.fit(820, 460)
        dialog.open()

    def _offer_chapters(self, at: QPoint | None = None) -> None:
        bridge, menu, things = self._bridge, self._menu(), [item.filed_as for item in self.outline.selected]
        menu.addAction("Move to a new chapter…" if things else "New chapter…", partial(self._add_chapter, things))
        names = [each.name for each in bridge.world.state.chapters]
        for name in (*names, "") if things and names else ():
            move = partial(bridge.attempt, bridge.do, chapters.put_in_chapter(things=things, chapter=name))
            menu.addAction(unmarked(f"Move to {name}") if name else "Take out of its chapter", move)
        under_button = self.chapter.mapToGlobal(self.chapter.rect().bottomLeft())
        menu.popup(under_button if at is None else self.outline.viewport().mapToGlobal(at))

    def _add_chapter(self, things: list[Key]) -> None:
        def add(entered: chapters.Named) -> None:
            self._bridge.do(chapters.add_chapter(name=entered.name, things=things))

        ask(self, "New chapter", chapters.Named, lambda: self._view.atlas.chart, add)
