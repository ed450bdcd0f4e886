"""Files that only look like something: where the evidence is weak, the reader asks, refuses or leaves it out."""

import math

import openpyxl
import pytest

from navicomputer.refusal import Refusal
from navicomputer.slices import finished
from navicomputer.storage.charts import Corrections, build, read_chart, read_files, shipped_chart
from tests.storage.charts.test_awkward import records, squares
from tests.support import cli_json, cli_refusal

PARSEC = 3.26156
HYG = """id,hip,hd,hr,gl,bf,proper,dist,spect,con,x,y,z
0,,,,,,Homefire,0,G2V,,0,0,0
1,71,,,Kt 12,,Brindle,1,K0,Cet,1,0,0
2,72,900,,Kt 14,,,2,G5,Ori,0,2,0
3,73,,,Kt 19,,Orrow,3,F8,Lyr,0,0,3
4,74,,,,,,3,K2,Cyg,2,2,1
5,75,,,,,Orrow,3,M1,Lyr,0,0.01,3
6,76,,,,,,100000,A0,Eri,0,60000,80000
"""


def apart(chart, a, b):
    return chart.find(a).distance_to(chart.find(b))


@pytest.mark.parametrize(
    "text", [HYG, HYG.replace("id,hip,hd,hr,gl,bf,proper", "StarID,HIP,HD,HR,Gliese,BayerFlamsteed,ProperName")]
)
def test_the_hyg_catalogue(read, text):
    reading = read(text)
    assert list(reading.chart.systems) == ["Homefire", "Brindle", "Kt 14", "Orrow", "HIP 74", "HIP 75"]
    assert apart(reading.chart, "Kt 12", "Kt 19") == pytest.approx(10.31, abs=0.005)
    assert reading.chart.find("HD 900").name == "Kt 14"
    assert "parsecs" in reading.problems[0] and "unknown distance" in reading.problems[1]


@pytest.mark.parametrize(
    ("headings", "unit", "light_years"),
    [("x,y,z", "", 1), ("x,y,z", "pc", PARSEC), ("X (pc),Y (pc),Z (pc)", "", PARSEC), ("x_pc,y_pc,z_pc", "ly", 1)],
)
def test_the_gms_unit_beats_a_headings(saved, headings, unit, light_years):
    chart = read_chart([saved(f"name,{headings}\nSol,0,0,0\nRed,0,3,4")], Corrections(unit=unit)).chart
    assert apart(chart, "Sol", "Red") == pytest.approx(5 * light_years, rel=1e-5)


@pytest.mark.parametrize("headings", ["name,hip", "proper,notes"])
def test_one_of_the_catalogues_headings_does_not_mean_parsecs(read, headings):
    reading = read(f"{headings},x,y,z\nSol,,0,0,0\nRed,71.0,0,3,4")
    assert apart(reading.chart, "Sol", "Red") == 5 and "--unit pc" in reading.problems[0]
    assert reading.chart.find("Red").aliases == (("HIP 71",) if "hip" in headings else ())


def test_the_unit_on_the_command_line(capsys, saved):
    assert cli_json(capsys, "chart", saved(HYG), "--unit", "light years")["systems"][1]["x"] == 1
    assert "ly or pc" in cli_refusal(capsys, "chart", saved(HYG), "--unit", "furlongs")
    assert "field of stars" in cli_refusal(capsys, "chart", saved("name,square\nAsh,C-3"), "--unit", "pc")


WORLDS = {"Ald": (12.1, -9.9), "Bran": (13.5, -11.8), "Cor": (14.5, -13.4), "Dun": (16.3, -15.2), "Esk": (18.7, -17.6)}
WORLDS |= {"Fen": (12.5, -10.5), "Gar": (13.2, -10.3), "Isk": (6.5, -6.5), "Jorn": (20.5, -5.5)}
REACH = ("Ald", "Bran", "Cor", "Dun", "Esk")


