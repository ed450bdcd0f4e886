import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from navicomputer.galaxy.edits import ChartEdits
from navicomputer.storage.charts import read_chart, shipped_chart
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.files.importing import commands, import_files
from navicomputer.ui.gm.files.importing.dialog import ImportDialog
from tests.support import CHART, gm_log, start, world_for

WORLDS = "name,square,region\n<b>New</b>,F-6,Colonies\nHome,C-5,Colonies\nLost,,\n"


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(window := QWidget())
    return window


@pytest.fixture
def bridge(window):
    world = world_for("d20")
    return Bridge(start(world.with_state(world.state.but(edits=ChartEdits().hiding("systems", "Base", True)))), window)


@pytest.fixture
def dropped(bridge, window, tmp_path, qtbot):
    def drop(text, wait=True):
        (tmp_path / "mine.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        import_files(bridge, window, [tmp_path / "mine.csv"])
        dialog = window.findChildren(ImportDialog)[-1]
        if wait:
            qtbot.waitUntil(lambda: not dialog.task.busy)
        return dialog

    return drop


def titles(dialog):
    return [dialog.tabs.tabText(index) for index in range(dialog.tabs.count())]


def test_the_preview_changes_nothing_until_enter_merges_it(dropped, bridge, qtbot, qtmodeltester):
    dialog = dropped(WORLDS)
    assert titles(dialog) == ["Added (1)", "Changed (1)", "Removed (0)", "Skipped (1)", "Notes (0)"]
    skipped, added = dialog.tabs.models["skipped"], dialog.tabs.models["added"]
    qtmodeltester.check(skipped)
    assert [skipped.index(0, column).data() for column in (0, 1)] == ["mine.csv, row 4", "Lost has no square."]
    assert "&lt;b&gt;" in added.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert bridge.campaign.undoes is None
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    chart = bridge.world.chart
    assert "<b>New</b>" in chart.systems and "Base" not in chart.systems and chart.lanes == CHART.lanes
    assert gm_log(bridge.campaign)[-1].startswith("Merged mine.csv: 1 added, 1 changed, 1 skipped.")


def test_replacing_says_what_goes_and_what_becomes_of_the_ship(dropped, bridge):
    dialog = dropped("name,square\nAsh,R-16\n")
    dialog.replace.click()
    dialog.task.finish()
    assert titles(dialog)[2] == f"Removed ({len(CHART.systems) + len(CHART.lanes)})"
    assert (dialog.ok.text(), dialog.consequences.text()) == ("Replace", "The ship is put at Ash in R-16.")
    dialog.ok.click()
    assert list(bridge.world.chart.systems) == ["Ash"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Dear all", "mine.csv is not a chart"),
        ("name,x,y,z\nSol,0,0,0", "play on a grid of squares"),
        ("name,square\nHome,C-5", "would change nothing"),
    ],
)
def test_what_cannot_be_imported_says_why(dropped, text, why):
    dialog = dropped(text)
    assert why in dialog.problem.text() and not dialog.ok.isEnabled()


def test_lanes_alone_merge_but_do_not_replace(dropped):
    dialog = dropped("lane,stops\nCut,Home > Loner")
    dialog.replace.click()
    dialog.task.finish()
    assert "only lanes" in dialog.problem.text() and not dialog.ok.isEnabled()
    dialog.merge.click()
    dialog.task.finish()
    assert dialog.ok.isEnabled() and not dialog.problem.text()


def test_a_long_import_shows_progress_and_escape_cancels_it(dropped, bridge, qtbot):
    dialog = dropped("".join(f"World {n},C-3\n" for n in range(30_000)), wait=False)
    qtbot.waitUntil(lambda: dialog.bar.value() > 0)
    assert dialog.bar.isVisible() and dialog.status.text().endswith("…") and not dialog.ok.isEnabled()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.task.busy and bridge.campaign.undoes is None


def test_a_preview_of_a_chart_that_has_since_changed_cannot_be_applied(dropped):
    first, second = dropped(WORLDS), dropped("name,square\nAsh,R-16\n")
    second.ok.click()
    assert not first.ok.isEnabled() and "has changed" in first.problem.text()


