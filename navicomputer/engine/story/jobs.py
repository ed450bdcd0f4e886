"""Cargo and passengers carried for pay, and any other money that changes hands."""

from enum import StrEnum

from pydantic import Field

from navicomputer.engine.model.fields import Credits, Date, Name, SystemName
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.supplies import Job, Passengers
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.records.ledger import book
from navicomputer.engine.story.running_costs import eat
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY, duration
from navicomputer.refusal import Refusal

MOST_JOBS = 50


class Direction(StrEnum):
    PAYS = "pays"
    RECEIVES = "receives"


class Payment(Frozen):
    credits: Credits = Field(default=0, title="Credits")
    reason: Name = Field(title="For")
    direction: Direction = Field(default=Direction.PAYS, title="The crew")


class Offer(Frozen):
    name: Name = Field(title="Cargo or passengers")
    destination: SystemName = Field(title="To")
    due: Date = Field(title="Due", description="A date, or a time from now such as 9d.")
    pay: Credits = Field(default=0, title="Pay in credits")
    passengers: Passengers = Field(default=0, title="Living passengers", description="0 for cargo. They eat.")


class Ending(Frozen):
    name: Name = Field(title="Job")
    pay: Credits = Field(default=0, title="Credits paid for it")


class Delivery(Ending):
    in_part: bool = Field(
        default=False, title="Only part of it", description="The rest stays aboard, for the rest of the pay."
    )


def carry(play: Play, *jobs: Job) -> None:
    # The days so far are counted with those who were aboard for them.
    eat(play)
    play.set_ship(jobs=jobs)


@procedure("pay_or_receive", "Pay or receive")
def pay_or_receive(play: Play, args: Payment) -> None:
    if not args.credits:
        raise Refusal("Enter a number of credits.")
    book(play, args.reason, args.credits if args.direction is Direction.RECEIVES else -args.credits)


def _usual_offer(world: World) -> Values:
    plan = world.for_crew.ship.plan
    where: Values = {"destination": plan.destination} if plan else {}
    return where | {"due": world.now + 10 * DAY}


@procedure("take_job", "Take a job", Group.STORY, suggests=_usual_offer, campaign_wide=True)
def take_job(play: Play, args: Offer) -> None:
    world, taken = play.world, play.ship.jobs
    system = world.state.edits.with_secrets(world.base_chart).find(args.destination)
    if system.id not in world.chart.systems:
        raise Refusal(f"{system.name} is hidden, and the crew would learn of it. Reveal it first.")
    if world.system == system:
        raise Refusal(f"The ship is already at {system.name}.")
    if any(job.name == args.name for job in taken):
        raise Refusal(f"The crew already has a job called {args.name}.")
    if (due := args.due) < play.now:
        raise Refusal(f"{world.moment(due)} has passed.")
    take(play, Job(name=args.name, passengers=args.passengers, destination=system.id, due=due, pay=args.pay))


def take(play: Play, job: Job) -> None:
    if len(play.ship.jobs) >= MOST_JOBS:
        raise Refusal(f"A ship carries at most {MOST_JOBS} jobs.")
    carry(play, *play.ship.jobs, job)
    to, left = play.world.chart.systems[job.destination].name, duration(job.due - play.now)
    play.announce(Kind.SHIP, f"Took a job: {job.name}, to {to} in {left}, {job.pay:,} cr")


def offer(play: Play, job: Job) -> None:
    """Unless it is for a port's board, the crew takes it as soon as they know of its destination and have room."""
    if not job.posting and _can_take(play.world, job):
        take(play, job)
    else:
        play.set(offers=(*play.world.state.offers, job))


def _can_take(world: World, job: Job) -> bool:
    return job.destination in world.chart.systems and len(world.ship.jobs) < MOST_JOBS


def take_offers(before: World, play: Play) -> None:
    for job in play.world.state.offers if play.world.crew_is_aboard else ():
        if job.taken_at(play.now).due < play.now or any(each.name == job.name for each in play.ship.jobs):
            _withdraw(play, job)
        elif not job.posting and _can_take(play.world, job):
            _strike_off(play, job)
            take(play, job)


def _withdraw(play: Play, job: Job) -> None:
    _strike_off(play, job)
    play.log(Kind.NOTE, f"No longer on offer: {job.name}")


def _strike_off(play: Play, job: Job) -> None:
    play.set(offers=tuple(each for each in play.world.state.offers if each != job))


@procedure("end_job", "End a job", campaign_wide=True)
def end_job(play: Play, args: Ending) -> None:
    if job := next((job for job in play.ship.jobs if job.name == args.name), None):
        _finish(play, job, f"Job ended: {job.name}", args.pay)
    elif job := next((job for job in play.world.state.offers if job.name == args.name), None):
        _withdraw(play, job)
    else:
        raise Refusal(f"The crew has no job called {args.name}.")


def _finish(play: Play, job: Job, told: str, pay: int) -> None:
    carry(play, *(each for each in play.ship.jobs if each != job))
    _settle(play, told, pay)


def _settle(play: Play, told: str, pay: int) -> None:
    if pay:
        book(play, told, pay)
    else:
        play.announce(Kind.SHIP, told)


def note_arrival(before: World, play: Play) -> None:
    """With no GM to deliver it, a job that is in time is paid as agreed, and a late one stays aboard."""
    if not play.ship.jobs:
        return
    here, reached = _known_system(play.world), system_reached(before, play.world)
    jobs = tuple(
        job.but(reached=None if job.destination != here else play.now if reached else job.reached)
        for job in play.ship.jobs
    )
    if jobs != play.ship.jobs:
        play.set_ship(jobs=jobs)
    for job in to_deliver(play.world) if reached else ():
        if not job.is_in_time:
            play.announce(Kind.SHIP, f"{job.name}: {duration(play.now - job.due)} late")
        elif not (play.at_table and play.world.crew_is_aboard):
            deliver.body(play, Delivery(name=job.name, pay=job.pay))


def to_deliver(world: World) -> list[Job]:
    return [job for job in world.ship.jobs if job.reached is not None]


def _next_delivery(world: World) -> Values:
    return next(({"name": job.name, "pay": job.owed} for job in to_deliver(world)), {})


@procedure(
    "deliver",
    "Deliver",
    Group.STORY,
    needs=requires(to_deliver, "The crew has nothing to deliver here."),
    suggests=_next_delivery,
    choices=lambda world: {"name": {job.name: job.name for job in to_deliver(world)}},
)
def deliver(play: Play, args: Delivery) -> None:
    job = next((job for job in to_deliver(play.world) if job.name == args.name), None)
    if job is None:
        raise Refusal(f"The crew has no job called {args.name} to deliver here.")
    if args.in_part:
        rest = job.but(pay=max(0, job.pay - args.pay))
        play.set_ship(jobs=[rest if each == job else each for each in play.ship.jobs])
        _settle(play, f"Delivered in part: {job.name}", args.pay)
    else:
        _finish(play, job, f"Delivered: {job.name}", args.pay)


def system_reached(before: World, after: World) -> str | None:
    """The one that the ship has just come to, or has just learned that it is in."""
    stayed = _known_system(before) and before.ship.place.point == after.ship.place.point
    return None if stayed else _known_system(after)


def _known_system(world: World) -> str | None:
    return world.system.id if world.system and world.ship.position_known else None


PROCEDURES = (pay_or_receive, take_job, deliver, end_job)
