"""`navicomputer chart`."""

from argparse import Namespace
from collections import Counter

from navicomputer.commands import Report
from navicomputer.commands.options import corrections
from navicomputer.galaxy.own_regions import own_regions
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.storage.chart_export import as_json
from navicomputer.storage.charts import ChartReading, read_chart, shipped_chart


def run(arguments: Namespace) -> Report:
    given = corrections(arguments, arguments.files)
    reading = (
        read_chart(arguments.files, given) if arguments.files else ChartReading(shipped_chart(), (), ChartSelection())
    )
    chart, problems = reading.chart, reading.problems
    stops = {lane: [chart.systems[stop].name for stop in lane.stops] for lane in chart.lanes}
    regions = Counter(system.region_name for system in chart.systems.values())
    lines = [
        f"Systems: {len(chart.systems):,}",
        *(f"  {regions[each]:>7,}  {each}" for each in Region if regions[each]),
        *(
            f"  {regions[name]:>7,}  {name}, as {it.counts_as or 'no region'}"
            for name, it in own_regions(chart).items()
        ),
    ]
    lines += [f"Lanes: {len(chart.lanes):,}"]
    lines += [
        f"  {lane.name} ({lane.kind}): {len(names)} stops, {names[0]} to {names[-1]}" for lane, names in stops.items()
    ]
    lines += [f"Territory: {each.name}{' (secret)' if each.secret else ''}" for each in reading.territories]
    lines += [f"Problems: {len(problems):,}", *(f"  {problem}" for problem in problems)] if problems else []
    return Report("\n".join(lines), as_json(chart, reading.hidden, reading.territories) | {"problems": problems})