def drawn_map(place, as_sheet):
    """Its systems and its lane. In WORLDS, x counts the letters from 1 and y the rows downward."""
    rows = [(name, f"{chr(64 + int(x))}{int(-y)}", *place(x, y)) for name, (x, y) in WORLDS.items()]
    points = [
        {"properties": {"name": name, "grid": square}, "geometry": {"type": "Point", "coordinates": at}}
        for name, square, *at in rows
    ]
    sheet = "\n".join(",".join(map(str, row)) for row in [("name", "grid", "x", "y"), *rows])
    line = {"type": "LineString", "coordinates": [place(*WORLDS[name]) for name in REACH]}
    return sheet if as_sheet else {"features": points}, {"features": [{"properties": {"name": "R"}, "geometry": line}]}


@pytest.mark.parametrize("as_sheet", [False, True])
@pytest.mark.parametrize(("across", "up", "shift"), [(1, 1, 0), (1, -1, 0), (40, -40, 13), (0.5, 0.5, -3)])
def test_lanes_take_the_scale_that_puts_systems_in_their_squares(read, across, up, shift, as_sheet):
    reading = read(*drawn_map(lambda x, y: (x * across + shift, y * up + shift), as_sheet))
    assert ([min(lane.stops, lane.stops[::-1]) for lane in reading.chart.lanes], reading.problems) == ([REACH], ())


@pytest.mark.parametrize("as_sheet", [False, True])
def test_lanes_drawn_for_positions_that_fit_no_scale_are_left_out(read, as_sheet):
    reading = read(*drawn_map(lambda x, y: (20 * math.sin(x * 7), 20 * math.sin(y * 7)), as_sheet))
    assert (len(reading.chart.systems), reading.chart.lanes) == (9, ())
    assert any("lanes are all left out" in problem for problem in reading.problems)


@pytest.mark.parametrize(
    "rows",
    [
        "Hex\tName\tUWP\tNobility\tW\n0116\tAsh\tC418031-8\tB\t5\n0326\tElm\tC602140-8\tB\t6",
        "Sector,Name,Hex,Stars\nDeep,Ash,116,G2\nDeep,Elm,326,M0",
        "Name,Hex,Dock\nAsh,0116,C3\nElm,0326,E12",
        "0116,Ash,B,5\n0326,Elm,B,6",
    ],
)
def test_a_map_of_hexes_is_refused(read, rows):
    with pytest.raises(Refusal, match="its positions are hexes"):
        read(rows)


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        ("Name,Grade,Moons\nAsh,M,2\nElm,K,11", "“Grade”"),
        ("Name,Sun\nAsh,G2\nElm,M5", "“Sun”"),
        ("Name,Dock,x,y\nAsh,C3,625,-675\nElm,E12,150,-160", "“Dock”"),
    ],
)
def test_columns_that_only_look_like_a_square_are_asked_about(read, rows, column):
    with pytest.raises(Refusal, match=column):
        read(rows)


@pytest.mark.parametrize("more", [("Grade,Moons", "M,2", "K,11"), ("Sun", "G2", "M5")])
def test_positions_beat_columns_that_only_look_like_a_square(read, more):
    rows = "Name,x,y,{}\nAsh,625,-675,{}\nElm,150,-160,{}".format(*more)
    assert squares(read(rows)) == {"Ash": "R-16", "Elm": "M-11"}


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ("Name,CoordX,CoordY\nAsh,625,-675", ["x=CoordX"]),
        ("Name,CoordX,CoordY\nAsh,625,-675", ["y=CoordY"]),
        ("Name,East,CoordY\nAsh,625,-675", ["x=East"]),
        ("Ort,East,North\nAsh,625,-675", ["x=East", "y=North"]),
        ("Name,Class,Moons\nAsh,R,16", ["column=Class"]),
        ("Name,Letter,Down by\nAsh,R,16", ["row=Down by"]),
    ],
)
def test_a_chosen_column_keeps_its_partner(capsys, saved, rows, columns):
    report = cli_json(capsys, "chart", saved(rows), *(f"--column={column}" for column in columns))
    assert [(it["name"], it["grid"]) for it in report["systems"]] == [("Ash", "R-16")]


def cluster(x, y):
    return records(("Name", "CoordX", "CoordY"), *((f"Near {n}th", x + 2 * n, y + n) for n in range(12)))


