"""Setting the date and the calendar. No time passes: whatever has an age, or is due, keeps it."""

from pydantic import Field

from navicomputer.dates.calendar import Calendar
from navicomputer.engine.model.fields import Date
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.effects import Effect
from navicomputer.engine.procedures.following import followed
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.turn import ANSWER_FIRST
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, LONGEST
from navicomputer.marks import Refers
from navicomputer.refusal import Refusal

_NO_TIME_PASSES = (
    "No time passes, and the data keeps its age. Dated events, deadlines and jobs stay as far from today as they are, "
    "so their dates move too. To bring them nearer, use Let time pass."
)


class NewDate(Frozen):
    date: Date = Field(title="Date", description=_NO_TIME_PASSES)


class NewCalendar(Frozen):
    calendar: Calendar


def redated(world: World, date: int) -> GameState:
    """The clock moves, so the log keeps its dates.

    A date that the clock can't read, or one given while setting up, corrects the calendar instead. The log then
    counts back from it.
    """
    calendar = world.state.calendar
    if not calendar.months and calendar.count_at(date) < 0:
        raise Refusal("The first day is Day 1.")
    if world.state.setting_up or not 0 <= date <= LONGEST:
        days = date // DAY - world.now // DAY
        calendar, date = calendar.but(first_day=calendar.first_day + days), date - days * DAY
    state = followed(world, {Refers.TIME: lambda time: time + date - world.now})
    return state.with_ship(alert=None).but(calendar=calendar, others=[ship.but(alert=None) for ship in state.others])


class _Redate(Effect):
    date: int

    def on(self, world: World) -> GameState:
        return redated(world, self.date)


def _at_rest(world: World) -> None:
    if world.ship.voyage:
        raise Refusal("Set the date once the ship has left hyperspace.")
    if world.state.pending:
        raise Refusal(ANSWER_FIRST)


@procedure(
    "set_date", "Set the date", Group.GM, needs=_at_rest, suggests=lambda world: {"date": world.now}, campaign_wide=True
)
def set_date(play: Play, args: NewDate) -> None:
    if args.date != play.now:
        before = play.world.moment(play.now)
        play.do(_Redate(date=args.date))
        state = play.world.state
        dated = state.deadlines or state.crews_ship.jobs or any(e.when.date is not None for e in state.planned.events)
        moved = ". Dated events, deadlines and jobs moved with it" if dated else ""
        play.log(Kind.NOTE, f"The date was changed from {before}{moved}", f"Ship's clock reset from {before}")


@procedure("set_calendar", "Change the calendar", campaign_wide=True)
def set_calendar(play: Play, args: NewCalendar) -> None:
    """The clock stays as it is, so every entry and everything due stays as far from today as it was."""
    before = play.world.state.calendar
    if args.calendar != before:
        play.set(calendar=args.calendar)
        play.log(Kind.NOTE, f"The calendar was changed. By the old one, this is {before.date(play.now)}")


PROCEDURES = (set_date, set_calendar)