def pick(dialog, box, key):
    box.set_value(key)
    box.activated.emit(box.currentIndex())
    dialog.task.finish()


def test_a_doubtful_reading_is_asked_about_and_a_column_can_be_changed(dropped):
    dialog = dropped("name,x,y,east,north\nAsh,1,2,625,-675\nElm,3,4,-150,50\nOak,5,6,50,350")
    assert "would be in L-9" in dialog.doubts.text() and not dialog.ok.isEnabled()
    dialog.anyway.click()
    assert dialog.ok.isEnabled()
    pick(dialog, dialog.corrector.choices["mine.csv", "#4"], "x")
    pick(dialog, dialog.corrector.choices["mine.csv", "#5"], "y")
    assert str(dialog.sketch.chart.find("Ash").square) == "R-16" and not dialog.sketch.grab().isNull()
    assert dialog.ok.isEnabled() and not dialog.doubts.text()


def test_an_unknown_region_is_asked_about(dropped, bridge):
    dialog = dropped("name,square,region\nAsh,D-4,Badlands\nElm,D-5,Core")
    assert "Which region is “Badlands”" in dialog.doubts.text() and not dialog.ok.isEnabled()
    pick(dialog, dialog.corrector.choices["Badlands"], "Wild Space")
    dialog.ok.click()
    assert bridge.world.chart.find("Ash").region == "Wild Space"


def test_the_encoding_and_the_kind_can_be_changed(dropped):
    dialog = dropped("name,x,y,z\nЗаря,625,-675,3".encode("cp1251"))
    pick(dialog, dialog.corrector.kind, "grid")
    assert "windows-1252" in dialog.doubts.text() and "Çàðÿ" in dialog.doubts.text()
    pick(dialog, dialog.corrector.encoding, "cp1251")
    assert str(dialog.sketch.chart.find("Заря").square) == "R-16" and not dialog.doubts.text()


def test_the_unit_of_a_star_field_can_be_chosen(window, tmp_path):
    (tmp_path / "stars.csv").write_text("name,x,y,z\nRed,0,3,4")
    world = world_for("foam", chart=shipped_chart("nearby-stars"), origin="Sol")
    import_files(Bridge(start(world), window), window, [tmp_path / "stars.csv"])
    dialog = window.findChild(ImportDialog)
    dialog.task.finish()
    assert dialog.corrector.unit.isVisibleTo(dialog) and dialog.sketch.chart.find("Red").z == 4
    pick(dialog, dialog.corrector.unit, "pc")
    assert dialog.sketch.chart.find("Red").z == pytest.approx(13.046, abs=0.001)


def test_the_players_chart_has_nothing_classified_and_no_tags(dropped, bridge, window, tmp_path):
    dropped(
        "name,square,classified,tags,lane,stops\nVault,D-4,yes,gold\nAsh,D-5,,spy\n,,,,Cut,Home > Vault > Ash"
    ).ok.click()
    choose(bridge, window, "Export the players' chart…", tmp_path / "theirs.csv")
    text = (tmp_path / "theirs.csv").read_text("utf-8")
    assert "Home > Ash" in text and not any(word in text for word in ("Vault", "gold", "spy"))


def choose(bridge, window, title, path):
    next(command for command in commands(bridge, window) if command.text == title).run()
    picker = window.findChildren(QFileDialog)[-1]
    picker.selectFile(str(path))
    picker.accept()


def test_the_menu_exports_and_imports(bridge, window, tmp_path):
    choose(bridge, window, "Export chart…", tmp_path / "all.csv")
    choose(bridge, window, "Export the players' chart…", tmp_path / "theirs.csv")
    reading = read_chart([tmp_path / "all.csv"])
    assert (reading.chart.id, reading.hidden.systems) == (CHART.id, ("Base",))
    assert "Base" not in (tmp_path / "theirs.csv").read_text()
    choose(bridge, window, "Import chart…", tmp_path / "all.csv")
    dialog = window.findChild(ImportDialog)
    dialog.task.finish()
    assert "would change nothing" in dialog.problem.text()