def test_a_crowd_is_judged_on_the_whole_chart(read, saved):
    far = records(("Name", "CoordX", "CoordY"), *((f"Far {n}th", 60 * n - 500, 600 - 70 * n) for n in range(20)))
    assert len(read(cluster(340, 40), far).chart.systems) == 32
    with pytest.raises(Refusal, match="would be in O-9"):
        read(cluster(340, 40))
    for at, doubts in (((340, 40), 0), ((40, 40), 1)):
        files = finished(read_files([saved(cluster(*at), "cluster.json")]))
        assert len(finished(build(files, shipped_chart())).doubts) == doubts


SYSTEMS = records(("name", "x", "y"), ("Ash", 625, -675), ("Elm", 150, -160), ("Oak", -300, 200))


@pytest.mark.parametrize(
    "stray",
    [
        {"time": {name: {"weekdays": ["One", "Two"], "months": ["Thaw", "Bloom"]} for name in "ABC"}},
        {"months": [{"name": name, "days": 30} for name in "ABCDE"]},
        {"eras": [{"name": name, "start": "dawn", "end": "dusk"} for name in "ABCDE"]},
        {"visited": ["Ash", "Elm"]},
        {"center": [0, 0], "view": {"size": [800, 600]}},
    ],
)
def test_a_stray_list_is_no_part_of_the_chart(read, stray):
    chart = read({"systems": SYSTEMS} | stray).chart
    assert (list(chart.systems), chart.lanes) == (["Ash", "Elm", "Oak"], ())


def test_lists_that_speak_of_the_chart_are_kept(read):
    more = {"hyperLanes": {"Cut": ["Ash", "Elm"]}, "Oak Run": ["Oak", "Elm"], "hidden": ["Oak"]}
    reading = read({"systems": SYSTEMS} | more)
    assert ([lane.name for lane in reading.chart.lanes], reading.hidden.systems) == (["Cut", "Oak Run"], ("Oak",))
    by_key = {it["name"]: [it["x"], it["y"]] for it in SYSTEMS}
    assert {"Ash", "Elm"} < read({"systems": by_key, "ship": {"name": "Kite", "x": 1, "y": 2}}).chart.systems.keys()


def test_a_stray_sheet_does_not_put_a_workbook_in_doubt(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", "square"])
    book.active.append(["Ash", "R-16"])
    people = book.create_sheet("People")
    for name in ("name", "Bo", "Cy", "Di", "Ed"):
        people.append([name, "status" if name == "name" else "alive"])
    book.save(tmp_path / "book.xlsx")
    assert list(read_chart([tmp_path / "book.xlsx"]).chart.systems) == ["Ash"]


@pytest.mark.parametrize("header", ["NAME,PARENT,GRID\n", ""])
def test_a_column_of_parents_gives_no_regions_of_its_own(read, header):
    rows = "Ash,Outer Rim/Arm//Ash,R8\nElm,Outer Rim/Arm//Elm,R9\nFir,Outer Rim/Arm,R9\nOak,Arm sector,R8\nYew,////,R9"
    reading = read(header + rows)
    assert [it.region_name for it in reading.chart.systems.values()] == ["Outer Rim"] * 5
    (problem,) = reading.problems
    assert "--column region=2" in problem


@pytest.mark.parametrize("heading", ["region", "port", "buoys", "hidden", "port class"])
def test_one_misjudged_column_is_a_few_problems(read, heading):
    rows = "".join(f"W{n}th,{chr(65 + n % 20)}-3,Thing {n}th\n" for n in range(100))
    problems = read(f"name,square,{heading}\n{rows}").problems
    assert len(problems) == 3 and "97 more" in problems[-1]


def test_the_preview_still_names_every_skipped_row(read):
    reading = read("name,square\n" + "".join(f"W{n}th,{('far', 'C-3', 'D-4')[n % 3]}\n" for n in range(900)))
    assert (len(reading.remarks), len(reading.problems)) == (300, 3)


@pytest.mark.parametrize(("number", "style"), [(1e10, "[h]:mm:ss"), (-1e20, "yyyy-mm-dd")])
def test_a_huge_number_in_a_date_cell_is_named(tmp_path, number, style):
    book = openpyxl.Workbook()
    for row in (["name", "square", "found"], ["Ash", "R-16", 1], ["Elm", "M-11", number]):
        book.active.append(row)
    book.active["C3"].number_format = style
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(Refusal, match=r"book\.xlsx, row 3: .* date"):
        read_chart([tmp_path / "book.xlsx"])
