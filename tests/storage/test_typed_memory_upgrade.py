"""What the released campaigns happen not to hold."""

from navicomputer.storage.upgrade import format_1

ADRIFT = {"id": None, "name": "Deep space", "x": 1.5, "y": 2.0, "z": 0.0}


def upgraded(ruleset, memory, course=None):
    ship = {"crew": [{"name": "Ann"}, {"name": "R9"}], "place": ADRIFT, "memory": memory, "course": course}
    format_1.to_typed_memory({"ruleset": ruleset, "ship": ship, "others": []})
    return ship


def test_a_slice_and_a_berth_in_deep_space_hold():
    assert upgraded("d20", {"sliced_holonet": "Deep space"})["memory"] == {"sliced_holonet": (1.5, 2, 0)}
    assert upgraded("foam", {"berthed_at": "(1.5, 2.0, 0.0)"})["memory"] == {"berthed_at": (1.5, 2, 0)}


def test_plots_get_their_banks_and_the_one_of_a_bad_course_is_marked():
    plots = [
        {"source": name, "dated": day, "ends": ["A", "B"]} for day, name in enumerate(("Navicomputer", "R9", "Sold"))
    ]
    course = {"sound": False, "plotted_at": 1, "route": {"legs": [{"start": {"id": "B"}, "end": {"id": "A"}}]}}
    ship = upgraded("5e", {"stored plots": plots, "roster": ["Ann", "R9"]}, course)
    held = ship["memory"]["stored_plots"]
    assert [(plot.get("bank"), plot["failed"]) for plot in held] == [(None, False), (2, True), (3, False)]
    assert ship["crew_ever"] == 3
