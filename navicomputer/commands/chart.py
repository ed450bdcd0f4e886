"""`navicomputer chart`."""

from argparse import Namespace
from collections import Counter

from navicomputer.commands import Report
from navicomputer.galaxy.regions import Region
from navicomputer.storage.charts import read_chart, shipped_chart


def run(arguments: Namespace) -> Report:
    reading = read_chart(arguments.files) if arguments.files else None
    chart, problems = (reading.chart, reading.problems) if reading else (shipped_chart(), ())
    systems = [
        {"name": s.name, "grid": s.square and str(s.square), "region": s.region, "sector": s.sector}
        for s in chart.systems.values()
    ]
    stops = {lane: [chart.systems[stop].name for stop in lane.stops] for lane in chart.lanes}
    regions = Counter(system.region for system in chart.systems.values())
    lines = [f"Systems: {len(systems):,}", *(f"  {regions[each]:>7,}  {each}" for each in Region if regions[each])]
    lines += [f"Lanes: {len(chart.lanes):,}"]
    lines += [
        f"  {lane.name} ({lane.kind}): {len(names)} stops, {names[0]} to {names[-1]}" for lane, names in stops.items()
    ]
    lines += [f"Problems: {len(problems):,}", *(f"  {problem}" for problem in problems)] if problems else []
    lanes = [{"name": lane.name, "kind": lane.kind, "stops": names} for lane, names in stops.items()]
    return Report("\n".join(lines), {"systems": systems, "lanes": lanes, "problems": problems})
