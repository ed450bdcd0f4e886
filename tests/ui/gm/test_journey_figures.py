"""One jump's figures are never given as a whole journey's."""

from PySide6.QtGui import QGuiApplication

from tests.support import plan, start, world_for
from tests.ui.hands import cells, click, dialog_of


def test_the_plotter_and_the_itinerary_of_a_starhop(screen_for):
    campaign = start(world_for("mm3e"))
    plan(campaign, "Rim", options={"mode": "starhop"})
    window = screen_for(campaign)
    table = window.plotter.routes.table
    assert (cells(table)[0][1], table.headings[-2]) == ("8m a hop", "Next hop\nsucceeds")
    window.plotter.buttons["Itinerary"].click()
    click(dialog_of(window), "Copy as text")
    assert QGuiApplication.clipboard().text().splitlines()[0] == "Home to Rim"
    dialog_of(window).reject()
