"""The GM's word: actions that every ruleset has, and that no rule can refuse."""

from pydantic import Field

from navicomputer.engine.model.fields import Name, Paragraph, Seconds, SystemName
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import DATA_BANKS, ShipDesign, Values
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.terms import Adjustment
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight, surveying
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import System
from navicomputer.gametime import HOUR, duration
from navicomputer.refusal import Refusal


class Plan(Frozen):
    trip: Trip | None


class Adjust(Frozen):
    key: str
    adjustment: Adjustment


class Wait(Frozen):
    time: Seconds = Field(default=HOUR, title="How long")


class Move(Frozen):
    system: SystemName = Field(title="To")


class DataAge(Frozen):
    age: Seconds | None = Field(
        default=0, title="Age of the data, for every route", description="Write none for a ship with no data."
    )


class Title(Frozen):
    name: Name = Field(title="Name", description="For the title bar and the logbook. The file keeps its name.")


class Note(Frozen):
    text: Paragraph = Field(min_length=1, title="Note")
    public: bool = Field(default=False, title="Put it in the crew's log")


class Message(Frozen):
    system: SystemName = Field(title="System")
    text: Paragraph = Field(default="", title="Message", description="Leave it empty for the usual greeting.")


class NewDesign(Frozen):
    design: ShipDesign


class AskFor(Frozen):
    asking: Asking


@procedure("plan", "Plan a trip", merges=True)
def plan(play: Play, args: Plan) -> None:
    if args.trip:
        for name in (args.trip.destination, *args.trip.via):
            play.world.chart.find(name)
    play.set_ship(plan=args.trip)


@procedure("adjust", "Adjust a number")
def adjust(play: Play, args: Adjust) -> None:
    trip, change = play.world.trip, args.adjustment
    others = {key: each for key, each in trip.adjustments.items() if key != args.key}
    trip = trip.but(adjustments=others if change == Adjustment() else others | {args.key: change})
    assessment = surveying.survey(play.world, trip)
    play.set_ship(plan=trip)
    for tally in (assessment.time, *assessment.tallies):
        if tally.key == args.key:
            play.log(Kind.NOTE, f"The GM set {tally.title} to {tally.text}", tallies=(tally,))


@procedure("scrap_course", "Scrap the course", Group.TRAVEL)
def scrap_course(play: Play) -> None:
    if not play.ship.course:
        raise Refusal("No course is laid in.")
    play.do(effects.LayCourse(course=None))
    play.announce(Kind.TRAVEL, "Course scrapped")


@procedure("drop_out", "Drop out of hyperspace", Group.TRAVEL)
def drop_out(play: Play) -> None:
    flight.pull_out(play)


@procedure("wait", "Let time pass", Group.GM, campaign_wide=True)
def wait(play: Play, args: Wait) -> None:
    play.do(effects.TakeTime(seconds=args.time), effects.SetAlert(alert=None))
    play.set(waiting_until=play.now + args.time)
    # Time that passes in a jump is just the trip going by.
    told = f"Waiting for {duration(args.time)}" if args.time and not play.ship.voyage else None
    play.log(Kind.NOTE, f"Waiting for {duration(args.time, units=4)}", told)


@procedure("stop_waiting", "Stop waiting", campaign_wide=True)
def stop_waiting(play: Play) -> None:
    if (until := play.world.state.wait_ends) is None:
        raise Refusal("The crew is not waiting.")
    play.set(waiting_until=None)
    ended = f"The wait ended {duration(until - play.now)} early"
    play.log(Kind.NOTE, ended, None if play.ship.voyage else ended)


def _revealed(world: World, name: str) -> System:
    system = world.state.edits.with_secrets(world.base_chart).find(name)
    if system.id not in world.chart.systems:
        raise Refusal(f"{system.name} is hidden. Reveal it first.")
    return system


@procedure("move_ship", "Move the ship", Group.GM)
def move_ship(play: Play, args: Move) -> None:
    system = _revealed(play.world, args.system)
    play.do(effects.Relocate(place=system.place), effects.SetAlert(alert=None))
    play.leave_scene()
    play.announce(Kind.TRAVEL, f"The ship is now at {system.name}")


def _keeps_data(world: World) -> None:
    if not world.ruleset.first_data(0):
        raise Refusal("These rules keep no astrogation data that could age.")


def _present_age(world: World) -> Values:
    dated = world.ruleset.dial(world, None).dated
    return {"age": None if dated is None else max(0, world.now - dated)}


@procedure("set_data_age", "Set the data's age", Group.GM, needs=_keeps_data, suggests=_present_age)
def set_data_age(play: Play, args: DataAge) -> None:
    if args.age is None:
        play.set_ship(data=())
        play.announce(Kind.DATA, "The ship has no astrogation data")
        return
    play.do(effects.AddData(record=DATA_BANKS.record(play.now - args.age), replace_all=True))
    play.announce(Kind.DATA, f"The astrogation data is {duration(args.age)} old")


@procedure(
    "rename_campaign",
    "Rename the campaign",
    Group.GM,
    suggests=lambda world: {"name": world.state.name},
    campaign_wide=True,
)
def rename_campaign(play: Play, args: Title) -> None:
    play.set(name=args.name)
    play.log(Kind.NOTE, f"The campaign is now called {args.name}")


@procedure("note", "Add a note", Group.GM, campaign_wide=True)
def note(play: Play, args: Note) -> None:
    play.log(Kind.NOTE, args.text, public=args.text if args.public else None)


def _message_at_hand(world: World) -> Values:
    plan = world.ship.plan
    system = plan.destination if plan else world.ship.place.id or ""
    return {"system": system, "text": world.state.messages.get(system, "")}


@procedure("write_message", "Write a message to spacers", Group.COMMS, suggests=_message_at_hand, campaign_wide=True)
def write_message(play: Play, args: Message) -> None:
    system = play.world.state.edits.with_secrets(play.world.base_chart).find(args.system)
    messages = play.world.state.messages | {system.id: args.text.strip()}
    play.set(messages={at: text for at, text in messages.items() if text})
    play.log(Kind.COMMS, f"Message to spacers at {system.name}: {args.text.strip() or 'the usual greeting'}")


@procedure("refit", "Edit the ship")
def refit(play: Play, args: NewDesign) -> None:
    play.do(effects.Refit(design=args.design))
    play.log(Kind.SHIP, f"The GM edited {args.design.name}")


@procedure("ask_for", "Choose who rolls", campaign_wide=True)
def ask_for(play: Play, args: AskFor) -> None:
    play.set(asking=args.asking)


PROCEDURES = (
    plan,
    adjust,
    scrap_course,
    drop_out,
    wait,
    stop_waiting,
    move_ship,
    set_data_age,
    note,
    rename_campaign,
    write_message,
    refit,
    ask_for,
)
