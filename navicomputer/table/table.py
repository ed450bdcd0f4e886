"""The one way out to a player's screen, and the one way in."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from navicomputer.engine.actions.edit_chart import REVEALED
from navicomputer.engine.crew.build_view import alert_on_show, player_view
from navicomputer.engine.crew.prompts import open_prompt
from navicomputer.engine.crew.view import BLACKED_OUT, Cue, PlayerView, Staging
from navicomputer.engine.model.incidents import CALL
from navicomputer.engine.model.log import PRIVATE, Event, Kind, LogFilter
from navicomputer.engine.model.prompt import Prompt, RollResult
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.status import Alert, HazardLook
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.procedures.results import latest_result
from navicomputer.engine.session.campaign import Campaign
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal
from navicomputer.table.pace import COUNTDOWN, Pace
from navicomputer.table.seats import WHOLE_TABLE, Intent, Pick, Propose, Punch, Reply, Seat

CREW_LOG_LINES = 8
NOT_ASKED = "That is no longer being asked of you."


class _Mark(NamedTuple):
    """How things stood after a change, to tell what the next has brought."""

    state: GameState
    step: int
    logged: int
    counting: bool
    alert: Alert | None
    result: RollResult | None


class Table:
    def __init__(self, campaign: Campaign, wall: Callable[[], float] = time.monotonic) -> None:
        self.campaign, self.pace = campaign, Pace(campaign, wall)
        self.on_change: Callable[[], None] = lambda: None
        self.tell_gm: Callable[[str], None] = lambda words: None
        self.pace.on_change = self._follow
        self.proposal: System | None = None
        self._staging = Staging()
        self._blacked_out = False
        self._frozen: dict[Seat, PlayerView] | None = None
        self._spending: tuple[str, ...] = ()
        self._last = self._mark()
        self._call_entry = self._reveal_entry = 0
        """The numbers of the log entries that last put a call on the glass, and that last opened the map."""
        self._old_alert: Alert | None = self._last.alert
        self._old_result: RollResult | None = None
        """An undo has brought these back, or the campaign was opened with them, so they are no news."""

    def view(self, seat: Seat = WHOLE_TABLE) -> PlayerView:
        if self._blacked_out:
            return BLACKED_OUT
        return self._live_view(seat) if self._frozen is None else self._frozen.get(seat, self._frozen[WHOLE_TABLE])

    def picture(self, picture: str) -> bytes | None:
        """Returns None for any picture that the view doesn't name."""
        return self.campaign.archive.picture(picture) if picture in self.view().named_pictures else None

    def submit(self, seat: Seat, intent: Intent) -> None:
        """A covered screen does nothing. Only a reply is ever refused."""
        if self.covered:
            return
        match intent:
            case Punch():
                if self.pace.punch():
                    self.tell_gm("The crew jumped before you had decided on your last change, so it is taken back.")
            case Pick(position) if self._system_at(position):
                self.stage(picked=position)
            case Propose(position) if system := self._system_at(position):
                self.proposal = system
                self.stage(proposal=system.name)
                self.tell_gm(f"The crew proposes {system.name}.")
            case Reply(request, answer):
                prompt = self.prompt
                if (
                    not prompt
                    or not request
                    or prompt.request != request
                    or seat.member not in (None, *prompt.audience)
                ):
                    raise Refusal(NOT_ASKED)
                self.pace.do(lambda campaign: campaign.answer_open_request(answer))

    @property
    def world(self) -> World:
        """The campaign as the table has it. A mishap that is played out is seen before any of it counts."""
        question = self.campaign.question
        return (question.draft.world if question and question.playing else self.pace.world).for_crew

    @property
    def prompt(self) -> Prompt | None:
        campaign = self.campaign
        if not campaign.state.pending:
            return None
        work_out = partial(open_prompt, campaign.world, campaign.question, campaign.script, self._spending)
        return campaign.world.once((campaign.state.pending.model_dump_json(), self._spending), work_out)

    @property
    def staging(self) -> Staging:
        return self._staging.but(armed=self.pace.armed, blacked_out=self._blacked_out)

    @property
    def frozen(self) -> bool:
        return self._frozen is not None

    @property
    def frozen_view(self) -> PlayerView | None:
        return self._frozen[WHOLE_TABLE] if self._frozen else None

    @property
    def covered(self) -> bool:
        return self.frozen or self._blacked_out

    def stage(self, **changes: Any) -> None:
        """Changes what the GM has put on the cockpit."""
        self._staging = self._staging.but(**changes)
        self.on_change()

    def fire(self, family: HazardLook) -> None:
        last = self._staging.cue
        self.stage(cue=Cue(family=family, number=last.number + 1 if last else 1))

    def show_spending(self, bought: tuple[str, ...]) -> None:
        """Given the keys of the offers that have been picked so far. The crew is shown only their own."""
        self._spending = bought
        self.on_change()

    def black_out(self, dark: bool = True) -> None:
        self._blacked_out = dark
        self.on_change()

    def freeze(self, frozen: bool = True, showing: PlayerView | None = None) -> None:
        """Holds the clock, and what each seat sees. `showing` is a frozen view that outlasted its own campaign."""
        if frozen:
            self.pace.hold()
        if not frozen:
            self._frozen = None
        elif showing:
            self._frozen = {WHOLE_TABLE: showing}
        else:
            seats = (WHOLE_TABLE, *(Seat(member.id) for member in self.campaign.state.crews_ship.crew))
            self._frozen = {seat: self._live_view(seat) for seat in seats}
        self.on_change()

    def _system_at(self, position: int) -> System | None:
        return KnownWorld.of(self.world).system_at(position) if self._staging.browsing else None

    def _live_view(self, seat: Seat) -> PlayerView:
        told, question = self._lately_told(seat), self.campaign.question
        countdown = None if self.pace.countdown_left is None else COUNTDOWN
        staging = self._staging.but(armed=self.pace.armed)
        view = player_view(self.world, self.pace.clock, countdown, _lines(told), staging)
        prompt = self.prompt or latest_result(told)
        if prompt and not prompt.waiting and prompt.result == self._old_result:
            prompt = None
        return view.but(
            prompt=prompt,
            in_hazard=question is not None and question.playing,
            alert_is_old=view.alert is not None and view.alert == self._old_alert,
        )

    def _lately_told(self, seat: Seat = WHOLE_TABLE) -> list[Event]:
        campaign, question = self.campaign, self.campaign.question
        entries = campaign.events(LogFilter(secret=False), most=CREW_LOG_LINES)
        if seat.member is not None:
            private = ((number, event.as_told_to(seat.member)) for number, event in campaign.events(_PRIVATE))
            entries += [(number, event) for number, event in private if event]
        told = [event for _, event in sorted(entries, key=lambda entry: entry[0])]
        told += (event for event in question.draft.events if event.public) if question and question.playing else ()
        return told[-CREW_LOG_LINES:]

    def _follow(self) -> None:
        """After any change of the pace's."""
        was, now = self._last, self._mark()
        self._last, ship, had_been = now, now.state.crews_ship, was.state.crews_ship
        if now.counting > was.counting or (ship.voyage and not had_been.voyage and now.logged > was.logged):
            # All that the GM put up was about the time before this jump.
            self._staging, self.proposal = Staging(cue=self._staging.cue), None
        if now.state.pending != was.state.pending:
            self._spending = ()
        is_undo = now.step < was.step
        if (now.alert, now.result) != (was.alert, was.result):
            self._old_alert = now.alert if is_undo or now.alert == self._old_alert else None
            self._old_result = (
                now.result if now.result == self._old_result or (is_undo and now.result != was.result) else None
            )
        if now.logged > was.logged:
            self._put_call_on_glass(new := range(was.logged + 1, now.logged + 1))
            self._point_out_on_map(new)
        if self._call_entry > now.logged:
            self._staging, self._call_entry = self._staging.but(transmission=""), 0
        if self._reveal_entry > now.logged:
            self._staging, self._reveal_entry = self._staging.but(browsing=False, picked=None, pointed_out=None), 0
        self.on_change()

    def _mark(self) -> _Mark:
        campaign, shown = self.campaign, latest_result(self._lately_told())
        counting, alert = self.pace.countdown_left is not None, alert_on_show(self.world)
        return _Mark(
            campaign.state, campaign.step, campaign.log_length, counting, alert, shown.result if shown else None
        )

    def _put_call_on_glass(self, entries: range) -> None:
        for number, event in self.campaign.events(LogFilter(having=CALL, numbers=entries, secret=False), most=1):
            call = event.detail[CALL]
            assert isinstance(call, dict)
            caller, self._call_entry = str(call["caller"]), number
            face = self.campaign.state.faces.get(caller)
            self._staging = self._staging.but(transmission=call["text"], caller=caller, face=face)

    def _point_out_on_map(self, entries: range) -> None:
        known = KnownWorld.of(self.world)
        for number, event in self.campaign.events(LogFilter(having=REVEALED, numbers=entries, secret=False), most=1):
            for position, system in enumerate(known.systems):
                # A crew that has come out at the system should see it through the glass.
                if system.id == event.detail[REVEALED] and system.id != self.world.ship.place.id:
                    self._reveal_entry, point = number, known.on_the_map(system)
                    self._staging = self._staging.but(browsing=True, picked=position, pointed_out=point)


_PRIVATE = LogFilter(having=PRIVATE)


def _lines(events: Sequence[Event]) -> tuple[str, ...]:
    """A mishap goes by its name alone: its description is for the glass, and for the logbook."""
    lines = []
    for event in events:
        name = str(event.detail.get("mishap"))
        if event.public:
            lines.append(name if event.kind is Kind.MISHAP and event.public.startswith(f"{name}. ") else event.public)
    return tuple(lines)
