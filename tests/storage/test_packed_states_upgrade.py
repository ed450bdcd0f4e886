"""An upgrade sees each state whole, though the steps share its large fields."""

from contextlib import closing

from navicomputer.storage import step_table
from navicomputer.storage.database import connect
from navicomputer.storage.schema import lay_out, sealed
from navicomputer.storage.upgrade.format_2 import change_states


def test_a_change_reaches_shared_fields_and_leaves_them_shared():
    def change(state):
        state["now"] += len(state["kept"])
        state["changed"].append("é")
        state["renamed"] = state.pop("old")

    named = '{"kept": ["a", "b"], "changed": ["c"], "old": ["d"]}'
    with closing(connect(None)) as database:
        lay_out(database)
        for part in {"a": "[1", "b": ",2]", "c": "[3]", "d": "[4]"}.items():
            database.execute("INSERT INTO parts VALUES (?, ?, ?)", sealed(*part))
        for number in (0, 1):
            row = sealed(number, "Step", "chart", f'{{"now":{number}}}', 0, None, named)
            database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        change_states(database, [change])
        states = [step.state for step in step_table.read(database).values()]
        assert [state.rest for state in states] == ['{"now":2,"renamed":[4]}', '{"now":3,"renamed":[4]}']
        assert [list(state.large) for state in states] == [["kept", "changed"]] * 2
        assert sorted(text for (text,) in database.execute("SELECT text FROM parts")) == [",2]", "[1", '[3,"é"]']
