"""An adventure's jobs. The crew takes each as soon as they know of its destination and have room."""

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.state import GameState
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.effects import Effect
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.story import jobs
from navicomputer.gametime import duration


class _SetOffers(Effect):
    offers: tuple[Job, ...]

    def on(self, world: World) -> GameState:
        return world.state.but(offers=self.offers)


def offer(play: Play, job: Job) -> None:
    if _can_take(play.world, job):
        _take(play, job)
    else:
        play.do(_SetOffers(offers=(*play.world.state.offers, job)))


def take_offers(before: World, play: Play) -> None:
    for job in play.world.state.offers if play.world.crew_is_aboard else ():
        if job.due < play.now or any(each.name == job.name for each in play.ship.jobs):
            play.log(Kind.NOTE, f"No longer on offer: {job.name}")
        elif _can_take(play.world, job):
            _take(play, job)
        else:
            continue
        play.do(_SetOffers(offers=tuple(each for each in play.world.state.offers if each != job)))


def _can_take(world: World, job: Job) -> bool:
    return job.destination in world.chart.systems and len(world.ship.jobs) < jobs.MOST_JOBS


def _take(play: Play, job: Job) -> None:
    jobs._carry(play, *play.ship.jobs, job)
    to, left = play.world.chart.systems[job.destination].name, duration(job.due - play.now)
    play.announce(Kind.SHIP, f"Took a job: {job.name}, to {to} in {left}, {job.pay:,} cr")
