"""The jobs that the GM offers at a port. The crew sees them only while they are there."""

from pydantic import Field

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.fields import Credits, Name, Seconds, SystemName
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.supplies import Job, Passengers, Posting
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.story import jobs
from navicomputer.engine.story.play_record import jobs_in_hand
from navicomputer.frozen import Frozen
from navicomputer.gametime import DAY
from navicomputer.refusal import Refusal

MOST_OFFERS = 1_000


class NewPosting(Frozen):
    name: Name = Field(title="Cargo or passengers")
    destination: SystemName = Field(title="To")
    allowed: Seconds = Field(
        default=10 * DAY, title="Time allowed", description="It counts from when the job is taken."
    )
    pay: Credits = Field(default=0, title="Pay in credits")
    passengers: Passengers = Field(default=0, title="Living passengers", description="0 for cargo. They eat.")
    port: SystemName = Field(title="Offered at")


class Agreed(Frozen):
    name: Name
    pay: Credits


def board(world: World) -> list[Job]:
    """Where the crew is, each as it would be if they took it now. One for a place unknown to them is left out."""
    world = world.for_crew
    if not (world.state.offers and world.system and world.ship.position_known):
        return []
    here = [job for job in world.state.offers if job.posting and job.posting.port == world.system.id]
    return [job.taken_at(world.now) for job in here if job.destination in KnownWorld.of(world).chart.systems]


def _here(world: World) -> Values:
    return {"port": world.state.crews_ship.last_system or ""}


@procedure("post_job", "Offer a job at a port", Group.STORY, suggests=_here, campaign_wide=True)
def post_job(play: Play, args: NewPosting) -> None:
    state, chart = play.world.state, whole_chart(play.world)
    port, to = chart.find(args.port), chart.find(args.destination)
    if port == to:
        raise Refusal(f"A job that is offered at {port.name} must go somewhere else.")
    if any(job.name == args.name for job in jobs_in_hand(state)):
        raise Refusal(f"There is already a job called {args.name}.")
    if len(state.offers) >= MOST_OFFERS:
        raise Refusal(f"A campaign offers {MOST_OFFERS:,} jobs at most.")
    posting, due = Posting(port=port.id, pay=args.pay, allowed=args.allowed), play.now + args.allowed
    job = Job(name=args.name, passengers=args.passengers, destination=to.id, due=due, pay=args.pay, posting=posting)
    jobs.offer(play, job)
    play.log(Kind.NOTE, f"On offer at {port.name}: {job.name}")


@procedure("take_posted_job", "Take a job from the board", campaign_wide=True)
def take_posted_job(play: Play, args: Agreed) -> None:
    job = next((job for job in board(play.world) if job.name == args.name), None)
    if job is None:
        raise Refusal(f"No job called {args.name} is on the board here.")
    play.set(offers=[each for each in play.world.state.offers if each.name != job.name])
    jobs.take(play, job.but(pay=args.pay))


class Terms(Frozen):
    name: Name
    pay: Credits = Field(title="Pay")
    passengers: Passengers = Field(title="Passengers")
    left: Seconds = Field(title="Due in", description="For one on a board, from when it is taken.")


def terms_of(world: World, job: Job) -> Terms:
    due = job.taken_at(world.now).due if job in world.state.offers else job.due
    return Terms(name=job.name, pay=job.pay, passengers=job.passengers, left=max(0, due - world.now))


@procedure("change_job", "Change a job", campaign_wide=True)
def change_job(play: Play, args: Terms) -> None:
    state = play.world.state
    job = next((job for job in (*play.ship.jobs, *state.offers) if job.name == args.name), None)
    if job is None:
        raise Refusal(f"No job called {args.name} is aboard or on offer.")
    is_moved = args.left != terms_of(play.world, job).left
    new = job.but(pay=args.pay, passengers=args.passengers, due=play.now + args.left if is_moved else job.due)
    if job in play.ship.jobs:
        jobs.carry(play, *(new if each == job else each for each in play.ship.jobs))
        play.announce(Kind.SHIP, f"New terms for {job.name}: by {play.world.moment(new.due)}, {new.pay:,} cr")
        return
    if posting := job.posting:
        new = new.but(posting=posting.but(pay=args.pay, allowed=None if posting.allowed is None else args.left))
    play.set(offers=[new if each == job else each for each in state.offers])


PROCEDURES = (post_job, take_posted_job, change_job)
