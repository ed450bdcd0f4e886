"""Turns a sequence of views into moments to draw, by noting when each thing changed."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from navicomputer.engine.crew.view import Phase, PlayerView
from navicomputer.engine.model.status import Alert, HazardLook
from navicomputer.gametime import HOUR, MINUTE

SHORTEST_SCENE = 0.5
"""However fast the GM's keys go, the picture changes no oftener than this, so it can't be made to flash."""
EFFECT_LENGTH = 10.0
SETTLED = 4.0
"""By this age every entrance is over."""
LONG_AGO = 1000.0
RESULT_LENGTH = 3.5
"""How long a roll's result stays up once nothing more is asked."""
CARDS_LENGTH, _LETTERS_A_SECOND, _CARDS_FADE = 30.0, 15, 1.5
"""A place's dossier and message stay up this long, and as long again as they take to read."""

Pictures = Callable[[str], bytes | None]


def no_pictures(picture: str) -> None:
    return None


@dataclass(frozen=True)
class Effect:
    family: HazardLook
    age: float
    alert: Alert | None
    """None where it was fired by hand."""
    lingers: bool
    """It stays until the GM ends the scene."""
    length: float = EFFECT_LENGTH
    """Longer where it is played out."""

    @property
    def strength(self) -> float:
        return ease(self.age / 0.5) * (1.0 if self.lingers else ease((self.length - self.age) / 1.5))


@dataclass(frozen=True)
class Moment:
    """All that one frame is drawn from. Ages are in real seconds."""

    view: PlayerView
    before: PlayerView | None
    """The last view of the scene before."""
    seconds: float
    """Since the timeline began."""
    age: float
    """Of the scene."""
    time: float
    """By the ship's clock."""
    effect: Effect | None
    transmission_age: float
    lit_age: float
    """Since a black-out ended."""
    backdrop: Effect | None = None
    """The scene, while something brief is in front of it."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    result_age: float = LONG_AGO
    prompt_age: float = LONG_AGO
    """Since a prompt came up where there was none."""
    hit_age: float = LONG_AGO
    """Since the ship was last harmed in a mishap that is played out."""
    cards_left: float = LONG_AGO
    """Until the place's dossier and message have given way to the scenery."""

    @property
    def cards_shown(self) -> float:
        return ease(self.cards_left / _CARDS_FADE)

    def follows(self, phase: Phase) -> bool:
        return self.before is not None and self.before.phase is phase

    @property
    def time_to_go(self) -> float | None:
        return self.view.time_to_go(self.time)

    @property
    def effects(self) -> tuple[Effect, ...]:
        """What is to be seen outside, from the back to the front."""
        return tuple(effect for effect in (self.backdrop, self.effect) if effect)

    @property
    def lively(self) -> bool:
        """Whether it needs every frame that it can get."""
        moving = self.view.phase in (Phase.PLOTTING, Phase.COUNTDOWN, Phase.HYPERSPACE)
        moving |= self.view.phase is Phase.AT_REST and 0 < self.cards_left < _CARDS_FADE
        youngest = min(self.age, self.transmission_age, self.lit_age, self.result_age, self.prompt_age, self.hit_age)
        return moving or youngest < SETTLED or (self.effect is not None and self.effect.age < self.effect.length)


