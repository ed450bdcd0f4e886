import pytest

from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import square_at
from navicomputer.refusal import Refusal
from navicomputer.slices import finished
from navicomputer.storage.chart_changes import compare
from navicomputer.storage.charts import build, read_files
from tests.support import CHART


@pytest.fixture
def preview(saved):
    def preview(*contents, under=CHART):
        drafts = finished(read_files([saved(content, f"{n}.csv") for n, content in enumerate(contents)]))
        return finished(compare(under or CHART, finished(build(drafts, under))))

    return preview


def test_a_merge_adds_changes_and_skips_and_says_why(preview):
    merged = preview("name,square,region,sector\nNew,F-6,Colonies,\nportless,E-9,Mid Rim,Dry\nHome,C-5,Core,\nLost,,,")
    assert merged.added == [("New", "F-6 · Colonies")]
    assert merged.changed == [("Portless", "region: Expansion Region → Mid Rim; sector: none → Dry")]
    assert merged.skipped == [("0.csv, row 5", "Lost has no square.")]
    assert (merged.removed, merged.summary) == ([], "1 added, 1 changed, 1 skipped")


def test_a_merge_keeps_our_lanes_our_order_and_what_the_file_does_not_state(preview):
    chart = preview("name,square\nNew,F-6\nPortless,E-9\nTwin,C-5\nBase,").chart
    assert chart.lanes == CHART.lanes
    assert list(chart.systems.values())[:-1] == list(CHART.systems.values())


def test_a_system_moved_to_another_square_keeps_its_lanes(preview):
    merged = preview("name,square\nSpur,H-7")
    spur = merged.chart.find("Spur")
    assert merged.changed == [("Spur", "square: G-8 → H-7")]
    assert square_at(spur.x, spur.y) == spur.square and len(merged.chart.lanes_at(spur)) == 2


def test_of_two_namesakes_the_one_in_our_square_is_ours(preview):
    merged = preview("name,square,sector\nSpur,T-3,Far\nSpur,G-8,Near")
    assert (merged.chart.systems["Spur"].sector, merged.chart.systems["Spur (T-3)"].sector) == ("Near", "Far")


def test_another_name_matches_only_in_the_same_square(preview, read):
    ours = read("name,square,aliases\nMon Cala,U-6,Dac\nThe Spoke,C-3,\nAsh,D-4,Elm").chart
    merged = preview("name;square;region\nDac;U-6;Outer Rim\nSpoke, The;C-3;\nElm;R-9;", under=ours)
    assert [line.what for line in merged.added] == ["Elm"]
    assert merged.chart.find("Dac").region is Region.OUTER_RIM
    assert str(merged.chart.find("elm").square) == "R-9"


def test_new_lanes_may_stop_at_our_systems_and_ours_are_not_overwritten(preview):
    merged = preview("name,square\nNew,F-6", "lane,stops\nCut,New > Loner\nhigh road,Home > Yew > New")
    assert merged.chart.lanes[:-1] == CHART.lanes and merged.chart.lanes[-1].stops == ("New", "Loner")
    assert merged.skipped == [("1.csv, row 3", "the chart keeps its own high road.")] and not merged.notes


def test_merging_twice_changes_nothing_more(preview):
    files = "name,square,aliases\nSpur,T-3,\nSpur,G-8,Goad\nAsh & Elm,D-4,", "lane,stops\nCut,Elm > Loner"
    once = preview(*files).chart
    again = preview(*files, under=once)
    assert (again.chart.id, again.summary) == (once.id, "")


def test_a_replacement_lists_what_goes(preview):
    replaced = preview("name,square\nHome,C-5", under=None)
    assert {line.what for line in replaced.removed} == {*CHART.systems, *(lane.name for lane in CHART.lanes)} - {"Home"}


def test_stars_do_not_merge_into_a_grid(preview):
    with pytest.raises(Refusal, match="can't be merged"):
        preview("name,x,y,z\nSol,0,0,0")


def test_the_work_comes_in_slices_with_progress(saved):
    rows = "".join(f"World {n},C-3\n" for n in range(2000))
    shares = [step.share for step in read_files([saved(rows)]) if step.doing == "Reading chart.csv"]
    assert len(shares) >= 10 and shares == sorted(shares) and shares[-1] > 0.9


def test_a_replacement_keeps_the_best_known_systems_first(read):
    reading = read("name,square\nNew,D-4\nRim,I-5\nHome,C-5")
    assert list(finished(compare(CHART, reading)).chart.systems) == ["Home", "Rim", "New"]
