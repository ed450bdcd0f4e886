"""Runs a procedure from its start on the answers given so far, to its end or to its next question."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Face, chance_for
from navicomputer.engine.model.log import Event
from navicomputer.engine.model.prompt import Progress
from navicomputer.engine.model.settled import Verdict
from navicomputer.engine.model.state import Asking, Pending
from navicomputer.engine.model.status import Alert
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.changes import is_harmed, ship_changes, travel_changes
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.procedures.procedure import Group, Procedure
from navicomputer.engine.procedures.requests import Choose, Request, Roll, Roller
from navicomputer.engine.procedures.results import Results
from navicomputer.engine.procedures.ships_log import log_changes
from navicomputer.engine.procedures.triggers import pull_triggers
from navicomputer.refusal import Refusal

SETTING_UP = {
    "refit", "inflict", "clear_fault", "clear_loss", "add_ship", "board_ship", "remove_ship", "set_house_rules",
    "blockade", "lift_blockade", "add_system", "edit_system", "move_system", "add_lane", "edit_lane",
    "hide", "delete",
}  # fmt: skip
"""Besides the actions of `Group.GM`."""


def keep_set_up_from_crew(procedure: Procedure, play: Play) -> None:
    if not play.world.state.setting_up:
        return
    if play.world.state.crews_ship.voyage:
        play.set(setting_up=False)
    elif procedure.id in SETTING_UP or (procedure.group is Group.GM and procedure.id != "note" and not play.alert):
        play.events = [event.but(public=None) for event in play.events]


@dataclass(frozen=True)
class Script:
    """Answers that come from outside the campaign, for the command line, estimates and tests."""

    faces: Mapping[str, Sequence[Face]] = field(default_factory=dict)
    """The first faces of each named roll; the seed supplies the rest."""
    choices: Sequence[str] = ()
    """The names of the choices that the crew makes, where a scene offers them. The first one offered is taken."""
    unattended: bool = False
    """Ask nothing: roll every die, take every default and accept every mishap."""
    pretending: bool = False
    """No plot's check can be missed. For another ship's stand-in."""
    uneventful: bool = False
    """Every mishap is waved off."""
    at_table: bool = False
    """The GM sets the pace: the clock moves only by going on, and nothing docks or is delivered by itself."""


@dataclass(frozen=True)
class Exchange:
    key: str
    """The request's name and which asking of that name it is."""
    request: Request
    answer: Answer
    """Where the request is still open, what the dice or the default would say."""
    under_review: bool
    in_sight: bool = False
    """The crew can see the mishap by now."""

    @property
    def is_step(self) -> bool:
        """Whether it is one of a mishap's rolls and choices that the GM may change."""
        request = self.request
        by_chance = isinstance(request, Roll) and request.by is Roller.CHANCE
        return self.under_review and not by_chance and not (isinstance(request, Choose) and request.table)


@dataclass(frozen=True)
class Outcome:
    world: World
    events: list[Event]
    told: Set[str] = frozenset()
    """The keys of the players' rolls that the crew's log tells of."""


@dataclass(frozen=True)
class Question:
    title: str
    exchanges: tuple[Exchange, ...]
    """So far. Unless a mishap is under review as a whole, the last one is the open request."""
    alert: Alert | None
    changes: tuple[str, ...]
    """What accepting the mishap will do."""
    may_cancel: bool
    ship: int
    draft: Outcome = field(compare=False, repr=False)
    """All that has happened so far. None of it counts yet."""
    playing: bool = False
    """The mishap is being played out, a step at a time."""
    progress: Progress | None = None

    @property
    def told(self) -> Set[str]:
        return self.draft.told

    @property
    def may_play(self) -> bool:
        """Whether the mishap has steps that the crew could watch."""
        return any(each.is_step and each.in_sight for each in self.exchanges)

    @property
    def reviewed(self) -> list[Exchange]:
        """The rolls and choices of the mishap that the GM may change."""
        return [each for each in self.exchanges if each.is_step]

    @property
    def tables(self) -> list[Exchange]:
        """Each roll on a mishap table, and each pick from one. The GM may take another row."""
        return [each for each in self.exchanges if isinstance(each.request, Roll | Choose) and each.request.table]


