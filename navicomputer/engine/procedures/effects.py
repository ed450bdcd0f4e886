"""The ways in which a rule can change a campaign, and the one function that applies them."""

from abc import abstractmethod
from typing import Any

from pydantic import ValidationError

from navicomputer.engine.model.fields import MOST_CREDITS
from navicomputer.engine.model.ship import CrewMember, DataRecord, DataSource, Fault, ShipDesign, Values
from navicomputer.engine.model.state import ARRIVE, Appointment, Call, GameState
from navicomputer.engine.model.status import Alert
from navicomputer.engine.model.travel import BrokenJourney, Course, Voyage
from navicomputer.engine.model.world import World
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import Place
from navicomputer.refusal import Refusal, explain

ABORTED_COURSE = DataSource("aborted", "Aborted course")


class Effect(Frozen):
    @abstractmethod
    def on(self, world: World) -> GameState: ...

    def world_after(self, world: World) -> World:
        return world.with_state(self.on(world))


def apply(world: World, effect: Effect) -> World:
    try:
        return effect.world_after(world)
    except ValidationError as error:
        raise Refusal(explain(error)) from error


class Set(Effect):
    changes: dict[str, Any]

    def on(self, world: World) -> GameState:
        return world.state.but(**self.changes)


class SetShip(Set):
    def on(self, world: World) -> GameState:
        return world.state.with_ship(**self.changes)


class SetSheet(Effect):
    values: Values

    def on(self, world: World) -> GameState:
        return world.state.with_ship(sheet=world.ship.sheet | self.values)


class SetCrew(Effect):
    crew: tuple[CrewMember, ...]

    def on(self, world: World) -> GameState:
        return world.state.but(ship=world.ship.refitted(world.ship.design.but(crew=self.crew)))


class Refit(Effect):
    design: ShipDesign

    def on(self, world: World) -> GameState:
        state, old, new = world.state, world.ship.name, self.design.name
        if old != new and all(rival.name != old for rival in state.rivals):
            events = (e.but(when=e.when.but(meeting=new)) if e.when.meeting == old else e for e in state.planned.events)
            state = state.but(planned=state.planned.but(events=events))
        return state.but(ship=world.ship.refitted(self.design))


class Pay(Effect):
    credits: int

    def on(self, world: World) -> GameState:
        if self.credits > world.ship.credits:
            raise Refusal(f"That costs {self.credits:,} credits, and the crew has {world.ship.credits:,}.")
        return world.state.with_ship(credits=world.ship.credits - self.credits)


class Charge(Effect):
    """Unlike a payment, it is never refused: the rest is owed. Less than nothing is income."""

    credits: int

    def on(self, world: World) -> GameState:
        balance = min(max(world.ship.balance - self.credits, -MOST_CREDITS), MOST_CREDITS)
        return world.state.with_ship(credits=max(0, balance), debt=max(0, -balance))


class AddFault(Effect):
    fault: Fault

    def on(self, world: World) -> GameState:
        number = world.ship.faults_ever + 1
        return world.state.with_ship(faults=(*world.ship.faults, self.fault.but(id=number)), faults_ever=number)


class ClearFault(Effect):
    id: int

    def on(self, world: World) -> GameState:
        return world.state.with_ship(faults=tuple(fault for fault in world.ship.faults if fault.id != self.id))


class AddData(Effect):
    record: DataRecord
    replace_all: bool = False

    def on(self, world: World) -> GameState:
        def slot(record: DataRecord) -> object:
            return record.kind, frozenset(record.ends or ())

        kept = () if self.replace_all else tuple(r for r in world.ship.data if slot(r) != slot(self.record))
        return world.state.with_ship(data=(*kept, self.record))


class Remember(Effect):
    """Changes fields of the ruleset's memory of the ship."""

    changes: dict[str, Any]

    def on(self, world: World) -> GameState:
        return world.state.with_ship(memory=world.memory(world.ruleset.memory).but(**self.changes).saved())


class RememberOfCampaign(Remember):
    def on(self, world: World) -> GameState:
        return world.state.but(memory=world.campaign_memory(world.ruleset.campaign_memory).but(**self.changes).saved())


class LayCourse(Effect):
    course: Course | None

    def on(self, world: World) -> GameState:
        if self.course is None and world.ship.voyage:
            raise Refusal("The ship is flying that course.")
        return world.state.with_ship(course=self.course)


def _arrival(state: GameState, voyage: Voyage) -> GameState:
    others = (entry for entry in state.agenda if (entry.call.procedure, entry.ship) != (ARRIVE, state.ship.id))
    arrival = Appointment(at=voyage.arrives, call=Call(procedure=ARRIVE), ship=state.ship.id, in_flight=True)
    return state.but(agenda=sorted((*others, arrival), key=lambda entry: entry.at)).with_ship(voyage=voyage)


