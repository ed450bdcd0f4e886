"""What a procedure works with: a draft of the world, which counts only if the procedure runs to its end."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from navicomputer.engine.model.dice import D20, Dice, Pool, d
from navicomputer.engine.model.incidents import Incident
from navicomputer.engine.model.log import Event, Kind
from navicomputer.engine.model.prompt import Progress
from navicomputer.engine.model.ship import Ship, Values
from navicomputer.engine.model.state import Appointment, Asking, Call
from navicomputer.engine.model.status import Alert, HazardLook
from navicomputer.engine.model.terms import Tally, Term, plain
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.changes import ship_changes
from navicomputer.engine.procedures.requests import Amount, Choose, Roll, Rolled, Roller, Spend, Steps

_FINE = 1_000_000


class Play:
    def __init__(
        self, world: World, title: str = "", waved_off: bool = False, pretending: bool = False, at_table: bool = False
    ) -> None:
        self.world, self.title = world, title
        self.pretending = pretending
        """The plot's check can't be missed."""
        self.at_table = at_table
        """Otherwise nobody is there to dock or to deliver, so an arrival does both."""
        self.look_at: int | None = None
        """The ship that the GM is to be looking at afterwards, if that is to change."""
        self.events: list[Event] = []
        self.alert: Alert | None = None
        self.noticed: list[Alert] = []
        """Each mishap so far that the crew can tell has happened."""
        self.foretold: list[str] = []
        self.unlisted: list[str] = []
        """Changes to the ship that the log is not to list."""
        self.under_review = False
        """From a mishap on, rolls and choices are filled in and put before the GM together."""
        self._waved_off = waved_off
        self.incident: Incident | None = None
        """The one whose effects are being applied."""
        self.table_rolls = 0
        self.progress: Progress | None = None
        """Set it to show the players how far a task of several rolls has come, before each roll and after the last."""

    @property
    def ship(self) -> Ship:
        return self.world.ship

    @property
    def course(self) -> Course:
        """For a procedure that is only ever run with one."""
        assert self.ship.course
        return self.ship.course

    @property
    def now(self) -> int:
        return self.world.now

    def do(self, *changes: effects.Effect) -> None:
        for effect in changes:
            self.world = effects.apply(self.world, effect)

    def set(self, **changes: object) -> None:
        """Changes those fields of the state."""
        self.do(effects.Set(changes=changes))

    def set_ship(self, **changes: object) -> None:
        """Changes those fields of the acting ship."""
        self.do(effects.SetShip(changes=changes))

    def leave_scene(self) -> None:
        """For a crew that has gone elsewhere by some other way than a jump."""
        if self.world.crew_is_aboard:
            self.set(scenes=(), hurt=False)

    def remember(self, **changes: object) -> None:
        """Changes those fields of the ruleset's memory of the ship."""
        self.do(effects.Remember(changes=changes))

    def remember_of_campaign(self, **changes: object) -> None:
        self.do(effects.RememberOfCampaign(changes=changes))

    def remember_of_course(self, **changes: object) -> None:
        """Changes those fields of the course's secrets."""
        secrets = self.course.read(self.world.ruleset.secrets).but(**changes)
        self.do(effects.LayCourse(course=self.course.but(secrets=secrets.model_dump(mode="json"))))

    @contextmanager
    def acting_as(self, ship_id: int) -> Iterator[None]:
        own, self.world = self.ship.id, self.world.for_ship(ship_id)
        yield
        self.world = self.world.for_ship(own)

    def do_unlisted(self, *changes: effects.Effect) -> None:
        """For changes that the procedure tells in its own words, or that aren't worth a line."""
        before = self.world
        self.do(*changes)
        self.unlisted += ship_changes(before, self.world)

    def schedule(self, call: Call, after: int, in_flight: bool = False) -> None:
        appointment = Appointment(at=self.now + after, call=call, ship=self.ship.id, in_flight=in_flight)
        self.do(effects.Schedule(appointment=appointment))

    def finish_after(self, seconds: int, call: Call) -> None:
        """Spends that time, and then runs that procedure."""
        self.schedule(call, seconds)
        self.do(effects.TakeTime(seconds=seconds))

    def log(
        self,
        kind: Kind,
        text: str,
        public: str | None = None,
        tallies: tuple[Tally, ...] = (),
        detail: Values | None = None,
    ) -> None:
        """Secret, but for the words given as `public`. Of a ship that they are not aboard, the crew hears nothing."""
        if not self.world.crew_is_aboard:
            text, public = f"{self.ship.name}: {text}", None
        self.events.append(
            Event(
                time=self.now,
                kind=kind,
                text=text,
                public=public,
                tallies=tallies,
                detail=detail or {},
                ship=self.ship.id,
            )
        )

    def announce(self, kind: Kind, text: str, detail: Values | None = None) -> None:
        self.log(kind, text, public=text, detail=detail)

    def foretell(self, text: str) -> None:
        """Adds a consequence that the ship doesn't show to a mishap's preview, and to the GM's log."""
        self.foretold.append(text)
        self.log(Kind.MISHAP, text)

    def roll(
        self,
        name: str,
        label: str,
        dice: Dice,
        terms: tuple[Term, ...] = (),
        target: int | None = None,
        by: Roller = Roller.GM,
        who: str = "",
    ) -> Steps[Rolled]:
        """Not logged: the caller says what came of it."""
        request = Roll(name, label, dice, terms, target, by, who=who)
        return Rolled.of(request, (yield request))

    def check(
        self, name: str, label: str, bonus: Tally, dc: Tally | int, secret: bool = False, dice: Dice = D20
    ) -> Steps[Rolled]:
        """A player's d20 check, logged. The crew's log has its total and never its DC; of a secret one, nothing."""
        target = dc if isinstance(dc, int) else dc.total
        rolled = yield from self.roll(name, label, dice, bonus.terms, target, Roller.PLAYER, bonus.who)
        outcome = "success" if rolled.passed else f"failed by {-rolled.margin}"
        self.log(
            Kind.ROLL,
            f"{label}: {working(rolled)} against DC {plain(target)}, {outcome}",
            public=None if secret else f"{label}: {plain(rolled.total)}",
            tallies=(bonus,) if isinstance(dc, int) else (dc, bonus),
        )
        return rolled

    def makes_secret_roll(self, is_needed: bool) -> bool:
        """A GM who rolls by hand makes it either way, or picking up the dice would tell the table how a check went."""
        return is_needed or (self.at_table and self.world.state.asking is Asking.ALL)

    def roll_pool(self, name: str, label: str, pool: Pool, who: str) -> Steps[str]:
        answer = yield Roll(name, label, pool, by=Roller.PLAYER, who=who)
        return str(answer.value).replace("-", "")

    def pick(self, name: str, count: int) -> Steps[int]:
        """A whole number from 0 to count − 1, by pure chance."""
        rolled = yield from self.roll(name, name, d(count), by=Roller.CHANCE)
        return rolled.face - 1

    def fraction(self, name: str) -> Steps[float]:
        """Between 0 and 1, by pure chance."""
        return ((yield from self.pick(name, _FINE)) + 0.5) / _FINE

    def choose(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        default: str | None = None,
        unattended: str | None = None,
    ) -> Steps[str]:
        answer = yield Choose(name, label, options, default, unattended)
        return str(answer.value)

    def amount(self, request: Amount) -> Steps[int]:
        answer = yield request
        assert isinstance(answer.value, int)
        return answer.value

    def spend(self, request: Spend) -> Steps[tuple[str, ...]]:
        answer = yield request
        assert isinstance(answer.value, tuple)
        return answer.value

    def hazard(
        self,
        name: str,
        line: str,
        family: HazardLook,
        roll: int | None = None,
        secret: bool = False,
        harmless: bool = False,
    ) -> bool:
        """Puts a mishap that needs no table before the GM. False if the GM waves it off."""
        self.under_review = True
        if self._waved_off:
            self.log(Kind.MISHAP, f"Waved off: {name}")
            return False
        self.alert = Alert(name=name, line=line, family=family, time=self.now, harmless=harmless)
        if not secret:
            self.do(effects.SetAlert(alert=self.alert))
            self.noticed.append(self.alert)
        rolled = "" if roll is None else f" (rolled {plain(roll)})"
        told = None if secret else f"{name}. {line}".strip()
        self.log(Kind.MISHAP, f"{name}{rolled}. {line}", told, detail={"mishap": name, "roll": roll})
        return True


def working(rolled: Rolled) -> str:
    """`12 + 5 = 17`."""
    if rolled.overwritten:
        return f"{plain(rolled.total)} (total given)"
    bonus = rolled.total - rolled.face
    return (
        f"{rolled.face} {'−' if bonus < 0 else '+'} {abs(bonus)} = {plain(rolled.total)}" if bonus else str(rolled.face)
    )