def replay(world: World, pending: Pending, script: Script) -> Outcome | Question:
    rules, looking_at = rules_of(world), world.ship.id
    procedure = rules.procedure(pending.call.procedure)
    if procedure.campaign_wide or pending.ship is not None:
        world = world.for_ship(world.state.aboard if pending.ship is None else pending.ship)
    title = procedure.title(world)
    play = Play(
        world, title, pending.verdict is Verdict.WAVED_OFF or script.uneventful, script.pretending, pending.at_table
    )
    steps = procedure.steps(play, pending.call)
    exchanges: list[Exchange] = []
    asked: Counter[str] = Counter()
    results, played = Results(play), pending.played if pending.verdict is None else None

    def question(playing: bool = False) -> Question:
        may_cancel = procedure.optional or not pending.from_agenda
        whose = title if world.crew_is_aboard else f"{world.ship.name}: {title}"
        after = _noting_harm(world, play.world)
        ended = Play(after)
        if playing and world.ship.voyage and not after.ship.voyage:
            # The rules say what becomes of a broken course only as the procedure ends.
            pull_triggers(rules.triggers, world, ended)
        travel = travel_changes(world, ended.world)
        changes = (*ship_changes(world, after), *travel, *play.foretold) if play.alert else ()
        draft = Outcome(after, play.events, results.told)
        return Question(
            whose, tuple(exchanges), play.alert, changes, may_cancel, world.ship.id, draft, playing, play.progress
        )

    request = next(steps, None)
    while request:
        results.catch_up()
        key = f"{request.name}#{asked[request.name]}"
        answer = pending.answers.get(key)
        is_open = answer is None or request.objection(answer) is not None
        if answer is None or is_open:
            answer = _usual(world, request, asked[request.name], pending.rerolls * play.under_review, script)
        in_sight = play.alert is not None and play.alert == play.ship.alert and play.world.crew_is_aboard
        exchanges.append(step := Exchange(key, request, answer, play.under_review, in_sight))
        if played is not None and key not in played and step.is_step and in_sight and not script.unattended:
            return question(playing=True)
        if is_open and not play.under_review and not script.unattended and _waits(request, world.state.asking):
            return question()
        # The checks of a mishap that is accepted whole go by too fast to show.
        if isinstance(request, Roll) and request.by is Roller.PLAYER and (played is not None or not play.under_review):
            results.rolled(key, request, answer, world.ship.rolls_made.get(request.name, 0) + asked[request.name])
        asked[request.name] += 1
        try:
            request = steps.send(answer)
        except StopIteration:
            break
    results.catch_up()
    pull_triggers(rules.triggers, world, play)
    if play.alert and pending.verdict is None and not played and not script.unattended:
        return question()
    play.world = _noting_harm(world, play.world)
    log_changes(world, play)
    keep_set_up_from_crew(procedure, play)
    if rolled := tuple(each.request.name for each in exchanges if isinstance(each.request, Roll)):
        # The dice move on, so that the next roll of each name is a new one.
        play.set_ship(rolls_made=Counter(rolled) + Counter(play.ship.rolls_made))
    return Outcome(play.world.for_ship(looking_at if play.look_at is None else play.look_at), play.events, results.told)


def _noting_harm(before: World, after: World) -> World:
    is_new = after.state.scenes and not after.state.hurt and after.crew_is_aboard and is_harmed(before, after)
    return after.with_state(after.state.but(hurt=True)) if is_new else after


def _usual(world: World, request: Request, repeat: int, reroll: int, script: Script) -> Answer:
    if isinstance(request, Choose) and request.unattended and script.unattended:
        return Answer(value=request.unattended, typed=False)
    if isinstance(request, Choose) and request.for_crew:
        keys = {label.casefold(): key for key, label in request.options.items()}
        if wanted := [keys[name.casefold()] for name in script.choices if name.casefold() in keys]:
            return Answer(value=wanted[0], typed=False)
    number = world.ship.rolls_made.get(request.name, 0) + repeat
    faces = script.faces.get(request.name, ())
    if isinstance(request, Roll) and number < len(faces) and not reroll:
        answer = Answer(value=faces[number], typed=False)
        if objection := request.objection(answer):
            raise Refusal(f"The {request.name} roll: {objection}")
        return answer
    return Answer(
        value=request.usual(chance_for(world.state.seed, request.name + world.ship.dice_stream, number, reroll)),
        typed=False,
    )


def _waits(request: Request, asking: Asking) -> bool:
    if not isinstance(request, Roll):
        return True
    if request.by is Roller.CHANCE:
        return False
    return asking is Asking.ALL or (asking is Asking.PLAYERS and request.by is Roller.PLAYER)
