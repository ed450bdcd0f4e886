"""The results that end a jump badly, and the marks that a trip leaves."""

from functools import partial

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.planned import Choice, Fork
from navicomputer.engine.model.status import Condition
from navicomputer.engine.navigation import astray
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import OwnOutcome
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import drives, faults, mishaps
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.rulesets.narrative import KEY, criticals, systems
from navicomputer.rulesets.narrative.house import Rules
from navicomputer.rulesets.narrative.sheet import Fate, Secrets

ENDINGS = mishaps.printed_table(KEY, "endings")


@procedure("strike", "Mishap")
def strike(play: Play) -> Steps[None]:
    fates = play.course.read(Secrets).fates
    mishaps.spend(play, fates=[])
    for fate in fates:
        if not (yield from mishaps.pick(play, ENDINGS, fate)):
            return


def _to_stations(outcome: OwnOutcome, play: Play) -> Steps[None]:
    """After the printed result, one of the crew may try to make the best of it. Sitting tight changes nothing."""
    alert = play.alert
    yield from outcome(play) or ()
    planned, is_lost = play.world.state.planned, play.ship.condition(systems.HULL) is Condition.DESTROYED
    if alert and play.at_table and play.world.crew_is_aboard and not is_lost and not planned.forks:
        choices = tuple(map(Choice.model_validate, tables_of(KEY)["stations"]))
        play.set(planned=planned.but(forks=[Fork(name=alert.name[:80], line=alert.line, choices=choices)]))


def _take_bearings(play: Play) -> None:
    play.set_ship(position_known=True)


def _end_the_jump(play: Play) -> None:
    if (course := play.ship.course) and play.ship.voyage:
        play.do(effects.DropOut())
        end_journey(play, course.read(Secrets))
    play.do(effects.LayCourse(course=None))


def _off_course(play: Play) -> Steps[None]:
    aim = play.ship.course.route.destination if play.ship.course else play.ship.place
    _end_the_jump(play)
    astray.come_out_at(play, (yield from astray.far_from(play, aim, play.world.rules(Rules).off_course_squares)))


def _damage_drive(play: Play) -> None:
    _end_the_jump(play)
    drives.wreck(play, Condition.DISABLED)


def _collide(play: Play) -> Steps[None]:
    _end_the_jump(play)
    yield from criticals.from_collision(play)


def end_journey(play: Play, secrets: Secrets) -> None:
    if secrets.crew_strain:
        play.announce(Kind.SHIP, f"It was a {'rough' if secrets.crew_strain > 0 else 'smooth'} trip")
        systems.strain_crew(play, secrets.crew_strain)
    if secrets.hull_trauma:
        play.announce(Kind.SHIP, "Debris struck the hull on the way out of hyperspace")
        systems.harm(play, hull=secrets.hull_trauma)
    _wear(play, secrets)


def _wear(play: Play, secrets: Secrets) -> None:
    """The price of having flown with trouble aboard."""
    rules = play.world.rules(Rules)
    if rules.mynock_strain and faults.count(play.world, systems.MYNOCKS) and not secrets.new_mynocks:
        play.announce(Kind.SHIP, "The mynocks have been feeding")
        systems.harm(play, strain=rules.mynock_strain)
    if rules.fire_strain and faults.total(play.world, systems.BURNING):
        play.announce(Kind.SHIP, "The fire has been spreading")
        systems.harm(play, strain=rules.fire_strain)
    if rules.airless_strain and systems.airless(play.world):
        play.announce(Kind.SHIP, "With life support out, the crew made the trip in its suits")
        systems.strain_crew(play, rules.airless_strain)


def infest(play: Play) -> None:
    systems.harm(play, strain=3)
    if not faults.count(play.world, systems.MYNOCKS):
        rules = play.world.rules(Rules)
        effect = f"{rules.mynock_strain} system strain each later jump"
        fields = {"effect": effect, "repair": rules.usual_repair(Condition.IMPAIRED).but(credits=0)}
        fault = faults.fault(play.world, systems.MYNOCKS, "Mynocks", Condition.IMPAIRED, systems.POWER, **fields)
        play.do(effects.AddFault(fault=fault))


OUTCOMES: dict[str, OwnOutcome] = {
    Fate.ABORT: partial(_to_stations, _end_the_jump),
    Fate.OFF_COURSE: partial(_to_stations, _off_course),
    Fate.DRIVE_DAMAGE: partial(_to_stations, _damage_drive),
    Fate.COLLISION: partial(_to_stations, _collide),
    "steadied": lambda play: systems.strain_crew(play, -2),
    "rerouted": lambda play: systems.harm(play, strain=-2),
    "bearings": _take_bearings,
    **criticals.OUTCOMES,
}
PROCEDURES = (mishaps.picked_by_gm(ENDINGS), strike)
