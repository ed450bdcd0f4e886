"""What is heard as one view gives way to the next. It follows from the players' view alone."""

from enum import StrEnum

from navicomputer.engine.crew.view import Phase, PlayerView
from navicomputer.engine.model.status import HazardLook


class Sound(StrEnum):
    SPOOL_UP = "spool-up"
    JUMP = "jump"
    HUM = "hum"
    ALARM = "alarm"
    DROP_OUT = "drop-out"
    CHIME = "chime"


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
