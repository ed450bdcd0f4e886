"""Every scene of the cockpit, taken from the demo campaign."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QImage, QPainter

from navicomputer.engine.crew.view import Contact, Phase, PlayerView
from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import D20
from navicomputer.engine.model.dossiers import shipped_page, star_look
from navicomputer.engine.model.prompt import CalledRoll, Progress, Prompt, RollResult
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.model.status import Alert, Condition, HazardLook, Part
from navicomputer.engine.procedures.replay import Script
from navicomputer.rulesets import DEFAULT, ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.samples import demo_world
from navicomputer.table.pace import COUNTDOWN
from navicomputer.table.table import Table
from navicomputer.table.timeline import Moment, Timeline
from navicomputer.ui.cockpit.drawing.themes import Style
from navicomputer.ui.cockpit.instruments.browser import Browser, map_on_show
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.world_looks import Setting

USUAL = Style()


@dataclass(frozen=True)
class Scene:
    before: PlayerView
    view: PlayerView
    age: float
    """When it is at its most typical."""

    def moment(self, age: float | None = None) -> Moment:
        wall = 0.0
        timeline = Timeline(self.before, lambda: wall)
        timeline.show(self.view)
        wall = self.age if age is None else age
        return timeline.moment()


def paint(picture: Picture, image: QImage, moment: Moment, style: Style = USUAL) -> QImage:
    known = map_on_show(moment.view)
    browser = Browser.opened(known, moment.view.position) if known else None
    with QPainter(image) as painter:
        picture.paint(painter, image.deviceIndependentSize().toSize(), moment, style, browser)
    return image


def journey(rules: str = DEFAULT) -> Iterator[PlayerView]:
    """At rest, with the map, the course laid, armed, counting down, in hyperspace, and arrived."""
    quiet = Script({"daily": [1] * 99}, unattended=True)
    with closing(create_campaign(None, demo_world(ruleset_named(rules), seed=3), quiet)) as campaign:
        table = Table(campaign, lambda: 0.0)
        yield table.view()
        table.stage(browsing=True)
        yield table.view()
        table.stage(browsing=False)
        for step in (partial(table.pace.do, PLOT), table.pace.arm, table.pace.punch):
            step()
            yield table.view()
        table.pace.jump_now()
        table.pace.go_on()
        yield table.view()
        assert campaign.state.ship.voyage
        arrives = campaign.state.ship.voyage.arrives
        table.pace.do(lambda flying: flying.pass_time(arrives))
        yield table.view()


def damaged(view: PlayerView, part: Part, condition: Condition) -> PlayerView:
    systems = (system.but(condition=condition) if system.part is part else system for system in view.ship.systems)
    return view.but(ship=view.ship.but(systems=tuple(systems)))


def scenes(rules: str = DEFAULT) -> dict[str, Scene]:
    rest, browsing, laid, armed, counting, flying, arrived = journey(rules)
    hailed = rest.but(staging=rest.staging.but(transmission="Unidentified freighter, cut your engines and hold."))
    found = {
        "at rest": Scene(rest, rest, 5),
        "the map": Scene(rest, browsing, 1),
        "a transmission": Scene(rest, hailed, 1),
        "plotting": Scene(rest, rest.but(phase=Phase.PLOTTING), 1),
        "a roll's result": Scene(rest, laid, 1),
        "coordinates resolving": Scene(rest, laid.but(prompt=None), 1),
        "course laid": Scene(rest, laid, 4),
        "armed": Scene(laid, armed, 1),
        "countdown": Scene(armed, counting, COUNTDOWN / 2),
        "stars stretching": Scene(counting, flying, 1.2),
        "tunnel": Scene(counting, flying, 9),
        "snap back": Scene(flying, arrived, 0.25),
        "arrived": Scene(flying, arrived, 4),
        "damaged sensors": Scene(rest, damaged(rest, Part.SENSORS, Condition.DAMAGED), 1),
        "dead sensors": Scene(rest, damaged(rest, Part.SENSORS, Condition.DESTROYED), 1),
    }
    stranded = laid.but(look=None, place="Deep space")
    for family in HazardLook:
        alert = Alert(name=family.value, line="Every alarm on the board goes off at once.", family=family)
        found[f"{family}"] = Scene(flying, stranded.but(alert=alert, scene=alert, hurt=True), 3)
        found[f"{family}, dropping out"] = Scene(flying, stranded.but(alert=alert, scene=alert, hurt=True), 0.4)
        found[f"{family}, in flight"] = Scene(flying, flying.but(alert=alert, scene=alert), 3)
        blind = damaged(flying, Part.SENSORS, Condition.DESTROYED)
        found[f"{family}, in flight with dead sensors"] = Scene(flying, blind.but(alert=alert, scene=alert), 3)
    found |= _place_scenes(rest, flying)
    found |= _roll_scenes(rest, found[HazardLook.ASTEROIDS].view)
    return found


def visiting(view: PlayerView, name: str, setting: Setting = Setting.SPACE) -> PlayerView:
    """With the look of that well-known world or star."""
    page = shipped_page(name)
    look = page.look.but(traffic=page.port.rank if page.port else 0) if page.look else star_look(name)
    return view.but(place=name, look=look, setting=setting)


def _place_scenes(rest: PlayerView, flying: PlayerView) -> dict[str, Scene]:
    busy, void = visiting(rest, "Coruscant"), flying.but(void=True)
    met = busy.but(contacts=[Contact(name=name, position=None, near="Here") for name in ("Vigilant", "Mule")])
    return {
        "a busy port": Scene(flying, met, 4),
        "a busy port, rushing up": Scene(flying, met, 0.3),
        "leaving a busy port": Scene(met.but(phase=Phase.COUNTDOWN), flying, 0.5),
        "on the ground": Scene(busy, busy.but(setting=Setting.GROUND), 4),
        "in a hangar": Scene(busy, busy.but(setting=Setting.HANGAR), 4),
        "deep space": Scene(flying, rest.but(look=None, place="Deep space"), 4),
        "into the void": Scene(rest.but(phase=Phase.COUNTDOWN, void=True), void, 0.3),
        "the void": Scene(rest.but(phase=Phase.COUNTDOWN, void=True), void, 1.5),
        "out of the void": Scene(void, visiting(rest.but(void=True), "Sirius"), 0.3),
    }


def _roll_scenes(rest: PlayerView, among_rocks: PlayerView) -> dict[str, Scene]:
    with closing(create_campaign(None, demo_world(ruleset_named("narrative"), seed=3))) as campaign:
        table = Table(campaign, lambda: 0.0)
        table.pace.do(PLOT)
        pool = table.view()
        table.pace.do(lambda asking: asking.answer(Answer(value="SSSAAAART")))
        share = table.view()
    called = CalledRoll(who="Pilot", label="Pilot check, minute 3", dice=D20.shown, written="d20 +9")
    before = RollResult(who="Pilot", label="Pilot check, minute 2", number=1, total=12)
    prompt = Prompt(called=called, result=before, waiting=True)
    dodging = among_rocks.but(in_hazard=True, prompt=prompt)
    counted = prompt.but(progress=Progress(label="Equations", done=4, of=10))
    return {
        "a pool called for": Scene(rest, pool, 1),
        "symbols to spend": Scene(pool, share, 1),
        "a task of several rolls": Scene(rest, rest.but(phase=Phase.PLOTTING, prompt=counted), 1),
        "a hit among asteroids": Scene(dodging, damaged(dodging, Part.ENGINES, Condition.DAMAGED), 0.3),
    }
