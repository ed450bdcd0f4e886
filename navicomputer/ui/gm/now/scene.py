"""An event or a mishap that is on the cockpit: its line, the GM's note, and what the GM does most in one."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.log import Kind, LogFilter
from navicomputer.engine.model.planned import HAPPENED
from navicomputer.engine.model.status import Alert
from navicomputer.engine.session.campaign import Campaign
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.gm.now.pane import Choices, Paragraphs
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, scrolling

_ENTRIES_SEARCHED = 1000


def note_on(campaign: Campaign, scene: Alert) -> str:
    """It is logged just after the scene. The log has it as it was played, even for an event changed for this once."""
    recent = range(max(0, campaign.log_length - _ENTRIES_SEARCHED), campaign.log_length + 1)
    for number, event in campaign.events(LogFilter(having=HAPPENED, numbers=recent), _ENTRIES_SEARCHED):
        if (event.detail[HAPPENED], event.time) == (scene.name, scene.time):
            following = campaign.events(LogFilter(numbers=range(number + 1, number + 2)), 1)
            return next((each.text for _, each in following if each.kind is Kind.NOTE and not each.public), "")
    return ""


class ScenePane(QWidget):
    def __init__(self, bridge: Bridge, commands: Mapping[str, Command]) -> None:
        super().__init__()
        self._bridge, self.name, self.words = bridge, Label(role="title", wrap=True), Paragraphs()
        self.choices = Choices(bridge, commands, across=4)
        self.end = Button("End the scene", partial(bridge.attempt, bridge.pace.go_on))
        reading = scrolling(boxed(column(self.words, STRETCH)))
        self.setLayout(column(self.name, reading, self.choices, self.end, spacing=8, grow=reading))
        self.setContentsMargins(2, 8, 2, 2)

    def refresh(self) -> None:
        campaign = self._bridge.campaign
        scene = campaign.state.scenes[0]
        note = campaign.state.played.premise.about if scene.is_story else note_on(campaign, scene)
        self.name.setText(scene.name)
        self.words.say(
            [(scene.line, "quote"), (note and f"{'The premise' if scene.is_story else 'Your note'}: {note}", "secret")]
        )
        self.choices.offer(list(self.choices.buttons))
        self.end.forbid("Answer the open question first." if campaign.question else None)