class Depart(Effect):
    """Enters hyperspace. The crew is promised the course's time; `seconds` is the truth."""

    seconds: int
    reach: float = 1.0

    def on(self, world: World) -> GameState:
        if world.ship.voyage or not world.ship.course:
            raise Refusal("There is no course to jump on.")
        now = world.now
        voyage = Voyage(departed=now, arrives=now + max(1, self.seconds), reach=self.reach, fix=(now, 0.0))
        state = world.state.but(scenes=(), hurt=False, waiting_until=None) if world.crew_is_aboard else world.state
        return _arrival(state.with_ship(alert=None, broken_journey=None), voyage)


class Retime(Effect):
    """Changes the true arrival, and not the promised one."""

    arrives: int

    def on(self, world: World) -> GameState:
        voyage, now = world.ship.voyage, world.now
        if not voyage:
            raise Refusal("The ship is not in hyperspace.")
        return _arrival(world.state, voyage.but(arrives=max(now, self.arrives), fix=(now, voyage.share_at(now))))


def _in_realspace(state: GameState, **ship: Any) -> GameState:
    kept = [entry for entry in state.agenda if not (entry.in_flight and entry.ship == state.ship.id)]
    return state.but(agenda=kept).with_ship(voyage=None, **ship)


class DropOut(Effect):
    """Leaves hyperspace in deep space, as far along the course as the ship has come, with that course's data.

    A crew that can't tell how long its course is can't tell how far along it they have come, and is lost.
    """

    keep_course: bool = True
    after_leg: int | None = None
    """It leaves at the system where that leg ends instead."""

    def on(self, world: World) -> GameState:
        voyage, course = world.ship.voyage, world.ship.course
        if not voyage or not course:
            raise Refusal("The ship is not in hyperspace.")
        if self.after_leg is None:
            rest = course.rest_from(voyage.share_at(world.now), world.chart)
        else:
            rest = course.rest_after(self.after_leg)
        place, drive = rest.route.origin, course.basis.drive
        data = [record for record in world.ship.data if not record.while_stranded]
        if course.data_dated is not None:
            data.append(ABORTED_COURSE.record(course.data_dated).but(while_stranded=True))
        state = world.state
        if state.ship.plan == course.trip:
            rest = rest.but(trip=course.trip.still_ahead_on(rest.route))
            state = state.with_ship(plan=rest.trip)
        broken = BrokenJourney(
            trip=rest.trip, at=place.whereabouts, seconds=rest.seconds, rating=drive.rating if drive else 1
        )
        return _in_realspace(
            state,
            place=place,
            last_system=place.id or world.ship.last_system,
            broken_journey=broken if course.timed else None,
            position_known=course.timed,
            course=rest if self.keep_course else None,
            data=tuple(data),
        )


class Relocate(Effect):
    """Puts the ship somewhere, out of hyperspace and with no course."""

    place: Place
    position_known: bool = True
    on_the_way: bool = False
    """The place is so near to where a journey was broken that its progress is kept."""

    def on(self, world: World) -> GameState:
        state, plan, broken = world.state, world.ship.plan, world.ship.broken_journey
        return _in_realspace(
            state.with_ship(plan=None) if plan and plan.destination == self.place.id else state,
            place=self.place,
            position_known=self.position_known,
            last_system=self.place.id or world.ship.last_system,
            course=None,
            broken_journey=broken.but(at=self.place.whereabouts) if broken and self.on_the_way else None,
            data=tuple(record for record in world.ship.data if not record.while_stranded),
        )


class Schedule(Effect):
    appointment: Appointment

    def on(self, world: World) -> GameState:
        if self.appointment.at < world.now:
            raise Refusal("That time has passed.")
        return world.state.but(agenda=tuple(sorted((*world.state.agenda, self.appointment), key=lambda e: e.at)))


class TakeTime(Effect):
    """The ship is busy until then. The crew's work moves the clock once the procedure has ended."""

    seconds: int

    def on(self, world: World) -> GameState:
        return world.state.with_ship(busy_until=max(world.ship.busy_until or 0, world.now + self.seconds))


class Unschedule(Effect):
    appointment: Appointment

    def on(self, world: World) -> GameState:
        agenda = list(world.state.agenda)
        agenda.remove(self.appointment)
        return world.state.but(agenda=agenda)


class SetAlert(Effect):
    alert: Alert | None

    def on(self, world: World) -> GameState:
        state = world.state.with_ship(alert=self.alert)
        if self.alert is None or not world.crew_is_aboard:
            return state
        if world.in_void:
            return state.but(scenes=(*state.scenes, self.alert))
        if self.alert.is_story:
            return state.but(scenes=(self.alert, *(scene for scene in state.scenes if not scene.is_story)))
        # A hit or a call leaves the pirates where they are.
        stays = self.alert.family.is_brief and state.scenes and not state.scenes[0].family.is_brief
        return state if stays else state.but(scenes=(self.alert, *state.scenes[1:]))
