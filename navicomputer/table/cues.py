"""What the cockpit's sounds, its alarms and the room's lights go by. It follows from the players' view alone."""

from enum import StrEnum

from navicomputer.engine.crew.view import Phase, PlayerView
from navicomputer.engine.model.status import Condition, HazardLook, Part
from navicomputer.table.timeline import SETTLED, Moment, ease

STRETCH = 1.5
"""Real seconds from the jump to the tunnel."""


class Sound(StrEnum):
    SPOOL_UP = "spool-up"
    JUMP = "jump"
    HUM = "hum"
    ALARM = "alarm"
    DROP_OUT = "drop-out"
    CHIME = "chime"


class RoomCue(StrEnum):
    """Where several hold at once, the first is in front. The values are kept in the computer's settings."""

    BLACK_OUT = "black-out"
    NO_POWER = "no power"
    ALERT = "alert"
    JUMP = "jump"
    ARRIVAL = "arrival"
    COUNTDOWN = "countdown"
    MESSAGE = "message"
    HYPERSPACE = "hyperspace"
    AT_REST = "at rest"


def room_cues(moment: Moment) -> list[RoomCue]:
    """Those that hold, from the front to the back."""
    view = moment.view
    if view.staging.blacked_out:
        return [RoomCue.BLACK_OUT]
    flying, counting = view.phase is Phase.HYPERSPACE, view.phase is Phase.COUNTDOWN
    holds = {
        RoomCue.NO_POWER: power_is_out(moment),
        RoomCue.ALERT: is_alarming(moment),
        RoomCue.JUMP: flying and moment.age < STRETCH,
        RoomCue.ARRIVAL: not (flying or counting) and moment.follows(Phase.HYPERSPACE) and moment.age < SETTLED,
        RoomCue.COUNTDOWN: counting,
        RoomCue.MESSAGE: bool(view.staging.transmission),
        RoomCue.HYPERSPACE: flying,
        RoomCue.AT_REST: not (flying or counting),
    }
    return [cue for cue, holding in holds.items() if holding]


def sounds_between(before: PlayerView, after: PlayerView) -> list[Sound]:
    """Those that start as one view gives way to the next."""
    old, new = before.staging, after.staging
    if old.blacked_out or new.blacked_out:
        return []
    changed = after.phase is not before.phase
    departed, departed_before = (view.course and view.course.departed for view in (after, before))
    struck = after.alert not in (None, before.alert) and not after.alert_is_old
    told = struck and after.alert is not None and after.alert.family is HazardLook.PLAIN
    starts = {
        Sound.SPOOL_UP: changed and after.phase is Phase.COUNTDOWN,
        Sound.JUMP: departed not in (None, departed_before),
        Sound.DROP_OUT: changed and before.phase is Phase.HYPERSPACE,
        Sound.ALARM: (struck and not told) or new.cue not in (None, old.cue),
        Sound.CHIME: told or new.transmission not in ("", old.transmission) or (new.armed and not old.armed),
    }
    return [sound for sound, starting in starts.items() if starting]


def condition_of(view: PlayerView, part: Part) -> Condition:
    """That of the best system of the kind, since one that works is enough."""
    conditions = (system.condition for system in view.ship.systems if system.part is part)
    return min(conditions, key=lambda condition: condition.severity, default=Condition.OK)


def is_out(view: PlayerView, part: Part) -> bool:
    fitted = [system for system in view.ship.systems if system.part is part]
    return bool(fitted) and all(system.is_out for system in fitted)


def _waiting(view: PlayerView) -> bool:
    return view.phase in (Phase.AT_REST, Phase.COURSE_LAID) and not view.staging.armed


def mishap_in_front(moment: Moment) -> float:
    """It has the glass to itself at first, and for as long as the scene lasts and the crew does nothing about it."""
    view, effect = moment.view, moment.effect
    flying = view.phase is Phase.HYPERSPACE
    if effect is None or not (_waiting(view) or flying) or (not effect.alert and (flying or effect.lingers)):
        return 0.0
    idle = effect.lingers and (flying or not (view.staging.browsing or view.odds))
    return effect.strength if idle else min(effect.strength, ease((effect.length - effect.age) / 0.6))


def is_alarming(moment: Moment) -> bool:
    return mishap_in_front(moment) > 0.5 and moment.effect is not None and moment.effect.family is not HazardLook.PLAIN


def power_is_out(moment: Moment) -> bool:
    effect = moment.effect
    cut = effect is not None and effect.family is HazardLook.POWER_LOSS and effect.age < effect.length
    return cut or is_out(moment.view, Part.POWER)
