"""Exporting an adventure, and importing one after a look at what it brings."""

import re
from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from navicomputer.engine.model.adventure import Adventure
from navicomputer.engine.story.adventures.entries import Change, Loaded, at_entry, at_key
from navicomputer.engine.story.adventures.gathering import adventure_of, as_prepared
from navicomputer.engine.story.adventures.loading import Loading, load_adventure
from navicomputer.marks import picture_id
from navicomputer.refusal import Refusal
from navicomputer.slices import Sliced
from navicomputer.storage.adventures.reading import AdventureFile, reading_adventure
from navicomputer.storage.adventures.writing import picture_name, writing_adventure
from navicomputer.storage.image_formats import only_pixels
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.worlds.image_files import MAP, PORTRAIT, SCENE, decoded, fitted_image, off_thread
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.dialog import Dialog, pick_file, pick_new_file
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView
from navicomputer.ui.widgets.task import FileTask, waited_for

_LONGEST_SIDES = {"dossiers": SCENE, "callers": PORTRAIT, "map": MAP}
_FIRST_KINDS = ("Calendar", "Event", "Deadline", "Ship", "Job", "Dossier")
_LONGEST_ABOUT = 600
_TOTALS = {Change.NEW: "new", Change.REPLACES: "in place of what the campaign has", Change.PLAYED: "left as played"}


class AdventurePreview(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, path: Path) -> None:
        self._bridge, self._images = bridge, dict[str, bytes]()
        self._file: AdventureFile | None = None
        self.title, self.about = Label(path.name, "heading", wrap=True), Label("Reading…", "dim", wrap=True)
        self.model = RowsModel(("What", "Name", "Details", "Players", "In the campaign"))
        self.view = RowsView(self.model, "What it brings", stretch=2, widths=(90, 220, 0, 70, 130))
        self.keep_calendar, self.total = QCheckBox("Keep the campaign's calendar and date"), Label(wrap=True)
        content = column(self.title, self.about, self.view, self.total, self.keep_calendar, spacing=8, grow=self.view)
        super().__init__(window, "Import an adventure", content, self._import, "Import")
        self.keep_calendar.hide()
        self.ok.setEnabled(False)
        self.fit(860, 480)
        FileTask(self, self._reading(path), self.attempt)

    def _reading(self, path: Path) -> Sliced[None]:
        world, loaded = self._bridge.world, list[Loaded]()
        try:
            file = yield from reading_adventure(path, world)
            for table, index, name in file.adventure.pictures:
                work = partial(_fit_to_keep, name, file.pictures[name], _LONGEST_SIDES[table])
                with file.placing_mistakes(), at_entry(table, index), at_key("picture"):
                    yield from off_thread(work, partial(self._images.__setitem__, name))
            pictures = {name: picture_id(image) for name, image in self._images.items()}
            for each in file.previewing(world, Loading(adventure=file.adventure, pictures=pictures)):
                loaded.append(each)
                yield
            if not loaded:
                raise Refusal(f"{path.name} has nothing in it to import.")
        except Refusal:
            self.about.setText("Nothing has been changed. Mend the file, and import it again.")
            self.view.hide()
            self.total.hide()
            self.resize(560, 170)
            raise
        self._file = file
        self._show(file.adventure, loaded, file.caution)

    def _show(self, adventure: Adventure, loaded: list[Loaded], caution: str) -> None:
        loaded.sort(key=lambda each: (*_FIRST_KINDS, each.kind).index(each.kind))
        self.title.setText(adventure.title or self.title.text())
        self.about.setText(adventure.about[:_LONGEST_ABOUT] + ("…" if len(adventure.about) > _LONGEST_ABOUT else ""))
        self.about.setVisible(bool(adventure.about))
        self.model.show(list(map(_row, loaded)))
        counts = Counter(each.change for each in loaded)
        totals = ", ".join(f"{counts[change]:,} {words}" for change, words in _TOTALS.items() if counts[change])
        times = "The times of what is new count from now. " if counts[Change.NEW] else ""
        self.total.setText(f"{totals}. {times}One Undo takes it all back.\n{caution}".strip())
        self.keep_calendar.setVisible(loaded[0].kind == "Calendar")
        self.ok.setEnabled(True)
        self.ok.setFocus()

    def _import(self) -> None:
        assert self._file
        adventure, archive = self._file.adventure, self._bridge.campaign.archive
        pictures = {name: archive.add_picture(image) for name, image in self._images.items()}
        call = load_adventure(adventure=adventure, pictures=pictures, keep_calendar=self.keep_calendar.isChecked())
        with self._file.placing_mistakes():
            self._bridge.do(call)
        self._bridge.told.emit(f"Imported {self.title.text()}. It is under Story › All that is prepared.")


def _row(loaded: Loaded) -> Row:
    cells = (
        loaded.kind,
        loaded.name,
        " ".join(loaded.detail.split()),
        "Secret" if loaded.secret else "",
        loaded.change.value,
    )
    return Row(cells, loaded.detail, theme.SECRET if loaded.secret else None)


def _fit_to_keep(name: str, image: bytes, longest: int) -> bytes:
    """One that was exported from a campaign is kept as it is, or it would lose a little each time."""
    fitted = fitted_image(name, image, longest)
    exported = name == picture_name(image) and image == only_pixels(image)
    return image if exported and decoded(image).size() == decoded(fitted).size() else fitted


def import_adventure(bridge: Bridge, window: QWidget, path: Path | None = None) -> None:
    if path:
        AdventurePreview(bridge, window, path).open()
    else:
        kinds = "Adventures (*.toml *.zip);;All files (*)"
        pick_file(window, "Import an adventure", kinds, partial(import_adventure, bridge, window))


def export_adventure(bridge: Bridge, window: QWidget, from_now: bool) -> None:
    def gathering() -> Sliced[Adventure]:
        from navicomputer.storage.charts import shipped_chart

        yield
        shipped = shipped_chart(bridge.world.ruleset.chart)
        yield
        world = bridge.world if from_now else as_prepared(bridge.world)
        yield
        return adventure_of(world, shipped)

    adventure = waited_for(window, "Gathering the adventure", gathering())
    if adventure == Adventure(title=adventure.title):
        raise Refusal("Nothing is prepared yet. Plan an event, set a deadline or add another ship first.")

    def write(path: Path) -> Sliced[None]:
        yield from writing_adventure(path, adventure, bridge.campaign.archive.picture)
        bridge.told.emit(f"Exported the adventure to {path}. It includes what the players don't know.")

    suffix, name = ".zip" if adventure.pictures else ".toml", re.sub(r'[\\/:*?"<>|]', " ", adventure.title)
    pick_new_file(
        window,
        "Export the adventure",
        f"Adventures (*{suffix})",
        Path.home() / f"{name}{suffix}",
        lambda path: FileTask(window, write(path), bridge.attempt),
    )
