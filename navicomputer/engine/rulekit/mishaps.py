"""Mishap tables and strikes, as any ruleset uses them.

The rows are in `resources/tables/KEY.toml`. A ruleset lists its `mishap_tables`, says what their printed rows do in
`outcomes`, and what points of damage mean in `take_damage`.
"""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import Field

from navicomputer.engine.actions import incidents
from navicomputer.engine.model.dice import D20, Dice
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Fault
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.status import Alert
from navicomputer.engine.model.tables import MishapRow, MishapTable, row_fields
from navicomputer.engine.model.terms import Term
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.playable import OwnOutcome
from navicomputer.engine.procedures.procedure import Group, Procedure, procedure
from navicomputer.engine.procedures.requests import Choose, Roll, Rolled, Steps
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal
from navicomputer.resources import RESOURCES

MOST_TABLE_ROLLS = 20
"""In one mishap. A GM can write a table whose every row rolls again."""
SOUND = "A sound plot."


@cache
def tables_of(ruleset: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "tables" / f"{ruleset}.toml").read_text(encoding="utf-8"))


def printed_table(ruleset: str, key: str) -> MishapTable:
    """From `resources/tables`. The rules pick a row of a picked table by the name of its outcome."""
    table = tables_of(ruleset)[key]
    picks = [row["outcome"] for row in table["rows"]] if table.get("picked") else []
    rows = [row_fields(row, number if picks else None) for number, row in enumerate(table["rows"], start=1)]
    return MishapTable.model_validate({"key": key, "title": table["title"], "rows": rows, "picks": picks})


def draw(play: Play, printed: MishapTable, terms: tuple[Term, ...] = (), dice: Dice = D20) -> Steps[MishapRow | None]:
    """Rolls on the table and puts the row before the GM, without applying it. None if the GM waves it off."""
    drawn = yield from draw_with_roll(play, printed, terms, dice)
    return drawn[0] if drawn else None


def draw_with_roll(
    play: Play, printed: MishapTable, terms: tuple[Term, ...] = (), dice: Dice = D20
) -> Steps[tuple[MishapRow, Rolled] | None]:
    """As `draw`, for rules that also go by the natural die."""
    play.under_review, table = True, play.world.table(printed)
    play.table_rolls += 1
    if play.table_rolls > MOST_TABLE_ROLLS:
        return None
    request = Roll("mishap", table.title, dice, terms, table=table)
    rolled = Rolled.of(request, (yield request))
    row = table.row(rolled.total)
    if incidents.does_only(play, row, (RollOn, NoMishap)):
        play.log(Kind.ROLL, f"{table.title}: {rolled.total}, {row.name}")
        if not play.alert and incidents.does_only(play, row, NoMishap):
            # It is still put before the GM, who may have thrown another number.
            play.alert = Alert(name=row.name, line=row.line, family=row.look, time=play.now)
        return row, rolled
    return (row, rolled) if incidents.present(play, row, rolled.total) else None


def roll(play: Play, printed: MishapTable, terms: tuple[Term, ...] = (), dice: Dice = D20) -> Steps[bool]:
    """Rolls on the table and applies the row. False if the GM waves it off."""
    if row := (yield from draw(play, printed, terms, dice)):
        yield from incidents.apply(play, row)
    return row is not None


def pick(play: Play, printed: MishapTable, key: str, instead: Mapping[str, OwnOutcome] | None = None) -> Steps[bool]:
    """Applies that row of a picked table, or whichever the GM prefers. False if the GM waves it off."""
    play.under_review, table = True, play.world.table(printed)
    # The GM may have removed a row of their own since it was chosen.
    request = Choose("mishap-row", table.title, table.names, key if key in table.names else None, table=table)
    row = table.by_pick[str((yield request).value)]
    if happens := incidents.present(play, row):
        yield from incidents.apply(play, row, instead)
    return happens


@contextmanager
def under_one_headline(play: Play) -> Iterator[None]:
    """Where several mishaps strike within it, the GM and the crew are left with an alert that names them all."""
    earlier = len(play.noticed)
    yield
    if len(struck := list(dict.fromkeys(play.noticed[earlier:]))) > 1:
        name = f"{', '.join(each.name for each in struck[:-1])} and {struck[-1].name}"
        play.alert = struck[-1].but(name=name, line="\n".join(each.line for each in struck if each.line))
        play.do(effects.SetAlert(alert=play.alert))


