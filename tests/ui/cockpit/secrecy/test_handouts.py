"""Campaigns that differ only in secrets give the same handouts, byte for byte but for when they were made."""

import re

import pytest

from navicomputer.engine.crew.build_view import time_to
from navicomputer.engine.crew.handouts import chart_sheet, dossier_sheet, route_sheet
from navicomputer.engine.model.crew_chart import CrewChart
from navicomputer.engine.model.state import Asking
from navicomputer.galaxy.pages import Page
from navicomputer.refusal import Refusal
from navicomputer.rulesets import catalogue
from navicomputer.slices import finished
from navicomputer.ui.handouts.output import save_pdf
from tests.support import plan, start, world_for
from tests.ui.cockpit.secrecy import kinds
from tests.ui.cockpit.secrecy.pairs import pair
from tests.ui.cockpit.secrecy.tables import Sitting

_WHEN_MADE = rb"\(D:[^)]*\)|\d{4}-\d\d-\d\dT[\d:+Z-]+|uuid:[\w-]+|/ID \[[^\]]*\]"


def content(handout, path):
    finished(save_pdf(handout, None, "a4", path))
    return re.sub(_WHEN_MADE, b"", path.read_bytes())


def sheets(table):
    world = table.table.world.for_crew
    goal = world.chart.find(table.fate.world().ship.plan.destination)
    return route_sheet(world), dossier_sheet(world, goal.id), chart_sheet(world), time_to(world, goal)


@pytest.mark.parametrize("key", catalogue())
def test_secrets_change_no_handout(qapp, key, tmp_path):
    tables = clean, doomed = [Sitting(fate, bool(index), Asking.ALL) for index, fate in enumerate(pair(key, 0))]
    for hook in kinds.hooks("before_the_plot"):
        hook(doomed)
    for ours, theirs in zip(sheets(clean)[:3], sheets(doomed)[:3], strict=True):
        assert content(ours, tmp_path / "ours.pdf") == content(theirs, tmp_path / "theirs.pdf")

    def at_both(step):
        for table in tables:
            step(table)
        assert sheets(clean) == sheets(doomed)

    at_both(Sitting.plot)


def test_the_comparison_sees_a_public_difference(qapp, tmp_path):
    world = world_for("d20")
    told = world.with_state(world.state.but(dossiers={"Rim": Page(description="Dusty")}))
    assert len({content(dossier_sheet(each, "Rim"), tmp_path / "a.pdf") for each in (world, told)}) == 2


def bound_for_the_rim(world):
    campaign = start(world)
    plan(campaign, "Rim")
    return campaign.world


def test_a_classified_stop_leaves_no_name_row_or_bend():
    world = world_for("d20")
    assert "Middle" in repr(route_sheet(bound_for_the_rim(world)))
    edits = world.state.edits.with_system(world.chart.find("Middle").but(classified=True))
    world = bound_for_the_rim(world.with_state(world.state.but(edits=edits)))
    sheet = route_sheet(world)
    assert "Middle" not in repr((sheet, chart_sheet(world)))
    assert len(sheet.map.route) == len(sheet.table) - 1
    # Six squares of lane, at 12 hours each.
    assert sheet.table[-1][-1] == "3d"
    with pytest.raises(Refusal, match="not on the crew's map"):
        dossier_sheet(world, "Middle")


def test_the_crew_times_a_trip_by_the_lanes_that_they_have_charted():
    world = world_for("d20")
    rim = world.chart.find("Rim")
    blank = world.with_state(world.state.but(crew_chart=CrewChart(systems=("Home", "Rim"))))
    # Six squares: 12 hours each on the lane, and 24 in open space.
    assert (time_to(world, rim), time_to(blank, rim)) == ("About 3d away", "About 6d away")
    sheet = route_sheet(bound_for_the_rim(blank))
    assert sheet.subtitle == "an uncharted lane"
    assert not any(name in repr((sheet, chart_sheet(blank))) for name in ("Middle", "High Road"))


def test_a_picture_waits_until_the_crew_has_seen_the_world():
    world, page = world_for("d20"), Page(picture="picture:" + "a" * 24, secrets="A spy")
    world = world.with_state(world.state.but(dossiers={"Home": page, "Rim": page}))
    assert (dossier_sheet(world, "Home").picture, dossier_sheet(world, "Rim").picture) == (page.picture, None)
