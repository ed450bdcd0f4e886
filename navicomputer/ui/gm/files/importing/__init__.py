"""Importing and exporting charts."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.crew.public_pages import chart_to_export
from navicomputer.engine.model.dossiers import with_own_pages
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.territories import Territory
from navicomputer.slices import Sliced
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.widgets.dialog import pick_files, pick_new_file
from navicomputer.ui.widgets.task import FileTask


def commands(bridge: Bridge, window: QWidget) -> list[Command]:
    def choose() -> None:
        from navicomputer.storage.charts.files import SUFFIXES

        kinds = f"Charts ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        pick_files(window, "Import chart", kinds, lambda paths: import_files(bridge, window, paths))

    def merge_shipped() -> None:
        from navicomputer.storage.charts import shipped_files

        import_files(bridge, window, shipped_files(bridge.world.ruleset.chart))

    def export_whole() -> None:
        state = bridge.world.state
        _export(
            bridge,
            window,
            "Chart",
            with_own_pages(bridge.world.state, whole_chart(bridge.world)),
            state.edits.hidden,
            state.territories,
        )

    def export_players() -> None:
        _export(
            bridge,
            window,
            "Players' chart",
            chart_to_export(bridge.world),
            ChartSelection(),
            KnownWorld.of(bridge.world).territories,
        )

    return [
        Command(Menu.CHART_FILES, "Import chart…", choose),
        Command(Menu.CHART_FILES, "Update from the shipped chart…", merge_shipped),
        Command(Menu.CHART_FILES, "Export chart…", export_whole),
        Command(Menu.CHART_FILES, "Export the players' chart…", export_players),
    ]


def import_files(bridge: Bridge, window: QWidget, paths: Sequence[Path]) -> None:
    """Reads them as one chart and shows the preview. Nothing changes until the GM accepts it."""
    from navicomputer.ui.gm.files.importing.dialog import ImportDialog

    ImportDialog(bridge, window, paths).open()


def _export(
    bridge: Bridge, window: QWidget, name: str, chart: Chart, hidden: ChartSelection, territories: Sequence[Territory]
) -> None:
    from navicomputer.storage.chart_export import exporting_chart

    classified = any(it.classified for it in chart.systems.values()) or any(it.secret for it in territories)

    def write(path: Path) -> Sliced[None]:
        yield from exporting_chart(chart, path, hidden, territories)
        secrets = " It includes what the players don't know." if hidden.names or classified else ""
        bridge.told.emit(f"Exported {len(chart.systems):,} systems to {path}.{secrets}")

    pick_new_file(
        window,
        f"Export {name.lower()}",
        "CSV (*.csv)",
        Path.home() / f"{name}.csv",
        lambda path: FileTask(window, write(path), bridge.attempt),
    )
