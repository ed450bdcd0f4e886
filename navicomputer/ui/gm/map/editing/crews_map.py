"""The dialogs for what the players' map shows."""

from typing import Literal

from pydantic import Field

from navicomputer.engine.story import charting
from navicomputer.frozen import Frozen
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.widgets.form import ask

_SHOWS = {
    "blank": "Only where they have been, and what they chart from now on",
    "lanes": "That, and the major lanes",
    "all": "The whole chart",
}


class _Shows(Frozen):
    shows: Literal["blank", "lanes", "all"] = Field(default="blank", title="It shows")


def choose_what_it_shows(view: MapView) -> None:
    def save(entered: _Shows) -> None:
        if entered.shows == "all":
            return bridge.do(charting.fill_crew_chart())
        visited = sorted(bridge.world.state.visits)
        return bridge.do(charting.blank_crew_chart(major_lanes=entered.shows == "lanes", visited=visited))

    bridge = view.bridge
    values = {"shows": "blank" if bridge.world.state.crew_chart is None else "all"}
    dialog = ask(view, "The crew's map", _Shows, lambda: bridge.world.chart, save, values, {"shows": _SHOWS})
    dialog.setMinimumWidth(520)


def buy_chart(view: MapView, around: str = "") -> None:
    def buy(entered: charting.Purchase) -> None:
        view.bridge.do(charting.buy_chart(**dict(entered)))

    subjects = {"neighbourhood": "System and the space around it", "system": "System"}
    subjects |= {"lane": "Lane", "sector": "Sector", "region": "Region"} if view.atlas.gridded else {}
    chart = view.bridge.world.chart
    ask(view, "Buy a chart", charting.Purchase, lambda: chart, buy, {"name": around}, {"of": subjects})
