"""What the crew's log puts on the cockpit: a call with its caller's face, and a revealed system on their map."""

from PySide6.QtCore import QObject

from navicomputer.engine.actions.edit_chart import REVEALED
from navicomputer.engine.model.incidents import CALL
from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.players.known_chart import crews_chart, known_systems, on_the_map
from navicomputer.ui.gm.bridge import Bridge


class CallRelay(QObject):
    def __init__(self, bridge: Bridge, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge, self._heard = bridge, bridge.campaign.log_length
        self._shown: tuple[int, str] | None = None
        """The log's entry, and its words."""
        self._pointed: int | None = None
        """The entry that last opened the map."""
        bridge.changed.connect(self._follow)

    def _follow(self) -> None:
        campaign, helm = self._bridge.campaign, self._bridge.helm
        new, self._heard = range(self._heard + 1, campaign.log_length + 1), campaign.log_length
        if new:
            self._point_out(new)
            for number, event in campaign.events(LogFilter(having=CALL, numbers=new, secret=False), most=1):
                call = event.detail[CALL]
                assert isinstance(call, dict)
                text, caller = str(call["text"]), str(call["caller"])
                self._shown = number, text
                helm.stage(transmission=text, caller=caller, face=campaign.state.faces.get(caller))
        elif self._shown and self._shown[0] > self._heard:
            (_, undone), self._shown = self._shown, None
            if helm.staging.transmission == undone:
                helm.stage(transmission="")
        if self._pointed and self._pointed > self._heard:
            self._pointed = None
            helm.stage(browsing=False, picked=None, pointed_out=None)

    def _point_out(self, new: range) -> None:
        world, told = self._bridge.world.for_crew, LogFilter(having=REVEALED, numbers=new, secret=False)
        for number, event in self._bridge.campaign.events(told, most=1):
            for index, system in enumerate(known_systems(crews_chart(world))):
                # A crew that has come out at the system should see it through the glass.
                if system.id == event.detail[REVEALED] and system.id != world.ship.place.id:
                    self._pointed = number
                    self._bridge.helm.stage(browsing=True, picked=index, pointed_out=on_the_map(world.chart, system))
