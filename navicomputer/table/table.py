"""The one way out to a player's screen, and the one way in."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from navicomputer.engine.actions.edit_chart import REVEALED
from navicomputer.engine.crew import stations
from navicomputer.engine.crew.build_view import alert_on_show, player_view
from navicomputer.engine.crew.known_map import crews_map
from navicomputer.engine.crew.prompts import entered_answer, open_prompt, with_crews_picks
from navicomputer.engine.crew.view import BLACKED_OUT, Cue, Pad, PlayerView, Staging
from navicomputer.engine.model.incidents import CALL
from navicomputer.engine.model.log import Event, Kind, LogFilter
from navicomputer.engine.model.prompt import Prompt, RollResult
from navicomputer.engine.model.ship import Station
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.status import Alert, HazardLook
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.procedures.results import latest_result
from navicomputer.engine.session.campaign import Campaign
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal
from navicomputer.table.mail import Mail, PrivateLog
from navicomputer.table.pace import COUNTDOWN, Pace
from navicomputer.table.proposals import Proposal, repair_proposed, trip_proposed
from navicomputer.table.seats import (
    WHOLE_TABLE,
    Buy,
    Intent,
    Pick,
    Propose,
    ProposeRepair,
    Punch,
    PutThrough,
    Reply,
    Reveal,
    Seat,
    Vote,
    Write,
)

CREW_LOG_LINES, PAD_LOG_LINES = 8, 100
NOT_ASKED = "That is no longer being asked of you."
PAUSED = "The GM has paused the screens. Try again in a moment."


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
        self.seated: frozenset[str] = frozenset()
        """Those of the crew who have a screen of their own."""
        self.proposals: list[Proposal] = []
        self.mail, self.private = Mail(), PrivateLog(campaign)
        self.call_held_for: tuple[str, ...] = ()
        """Those at the comms, until the transmission is put through to the cockpit."""
        self._picked: dict[Seat, str] = {}
        self._votes: dict[str, int] = {}
        self._staging = Staging()
        self._blacked_out = False
        self._frozen: dict[Seat, PlayerView] | None = None
        self.spending: tuple[str, ...] = ()
        """The keys of the offers that the GM and the crew have picked so far."""
        self._last = self._mark()
        self._call_entry = self._reveal_entry = 0
        """The numbers of the log entries that last put a call on the glass, and that last opened the map."""
        self._old_alert: Alert | None = self._last.alert
        self._old_result: RollResult | None = None
        """An undo has brought these back, or the campaign was opened with them, so they are no news."""

    def view(self, seat: Seat = WHOLE_TABLE) -> PlayerView:
        return self.views([seat])[seat]

    def views(self, seats: Collection[Seat]) -> dict[Seat, PlayerView]:
        """What they share is worked out once."""
        if self._blacked_out:
            return dict.fromkeys(seats, BLACKED_OUT)
        if self._frozen:
            return {seat: self._frozen.get(seat, self._frozen[WHOLE_TABLE]) for seat in seats}
        return self._live_views(seats)

    def picture(self, picture: str, seat: Seat = WHOLE_TABLE) -> bytes | None:
        """Returns None for any picture that the view doesn't name."""
        return self.campaign.archive.picture(picture) if picture in self.view(seat).named_pictures else None

    def submit(self, seat: Seat, intent: Intent) -> None:
        """A covered screen does nothing. A refusal is for the player, and goes by nothing that is secret."""
        if self.covered:
            if seat.name:
                raise Refusal(PAUSED)
            return
        match intent:
            case Punch():
                self._check_station(seat, Station.PILOT)
                if self.pace.punch():
                    self.tell_gm("The crew jumped before you had decided on your last change, so it is taken back.")
            case Pick(position) if system := self._system_at(seat, position):
                self._picked[seat] = system.id
                self.stage(picked=self._staging.picked if seat.name else position)
            case Propose(position, name) if system := self._system_at(seat, position):
                self._check_station(seat, Station.ASTROGATOR)
                if name not in ("", system.name):
                    raise Refusal("The map has changed. Pick the system again.")
                self._propose(trip_proposed(self.world, seat.name, system, intent), proposal=system.name)
            case ProposeRepair(label):
                self._check_station(seat, Station.ENGINEER)
                self._propose(repair_proposed(self.world, seat.name, label))
            case Reply() | Vote() | Buy():
                self._answer(seat, intent)
            case PutThrough() if seat.name in self.call_held_for:
                self.put_through()
            case Reveal(position) if seat.name:
                self._reveal(seat.name, position)
            case Write(text) if seat.name:
                self.keep_mail(self.mail.with_note(seat.name, text))
                self.tell_gm(f"{seat.name} has written to you.")

    def _check_station(self, seat: Seat, station: Station) -> None:
        if seat.name and station not in stations.stations_worked(self.world, seat.name, self.seated):
            raise Refusal(f"That is for the {station}.")

    def _propose(self, new: Proposal, **staged: str) -> None:
        self.proposals = [*(each for each in self.proposals if not new.replaces(each)), new]
        self.stage(**staged)
        self.tell_gm(f"{new.player or 'The crew'} proposes {new.words}.")

    def _answer(self, seat: Seat, intent: Reply | Vote | Buy) -> None:
        prompt, question = self.prompt, self.campaign.question
        is_open = prompt and prompt.request and prompt.request == intent.request
        if not (prompt and question and is_open and seat.name in (None, *prompt.audience)):
            raise Refusal(NOT_ASKED)
        match intent:
            case Reply(_, entered) if called := prompt.called:
                answer = None if entered is None else entered_answer(self.world, question, called, entered)
                try:
                    self.pace.do(lambda campaign: campaign.answer_open_request(answer))
                except Refusal as refusal:
                    self.tell_gm(f"{called.who}'s roll was refused. {refusal}")
                    raise Refusal("That roll can't be taken. Ask the GM.") from refusal
            case Vote(_, choice) if seat.name and prompt.decision and 0 <= choice < len(prompt.decision.options):
                self._votes[seat.name] = choice
                self.on_change()
            case Buy(_, picked) if prompt.purchases:
                self.show_spending(with_crews_picks(question, self.spending, picked))
            case _:
                raise Refusal(NOT_ASKED)

    def _reveal(self, player: str, position: int) -> None:
        own = [each for each in self.private.words() if each.player == player]
        if 0 <= position < len(own) and own[position].receipt not in self.mail.read:
            self.keep_mail(self.mail.but(read={*self.mail.read, own[position].receipt}))
            self.tell_gm(f"{player} has read your message.")

    def keep_mail(self, mail: Mail) -> None:
        self.mail = mail
        self.on_change()

    def seat(self, names: frozenset[str]) -> None:
        if names != self.seated:
            self.seated, self.call_held_for = names, tuple(filter(names.__contains__, self.call_held_for))
            self.on_change()

    def drop_proposal(self, proposal: Proposal) -> None:
        self.proposals = [each for each in self.proposals if each is not proposal]
        self.stage(**({"proposal": ""} if isinstance(proposal.wish, Trip) else {}))

    def call(self, text: str, caller: str = "", face: str | None = None) -> None:
        """Puts on the cockpit the transmission that has just been logged."""
        self._put_call_on_glass(self.campaign.log_length, text, caller, face)
        self.on_change()

    def put_through(self) -> None:
        self.call_held_for = ()
        self.on_change()

    def clear_call(self) -> None:
        self.call_held_for = ()
        self.stage(transmission="")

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
        work_out = partial(open_prompt, campaign.world, campaign.question, campaign.script, self.spending)
        prompt = campaign.world.once((campaign.state.pending.model_dump_json(), self.spending), work_out)
        if not (prompt and prompt.decision and self._votes):
            return prompt
        choices = range(len(prompt.decision.options))
        voters = [[name for name, vote in self._votes.items() if vote == choice] for choice in choices]
        return prompt.but(decision=prompt.decision.but(voters=voters))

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
        """The crew is shown only their own picks."""
        self.spending = bought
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
            self._frozen = self._live_views([WHOLE_TABLE, *map(Seat, self.seated)])
        self.on_change()

    def _system_at(self, seat: Seat, position: int) -> System | None:
        return KnownWorld.of(self.world).system_at(position) if seat.name or self._staging.browsing else None

    def _live_views(self, seats: Collection[Seat]) -> dict[Seat, PlayerView]:
        has_pads = any(seat.name for seat in seats)
        told, world = self._lately_told(PAD_LOG_LINES if has_pads else CREW_LOG_LINES), self.world
        shared, staging = self._shared_view(told[-CREW_LOG_LINES:]), self._staging.but(armed=self.pace.armed)
        log, private = tuple(event.public or "" for event in told), self.private.words() if has_pads else []

        def own_view(name: str) -> PlayerView:
            works = stations.stations_worked(world, name, self.seated)
            pad = Pad(
                name=name,
                station=stations.station_of(world, name),
                works=works,
                log=log,
                letters=self.mail.letters(name, private),
                jobs=stations.jobs_taken(world),
                damage=stations.damage_report(world) if Station.ENGINEER in works else (),
                options=stations.crews_options(world) if Station.ASTROGATOR in works else (),
                picked=stations.picked_system(world, self._picked.get(Seat(name))),
                proposals=[each.words for each in self.proposals if each.player == name],
                holds_call=name in self.call_held_for,
            )
            return shared.but(
                pad=pad, known_map=crews_map(world), staging=staging if pad.holds_call else shared.staging
            )

        return {seat: own_view(seat.name) if seat.name else shared for seat in seats}

    def _shared_view(self, told: list[Event]) -> PlayerView:
        question, staging = self.campaign.question, self._staging.but(armed=self.pace.armed)
        if self.call_held_for:
            ringing = f"A call is coming in. {' and '.join(self.call_held_for)}, check your datapad."
            staging = staging.but(transmission=ringing, caller="", face=None)
        countdown = None if self.pace.countdown_left is None else COUNTDOWN
        view = player_view(self.world, self.pace.clock, countdown, _lines(told), staging)
        prompt = self.prompt or latest_result(told)
        if prompt and not prompt.waiting and prompt.result == self._old_result:
            prompt = None
        return view.but(
            prompt=prompt,
            in_hazard=question is not None and question.playing,
            alert_is_old=view.alert is not None and view.alert == self._old_alert,
        )

    def _lately_told(self, most: int = CREW_LOG_LINES) -> list[Event]:
        question, held = self.campaign.question, self._call_entry if self.call_held_for else None
        entries = self.campaign.events(LogFilter(secret=False), most=most + 1)
        told = [event for number, event in reversed(entries) if number != held]
        told += (event for event in question.draft.events if event.public) if question and question.playing else ()
        return told[-most:]

    def _follow(self) -> None:
        """After any change of the pace's."""
        self.private.follow_undo()
        was, now = self._last, self._mark()
        self._last, ship, had_been = now, now.state.crews_ship, was.state.crews_ship
        if now.counting > was.counting or (ship.voyage and not had_been.voyage and now.logged > was.logged):
            # All that the GM put up was about the time before this jump.
            self._staging, self.proposals, self.call_held_for = Staging(cue=self._staging.cue), [], ()
        if now.state.pending != was.state.pending:
            self.spending, self._votes = (), {}
        is_undo = now.step < was.step
        if (now.alert, now.result) != (was.alert, was.result):
            self._old_alert = now.alert if is_undo or now.alert == self._old_alert else None
            self._old_result = (
                now.result if now.result == self._old_result or (is_undo and now.result != was.result) else None
            )
        if now.logged > was.logged:
            self._take_call(new := range(was.logged + 1, now.logged + 1))
            self._point_out_on_map(new)
        if self._call_entry > now.logged:
            self._staging, self._call_entry, self.call_held_for = self._staging.but(transmission=""), 0, ()
        if self._reveal_entry > now.logged:
            self._staging, self._reveal_entry = self._staging.but(browsing=False, picked=None, pointed_out=None), 0
        self.on_change()

    def _mark(self) -> _Mark:
        campaign, shown = self.campaign, latest_result(self._lately_told())
        counting, alert = self.pace.countdown_left is not None, alert_on_show(self.world)
        return _Mark(
            campaign.state, campaign.step, campaign.log_length, counting, alert, shown.result if shown else None
        )

    def _take_call(self, entries: range) -> None:
        for number, event in self.campaign.events(LogFilter(having=CALL, numbers=entries, secret=False), most=1):
            call = event.detail[CALL]
            assert isinstance(call, dict)
            caller = str(call["caller"])
            self._put_call_on_glass(number, str(call["text"]), caller, self.campaign.state.faces.get(caller))

    def _put_call_on_glass(self, entry: int, text: str, caller: str, face: str | None) -> None:
        """A caller reaches a player at the comms first. Words from nobody are the GM's own, for all to see."""
        at_comms = (name for name in sorted(self.seated) if stations.station_of(self.world, name) is Station.COMMS)
        self._call_entry, self.call_held_for = entry, tuple(at_comms) if caller else ()
        self._staging = self._staging.but(transmission=text, caller=caller, face=face)

    def _point_out_on_map(self, entries: range) -> None:
        known = KnownWorld.of(self.world)
        for number, event in self.campaign.events(LogFilter(having=REVEALED, numbers=entries, secret=False), most=1):
            system = known.chart.systems.get(str(event.detail[REVEALED]))
            # A crew that has come out at the system should see it through the glass.
            if system and system.id != self.world.ship.place.id:
                self._reveal_entry, point = number, known.on_the_map(system)
                self._staging = self._staging.but(browsing=True, picked=known.position_of(system), pointed_out=point)


def _lines(events: Sequence[Event]) -> tuple[str, ...]:
    """A mishap goes by its name alone: its description is for the glass, and for the logbook."""
    lines = []
    for event in events:
        name = str(event.detail.get("mishap"))
        if event.public:
            lines.append(name if event.kind is Kind.MISHAP and event.public.startswith(f"{name}. ") else event.public)
    return tuple(lines)
