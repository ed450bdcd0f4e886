"""What the Story panel adds. Each form starts from the system that was last chosen, in the list or on the map."""

from collections.abc import Callable

from navicomputer.engine.model.incidents import DropOut, Message
from navicomputer.engine.model.planned import Scene, When
from navicomputer.engine.model.rivals import Order
from navicomputer.engine.model.status import HazardLook
from navicomputer.engine.procedures.procedure import Procedure
from navicomputer.engine.story import job_board, jobs, waiting
from navicomputer.ui.gm.commands.actions import action
from navicomputer.ui.gm.map.editing import forms
from navicomputer.ui.gm.map.editing.territories import territory_form
from navicomputer.ui.gm.map.event_items import when_at
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.story.deadlines import DeadlineEditor
from navicomputer.ui.gm.story.event_editor import EventEditor
from navicomputer.ui.gm.story.rivals import add_rival
from navicomputer.ui.widgets.form import ask

Adder = Callable[[MapView, str], object]
"""It is given the id of the chosen system, or an empty one."""


def _event(view: MapView, at: str, start: Scene) -> EventEditor:
    system, plan = view.atlas.chart.systems.get(at), view.bridge.planning.ship.plan
    when = when_at(view, system) if system else When(arriving=plan.destination if plan else "")
    editor = EventEditor(view.bridge, view, when, start)
    editor.open()
    editor.scene.setFocus()
    return editor


def _ambush(view: MapView, at: str) -> None:
    editor = _event(view, at, Scene(name="Ambush", look=HazardLook.INTERDICTOR, effects=(DropOut(),)))
    editor.when.kind.set_value("passing")
    (editor.scene.incident.line if at else editor.when.system).setFocus()


def _call(view: MapView, at: str) -> None:
    editor = _event(view, at, Scene.model_construct(name="A call", effects=(Message.model_construct(text=""),)))
    editor.scene.incident.effects[0].fields["text"].widget.setFocus()


def _job(view: MapView, at: str) -> None:
    bridge, take = view.bridge, jobs.take_job
    values = take.suggests(bridge.world) | ({"destination": at} if at else {})
    ask(
        view,
        take.title(bridge.world),
        take.args,
        lambda: view.atlas.chart,
        lambda it: bridge.do(take(**dict(it))),
        values,
    )


def _pursuer(view: MapView, at: str) -> None:
    form = add_rival(view.bridge, view, at).form
    form.editors["order"].write(Order.FOLLOW)
    form.edited.emit()


def _form_of(procedure: Procedure) -> Adder:
    return lambda view, _: action(view.bridge, view, procedure).run()


USUAL: dict[str, Adder] = {
    "Event": lambda view, at: _event(view, at, Scene.model_construct(name="")),
    "Ambush": _ambush,
    "Call": _call,
    "Job": _job,
    "Pursuer": _pursuer,
    "World": lambda view, _: forms.add_system(view),
    "Hidden base": lambda view, _: forms.add_system(view, hidden=True),
    "Blockade": lambda view, at: forms.blockade(view, at, secret=True),
}
OTHERS: dict[str, Adder] = {
    "Deadline…": lambda view, _: DeadlineEditor(view.bridge, view),
    "Another ship…": lambda view, at: add_rival(view.bridge, view, at),
    "Job on offer at a port…": _form_of(job_board.post_job),
    "Deadline for later…": _form_of(waiting.prepare_deadline),
    "Job for later…": _form_of(waiting.prepare_job),
    "Ship for later…": _form_of(waiting.prepare_ship),
    "Blockade for later…": _form_of(waiting.prepare_blockade),
    "Territory…": lambda view, _: territory_form(view, view, None),
    "Lane…": lambda view, _: forms.add_lane(view),
}
