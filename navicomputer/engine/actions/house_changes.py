"""Changing a campaign's house rules and rewriting its mishap tables."""

from collections.abc import Mapping

from pydantic import Field

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.tables import MishapRow, MishapTable, row_fields
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.changes import field_changes
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal, checked

MOST_ROWS = 100


class NewRules(Frozen):
    values: Values
    tables: dict[str, MishapTable] = Field(default_factory=dict)


def _printed(world: World, key: str) -> MishapTable:
    tables = {table.key: table for table in world.ruleset.tables(world)}
    if key not in tables:
        raise Refusal(f"These rules have no table called {key!r}. They have: {', '.join(tables) or 'none'}.")
    return tables[key]


def table_with(world: World, key: str, entered: object) -> MishapTable:
    """From rows as someone entered them, in any order."""
    printed, rows = _printed(world, key), []
    if not isinstance(entered, list) or not 0 < len(entered) <= MOST_ROWS:
        raise Refusal(f"{printed.title} needs from 1 to {MOST_ROWS} rows.")
    for number, values in enumerate(entered, start=1):
        try:
            rows.append(checked(MishapRow, row_fields(values, number if printed.picks else None)))
            if not rows[-1].name.strip():
                raise Refusal("It needs a name.")
        except Refusal as refusal:
            raise Refusal(f"{printed.title}, row {number}: {refusal}") from refusal
    try:
        return checked(MishapTable, dict(printed) | {"rows": sorted(rows, key=lambda row: row.low)})
    except Refusal as refusal:
        raise Refusal(f"{printed.title}: {refusal}") from refusal


def rewritten_tables(world: World, tables: Mapping[str, MishapTable]) -> dict[str, MishapTable]:
    """Those that differ from the printed ones. Each must cover the same rolls, with outcomes that the rules have."""
    for key, table in tables.items():
        printed = _printed(world, key)
        first, last, rows = table.rows[0], table.rows[-1], printed.rows
        if len(table.rows) < len(printed.picks):
            raise Refusal(f"{table.title} must begin with a row for each of: {', '.join(printed.picks)}.")
        if first.low > rows[0].low:
            raise Refusal(f"{table.title}: there is a gap before {first.name} ({first.span}). Start at {rows[0].low}.")
        if last.high < rows[-1].high:
            raise Refusal(f"{table.title}: there is a gap after {last.name} ({last.span}). Go on to {rows[-1].high}.")
        for row in table.rows:
            if odd := [name for name in row.outcomes if name not in printed.outcomes]:
                known = ", ".join(printed.outcomes)
                raise Refusal(f"{table.title}: {row.name} can't do {odd[0]!r}. Choose from: {known}.")
    return {key: table for key, table in tables.items() if table.rows != _printed(world, key).rows}


@procedure("set_house_rules", "Change the house rules", campaign_wide=True)
def set_house_rules(play: Play, args: NewRules) -> None:
    before, rules = play.world, checked(play.world.ruleset.rules, args.values)
    play.set(house_rules=rules.model_dump(mode="json", exclude_defaults=True))
    for change in field_changes(before.house, rules):
        play.log(Kind.NOTE, f"House rule changed. {change}")
    tables = rewritten_tables(play.world, args.tables)
    play.set(tables=tables)
    for table in play.world.ruleset.tables(play.world):
        if before.state.tables.get(table.key) != tables.get(table.key):
            now = "rewritten" if table.key in tables else "as printed"
            play.log(Kind.NOTE, f"House rule changed. {table.title}: {now}")


PROCEDURES = (set_house_rules,)
