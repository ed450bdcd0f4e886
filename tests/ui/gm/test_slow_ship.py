"""The plotter, for a ship whose trip takes years."""

from navicomputer.storage.charts import shipped_chart
from tests.support import start, world_for
from tests.ui.gm.test_plotter import routes_in
from tests.ui.hands import press, type_in


def test_every_kind_of_route_is_worked_out(screen_for, qtbot):
    window = screen_for(start(world_for("d20", "Coruscant", shipped_chart("galaxy"), sheet={"hyperdrive": 100})))
    type_in("Tatooine", window.plotter.search)
    press("Return")
    qtbot.waitUntil(lambda: {row.get("Mishap on the way") for row in routes_in(window.plotter)} == {"100%"})