def ease(share: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


def rounded_for_display(seconds: float, view: PlayerView, step: int) -> float:
    """Down to that step, or to the hour while the clock races, so that it is not drawn afresh for every frame."""
    return seconds - seconds % (HOUR if view.rate > MINUTE and seconds >= HOUR else step)


def _look(view: PlayerView) -> object:
    staging = view.staging
    staged = staging.cue, staging.blacked_out, staging.browsing, staging.transmission
    return (
        _scene(view),
        view.setting,
        view.look,
        view.alert,
        view.scene,
        staged,
        view.prompt,
        view.in_hazard and view.ship,
    )


def _cards(view: PlayerView) -> object:
    """What they say, and all that can take the glass from them."""
    staging = view.staging
    covered = view.alert, staging.transmission, staging.browsing, staging.blacked_out
    return _scene(view), view.setting, view.page, view.message, covered


def _time_to_read(view: PlayerView) -> float:
    letters = len(view.message or "") + len(view.page.description if view.page else "")
    return CARDS_LENGTH + letters / _LETTERS_A_SECOND


def _result(view: PlayerView) -> object:
    return view.prompt and view.prompt.result


def _is_hit(old: PlayerView, new: PlayerView) -> bool:
    systems = zip(old.ship.systems, new.ship.systems, strict=False)
    worse = any(after.condition.severity > before.condition.severity for before, after in systems)
    return old.in_hazard and new.alert is not None and (worse or new.ship.gauges != old.ship.gauges)


def _scene(view: PlayerView) -> object:
    """Each jump is one scene, whatever becomes of its course on the way."""
    departed = view.course.departed if view.course else None
    return view.phase, (view.place, view.course) if departed is None else departed


class Timeline:
    """It is set in mid-scene, so nothing that has already happened is played again."""

    def __init__(self, view: PlayerView, wall: Callable[[], float], picture: Pictures = no_pictures) -> None:
        self._wall, self._set_at, self.picture = wall, wall(), picture
        self.clock_wall = wall
        """What the ship's clock is read by."""
        self._pictures: dict[str, bytes] = {}
        self._lit_at = self._set_at - LONG_AGO
        self.view = self._view = view
        """The latest, and the one that is on show."""
        self._join_in_mid_scene(view, self._set_at)
        self._fetch_pictures()

    def _join_in_mid_scene(self, view: PlayerView, now: float) -> None:
        self._view = view
        self._before: PlayerView | None = None
        self._waiting: PlayerView | None = None
        self._cut_at = self._transmitted_at = self._cued_at = now - LONG_AGO
        self._scene_at = now - (0 if view.phase is Phase.COUNTDOWN else LONG_AGO)
        self._alerted_at = self._set_scene_at = now - SETTLED
        self._rolled_at = self._prompted_at = self._hit_at = self._cleared_at = now - LONG_AGO
        self._cards_until = now + _time_to_read(view)

    @classmethod
    def fixed_at(cls, view: PlayerView, picture: Pictures = no_pictures) -> "Timeline":
        """Stopped at the instant that the view's clock was read."""
        return cls(view, lambda: view.since, picture)

    def show(self, view: PlayerView) -> None:
        now, self.view = self._wall(), view
        self._catch_up(now)
        if view.staging.blacked_out != self._view.staging.blacked_out:
            self._join_in_mid_scene(view, now)
            self._lit_at = now
        elif _look(view) == _look(self._view) or now >= self._cut_at + SHORTEST_SCENE:
            self._cut(view, now)
        else:
            self._waiting = view
        self._fetch_pictures()

    def _fetch_pictures(self) -> None:
        named = (each for view in (self.view, self._view, self._before) if view for each in view.named_pictures)
        self._pictures = {each: image for each in named if (image := self._pictures.get(each) or self.picture(each))}

    def moment(self) -> Moment:
        now = self._wall()
        self._catch_up(now)
        view, (effect, backdrop) = self._view, self._effects(now)
        return Moment(
            view=view,
            before=self._before,
            seconds=now - self._set_at,
            age=now - self._scene_at,
            time=self.view.at(self.clock_wall()),
            effect=effect,
            backdrop=backdrop,
            pictures=self._pictures,
            transmission_age=now - self._transmitted_at,
            lit_age=now - self._lit_at,
            result_age=now - self._rolled_at,
            prompt_age=now - self._prompted_at,
            hit_age=now - self._hit_at,
            cards_left=self._cards_until - now,
        )

    def _catch_up(self, now: float) -> None:
        if self._waiting and now >= self._cut_at + SHORTEST_SCENE:
            self._cut(self._waiting, self._cut_at + SHORTEST_SCENE)

    def _cut(self, view: PlayerView, now: float) -> None:
        old = self._view
        if _look(view) != _look(old):
            self._cut_at = now
        if _scene(view) != _scene(old):
            self._before, self._scene_at = old, now
        if view.alert != old.alert:
            self._alerted_at = now - LONG_AGO * view.alert_is_old
        if view.staging.cue != old.staging.cue:
            self._cued_at = now
        if view.staging.transmission != old.staging.transmission:
            self._transmitted_at = now
        # A choice gives a scene a new line, and it doesn't strike again for that.
        if (view.scene and view.scene.but(line="")) != (old.scene and old.scene.but(line="")):
            self._set_scene_at = now - SETTLED * view.alert_is_old
        if view.phase is Phase.AT_REST and _cards(view) != _cards(old):
            self._cards_until = now + _time_to_read(view)
        self._note_rolls(old, view, now)
        self._view, self._waiting = view, None

    def _note_rolls(self, old: PlayerView, view: PlayerView, now: float) -> None:
        was_up = old.prompt is not None and (old.prompt.waiting or now - self._rolled_at < RESULT_LENGTH)
        if view.prompt and view.prompt != old.prompt and not was_up:
            self._prompted_at = now
        if _result(view) not in (None, _result(old)):
            self._rolled_at = now
        if _is_hit(old, view):
            self._hit_at = now
        if old.in_hazard and not view.in_hazard:
            self._cleared_at = now

    def _effects(self, now: float) -> tuple[Effect | None, Effect | None]:
        """What has the crew's attention, and the scene behind it if that is something else."""
        view, cue, alert = self._view, self._view.staging.cue, self._view.alert
        scene = Effect(view.scene.family, now - self._set_scene_at, alert and view.scene, True) if view.scene else None
        if cue and now - self._cued_at < EFFECT_LENGTH and (not alert or self._cued_at > self._alerted_at):
            return Effect(cue.family, now - self._cued_at, None, lingers=False), scene
        length = math.inf if view.in_hazard else max(EFFECT_LENGTH, self._cleared_at + SETTLED - self._alerted_at)
        if alert and alert != view.scene and now - self._alerted_at < length:
            return Effect(alert.family, now - self._alerted_at, alert, False, length), scene
        # A brief look is over once the crew has seen to the ship.
        return (None if scene and not alert and scene.family.is_brief else scene), None
