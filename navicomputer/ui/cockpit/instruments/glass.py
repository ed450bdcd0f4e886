"""What is projected on the glass at a moment, and the share of it that each panel gets."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from navicomputer.engine.crew.view import Phase, PlayerView
from navicomputer.engine.model.status import Part
from navicomputer.gametime import DAY, duration
from navicomputer.table.cues import is_out, mishap_in_front
from navicomputer.table.timeline import LONG_AGO, RESULT_LENGTH, Moment, ease, rounded_for_display
from navicomputer.ui.cockpit.drawing.canvas import RIGHT, Canvas
from navicomputer.ui.cockpit.drawing.placing import Room, badges
from navicomputer.ui.cockpit.instruments import flight, notices, plotting
from navicomputer.ui.cockpit.instruments.browser import Browser, paint_browser
from navicomputer.ui.cockpit.instruments.prompt import CHOICES_HEIGHT, paint_choices, paint_prompt

DEADLINE_WIDTH, _FIGURES = 560, 190
_TURN = 6
"""Seconds for which each is shown, where there are several."""
_LEAST_BOARD = 600
DISSOLVE = 0.35
_SCENES = {
    Phase.AT_REST: notices.paint_place,
    Phase.PLOTTING: plotting.paint_plotting,
    Phase.COURSE_LAID: plotting.paint_course,
    Phase.COUNTDOWN: flight.paint_countdown,
    Phase.HYPERSPACE: flight.paint_transit,
}


def paint_countdown_to_deadline(canvas: Canvas, moment: Moment, area: QRectF) -> None:
    view, ink = moment.view, canvas.ink
    shown = view.deadlines[int(moment.seconds / _TURN) % len(view.deadlines)]
    inner = area.adjusted(28, 4, -28, 0)
    left = shown.due - moment.time
    figures = "TIME UP" if left < 0 else duration(rounded_for_display(left, view, 1))
    if view.phase is Phase.HYPERSPACE and moment.time_to_go is None:
        figures = "--:--"
    colour = ink.bad if left < DAY else ink.warn

    def draw(baking: Canvas) -> None:
        baking.plate(area, colour, 0.97)
        baking.words(inner.adjusted(0, 0, -_FIGURES, 0), shown.name, 28, ink.text)
        baking.words(inner.adjusted(inner.width() - _FIGURES + 10, 0, 0, 0), figures, 38, colour, RIGHT, bold=True)

    canvas.layer("deadline", (shown.name, figures, colour), area, draw)


def paint_glass(canvas: Canvas, moment: Moment, browser: Browser | None) -> None:
    """Badges take the top, and an alert and its choices the bottom.

    What is left goes to a message, a roll, the map or the scene.
    """
    view, effect, mishap, roll = moment.view, moment.effect, mishap_in_front(moment), _roll_in_front(moment)
    message = ease(moment.transmission_age / DISSOLVE) if view.staging.transmission else 0.0
    alert = effect.alert if effect and mishap else None
    if view.staging.invitation:
        notices.paint_invitation(canvas, view.staging.invitation)
        return
    if browser and not is_map_covered(moment):
        # It keeps the whole glass, so that a click lands where the window expects it.
        paint_browser(canvas, browser, view)
        return
    room = Room(canvas.layout.display)
    _paint_badges(canvas, moment, room)
    decision = view.prompt.decision if view.prompt else None
    if decision and decision.options:
        paint_choices(canvas, room.bottom(CHOICES_HEIGHT), decision)
        roll = 0.0
    scene = QRectF(room.free)
    if effect and alert:
        with canvas.fading(mishap):
            notices.paint_alert(canvas.within(room.bottom(notices.alert_height(alert, room.free))), alert, effect.age)
    if view.staging.transmission and not alert and (beside := _scene_beside_message(view, room)):
        scene, message = beside, 0.0
    if not browser and max(mishap, message, roll) < 1:
        with canvas.fading(1 - max(mishap, message, roll)):
            _paint_scene(canvas.within(scene), moment)
    if view.prompt and roll:
        with canvas.fading(roll):
            paint_prompt(canvas.within(room.free), view.prompt, aside=mishap > 0)
    notices.paint_transmission(canvas.within(room.free), moment)


def is_map_covered(moment: Moment) -> bool:
    alerted = moment.effect is not None and moment.effect.alert is not None and mishap_in_front(moment) > 0
    staging = moment.view.staging
    return alerted or bool(staging.transmission or staging.invitation) or _roll_in_front(moment) > 0


def _paint_badges(canvas: Canvas, moment: Moment, room: Room) -> None:
    blind, due = is_out(moment.view, Part.SENSORS), bool(moment.view.deadlines)
    places = badges(room, [notices.SENSOR_WARNING_WIDTH] * blind + [DEADLINE_WIDTH] * due)
    if blind:
        notices.paint_sensor_warning(canvas, places[0])
    if due:
        paint_countdown_to_deadline(canvas, moment, places[-1])


def _scene_beside_message(view: PlayerView, room: Room) -> QRectF | None:
    """The crew still needs the lever of an armed jump, and the progress of one under way."""
    if view.phase is Phase.HYPERSPACE and not view.void:
        return room.bottom(flight.TRANSIT_HEIGHT)
    if view.phase is Phase.COURSE_LAID and view.staging.armed:
        return room.bottom(_LEAST_BOARD) if room.is_tall else room.right(room.free.width() * 0.45)
    return None


def _roll_in_front(moment: Moment) -> float:
    """It gives way to a message, and a result that is only news gives way to the jump as well."""
    view, prompt = moment.view, moment.view.prompt
    if prompt is None or not (prompt.called or prompt.result) or view.staging.transmission:
        return 0.0
    shown = ease(moment.prompt_age / DISSOLVE)
    if prompt.waiting:
        return shown
    jumping = view.staging.armed or view.phase is Phase.COUNTDOWN or moment.follows(Phase.COUNTDOWN)
    overtaken = view.staging.armed or (jumping and moment.age <= moment.result_age)
    return 0.0 if overtaken else min(shown, ease((RESULT_LENGTH - moment.result_age) / DISSOLVE))


def _paint_scene(canvas: Canvas, moment: Moment) -> None:
    before, phase = moment.before, moment.view.phase
    # The figures go on spinning from one of these scenes into the next.
    joined = moment.follows(Phase.PLOTTING) and phase is Phase.COURSE_LAID
    shown = 1.0 if joined or not before else ease(moment.age / DISSOLVE)
    if before and shown < 1:
        # The time that is left for cards is the new place's, and mustn't bring back those of the old.
        cards_left = 0 if phase is Phase.AT_REST else moment.cards_left
        with canvas.fading(1 - shown):
            _SCENES[before.phase](
                canvas, replace(moment, view=before, before=None, age=LONG_AGO, cards_left=cards_left)
            )
    with canvas.fading(shown):
        _SCENES[phase](canvas, moment)
