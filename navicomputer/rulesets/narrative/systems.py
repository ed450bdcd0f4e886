"""The ship and its crew as damage has left them."""

from dataclasses import dataclass

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import CrewMember, Station
from navicomputer.engine.model.status import Condition, Fact, Gauge, Part
from navicomputer.engine.model.systems import DEAD_IF_DAMAGED, SystemRow
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit import checks, drives, faults
from navicomputer.engine.rulekit.checks import change_skills
from navicomputer.engine.rulekit.points import Points
from navicomputer.rulesets.narrative.sheet import MOST_POINTS, Sheet, Skills

HULL, ENGINES, SHIELDS, POWER, LIFE_SUPPORT = "hull", "engines", "shields", "power", "life_support"
CRITICAL, MYNOCKS = "critical hit", "mynocks"
ZONES = ("fore", "port", "starboard", "aft")
SPEED, HALVED, BURNING, UNSTEADY = "speed", "thresholds halved", "burning", "unsteady power"

ROWS = (
    SystemRow(Part.SENSORS),
    SystemRow(Part.COMMS, out_when=DEAD_IF_DAMAGED),
    SystemRow(Part.WEAPONS),
    SystemRow(Part.SHIELDS),
    SystemRow(Part.LIFE_SUPPORT, saved_as=LIFE_SUPPORT),
    SystemRow(Part.HULL),
    SystemRow(Part.GEAR, "Landing gear", "landing_gear"),
    SystemRow(Part.POWER),
    SystemRow(Part.ENGINES, "Sublight engines"),
    *drives.ROWS,
)


def _threshold(world: World, whole: int) -> int:
    return whole // 2 if faults.total(world, HALVED) else whole


TRAUMA = Points("Hull trauma", "hull_trauma", "hull_most", counts_up=True, limit=_threshold)
STRAIN = Points("System strain", "system_strain", "strain_most", POWER, counts_up=True, limit=_threshold)


def damaged_by(world: World, percent: float) -> bool:
    return any((taken := each.lost(world)) and taken * 100 >= each.most(world) * percent for each in (TRAUMA, STRAIN))


def defence(world: World, zone: str) -> int:
    if world.ship.condition(SHIELDS).is_out:
        return 0
    return max(0, int(getattr(world.sheet(Sheet), f"defence_{zone}")) + faults.total(world, zone))


def speed(world: World) -> int:
    return 0 if world.ship.condition(ENGINES).is_out else max(0, world.sheet(Sheet).speed + faults.total(world, SPEED))


def airless(world: World) -> bool:
    return world.ship.condition(LIFE_SUPPORT).is_out


def can_compute(world: World) -> bool:
    """Whether the ship has a sound navicomputer or a sound astromech."""
    computers = filter(world.works, (drives.NAVICOMPUTER, drives.ASTROMECH))
    return any(world.ship.condition(key) is Condition.OK for key in computers)


def faulty_drive(world: World) -> bool:
    return world.ship.condition(drives.to_plot_for(world).system) is Condition.IMPAIRED


def grounded(world: World) -> str | None:
    if world.ship.condition(HULL) is Condition.DESTROYED:
        return "The ship is destroyed."
    if world.ship.condition(POWER).is_out:
        return "The ship has no power."
    for each in (TRAUMA, STRAIN):
        if each.is_out(world):
            return f"{each.label} is past its threshold, and the ship is disabled."
    return drives.dead(world)


@dataclass(frozen=True)
class Skill:
    name: str
    characteristic: str
    station: Station

    def dice(self, member: CrewMember) -> list[int]:
        skills = member.read(Skills)
        return sorted((getattr(skills, self.characteristic), getattr(skills, self.name.lower())), reverse=True)

    def best(self, world: World) -> CrewMember | None:
        return checks.best(checks.able(world), self.dice, self.station)


ASTROGATION = Skill("Astrogation", "intellect", Station.ASTROGATOR)
MECHANICS, PILOTING = Skill("Mechanics", "intellect", Station.ENGINEER), Skill("Piloting", "agility", Station.PILOT)
COMPUTERS, GUNNERY = Skill("Computers", "intellect", Station.COMMS), Skill("Gunnery", "agility", Station.GUNNER)
SKILLS = {skill.name.lower(): skill for skill in (ASTROGATION, MECHANICS, PILOTING, COMPUTERS, GUNNERY)}


def _held(points: int) -> int:
    return max(0, min(MOST_POINTS, points))


def harm(play: Play, hull: int = 0, strain: int = 0) -> None:
    """Less than nothing mends."""
    sheet = play.world.sheet(Sheet)
    trauma, strained = _held(sheet.hull_trauma + hull), _held(sheet.system_strain + strain)
    play.do(effects.SetSheet(values={"hull_trauma": trauma, "system_strain": strained}))


def strain_crew(play: Play, strain: int) -> None:
    before = play.ship.crew
    play.do_unlisted(change_skills(play.world, lambda member: {"strain": _held(member.read(Skills).strain + strain)}))
    if any(old.read(Skills) != new.read(Skills) for old, new in zip(before, play.ship.crew, strict=True)):
        amount = "all their" if strain == -MOST_POINTS else abs(strain)
        play.announce(Kind.SHIP, f"All aboard {'suffer' if strain > 0 else 'recover'} {amount} strain")


def gauges(world: World) -> list[Gauge]:
    """Each counts up to its threshold. The crew's is that of whoever is nearest to theirs."""
    shown = {each.label: (each.lost(world), each.most(world)) for each in (TRAUMA, STRAIN)}
    if world.ship.condition(HULL) is Condition.DESTROYED:
        shown = {label: (max(taken, most), most) for label, (taken, most) in shown.items()}
    if crew := [member.read(Skills) for member in world.ship.crew]:
        weariest = min(crew, key=lambda skills: skills.strain_threshold - skills.strain)
        shown["Crew strain"] = weariest.strain, weariest.strain_threshold
    return [
        Gauge(label=label, value=taken, most=most, counts_up=True) for label, (taken, most) in shown.items() if most
    ]


def facts(world: World) -> list[Fact]:
    found = {
        "Speed": str(speed(world)),
        "Armour": str(world.sheet(Sheet).armour),
        "Defence": "/".join(str(defence(world, zone)) for zone in ZONES),
        "Criticals": str(faults.count(world, CRITICAL)),
    }
    return [*drives.facts(world), *Fact.each(found)]