@dataclass(frozen=True)
class RollOn:
    """An outcome that rolls on another table, or again on its own. A row that does nothing else is no mishap itself."""

    table: MishapTable
    dice: Dice = D20
    times: int = 1

    def __call__(self, play: Play) -> Steps[None]:
        with under_one_headline(play):
            for _ in range(self.times):
                yield from roll(play, self.table, dice=self.dice)


class NoMishap:
    """The outcome of a row on which nothing happens. Only the GM learns of it."""

    def __call__(self, play: Play) -> None:
        pass


def dropping_out(outcome: OwnOutcome = lambda play: None) -> OwnOutcome:
    """An outcome that first ends the jump."""

    def steps(play: Play) -> Steps[None]:
        if play.ship.voyage:
            play.do(effects.DropOut())
        yield from outcome(play) or ()

    return steps


def add_named_fault(play: Play, fault: Fault) -> None:
    """For damage that is labelled after its printed row: under any other incident it takes that one's name."""
    incident, tables = play.incident, play.world.ruleset.tables(play.world)
    if incident and not any(
        row.name == incident.name and set(row.outcomes) & set(incident.outcomes) for each in tables for row in each.rows
    ):
        fault = fault.but(label=incident.name)
    play.do(effects.AddFault(fault=fault))


caused_by_gm = procedure("cause_mishap", "Cause a mishap", Group.GM)
"""Makes Cause a mishap of a procedure that rolls on a table."""


class WhichMishap(Frozen):
    mishap: str = Field(default="", title="Mishap")


def picked_by_gm(printed: MishapTable, needs: Callable[[World], None] = lambda world: None) -> Procedure:
    """Cause a mishap, for a picked table."""

    def choices(world: World) -> dict[str, dict[str, str]]:
        return {"mishap": world.table(printed).names}

    @procedure("cause_mishap", "Cause a mishap", Group.GM, needs=needs, choices=choices)
    def cause_mishap(play: Play, args: WhichMishap) -> Steps[None]:
        names = play.world.table(printed).names
        if args.mishap and args.mishap not in names:
            raise Refusal(f"There is no mishap called {args.mishap!r}. Choose from: {', '.join(names)}.")
        yield from pick(play, printed, args.mishap)

    return cause_mishap


def verdict(world: World, printed: MishapTable, coming: Sequence[str]) -> dict[str, Any]:
    """A course's `sound` and `verdict`, given the rows of a picked table that are to strike it."""
    names = ", ".join(world.table(printed).names[key].lower() for key in coming)
    return {"sound": not coming, "verdict": f"A mishap is to come ({names})." if coming else SOUND}


def spend(play: Play, verdict: str = SOUND, **secrets: Any) -> None:
    """The course's mishap has come, so what is left of it is sound. `secrets` are those that change."""
    if course := play.ship.course:
        play.do(effects.LayCourse(course=course.but(secrets=course.secrets | secrets, sound=True, verdict=verdict)))


def fly_on(play: Play) -> None:
    """After a mishap at the moment of arrival: a ship that it left in hyperspace has still to arrive."""
    if voyage := play.ship.voyage:
        play.do(effects.Retime(arrives=voyage.arrives))


def strike_after(play: Play, strike: Call, seconds: int) -> str:
    """Keeps it within the jump, and gives its time in words."""
    voyage = play.ship.voyage
    assert voyage
    seconds = min(max(1, seconds), voyage.arrives - play.now - 1)
    play.schedule(strike, after=seconds, in_flight=True)
    return play.world.moment(play.now + seconds)


def strike_on_the_way(play: Play, strike: Call) -> Steps[None]:
    """At a secret point of what is left of the jump."""
    voyage = play.ship.voyage
    assert voyage
    seconds = 1 + int((yield from play.fraction("strike")) * (voyage.arrives - play.now - 1))
    play.log(Kind.MISHAP, f"The mishap will strike at {strike_after(play, strike, seconds)}")


def by_chance(play: Play, drawn_as: str, name: str, label: str, options: Mapping[str, str]) -> Steps[str]:
    """One of those, unless the GM chooses another. `drawn_as` names the draw, and `name` the choice."""
    drawn = list(options)[(yield from play.pick(drawn_as, len(options)))]
    return (yield from play.choose(name, label, options, drawn))
