"""What goes into a logbook. The formats see a campaign only through this, which is where secrets are left out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from navicomputer.dates.calendar import time_of_day
from navicomputer.engine.model.log import Event, Kind, LogFilter
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.records.jumps import JUMP, Jump
from navicomputer.engine.records.passages import Voyages
from navicomputer.gametime import HOUR, MINUTE, duration
from navicomputer.storage.campaigns import SavedCampaign

Cells = tuple[str, ...]
RECORD_HEADINGS = ("From", "To", "Best time", "Ship", "Set on", "Runs")
VOYAGE_HEADINGS = ("Left", "Ship", "From", "Bound for", "Took", "Outcome")


class Table(NamedTuple):
    title: str
    headings: Cells
    rows: Iterable[Cells]


class Entry(NamedTuple):
    time: int
    text: str
    # Only the GM's edition has the rest.
    kind: str = ""
    secret: bool = False
    told: str = ""
    """What the crew's log has in its place."""
    workings: tuple[str, ...] = ()

    @property
    def clock(self) -> str:
        return time_of_day(self.time)

    @property
    def asides(self) -> tuple[str, ...]:
        return (f"The crew's log: {self.told}", *self.workings) if self.told else self.workings


class Edition:
    def __init__(
        self, campaign: SavedCampaign, players: bool, ship: int | None = None, evening: int | None = None
    ) -> None:
        self.players, self._campaign, self._ship = players, campaign, ship
        self.title = f"{campaign.state.name}: {'logbook' if evening is None else f'evening {evening}'}"
        self._numbers = None if evening is None else campaign.state.log_edits.evening(evening, campaign.log_length)
        self.subtitle = "The crew's edition" if players else "The GM's edition. It holds secrets."
        self.voyages, self.calendar = Voyages(), campaign.state.calendar
        world = campaign.world
        chart = KnownWorld.of(world).chart if players else world.state.edits.with_secrets(world.base_chart)
        self.on_grid = chart.kind == "grid"
        self.systems = chart.systems
        lanes = (
            (lane.kind, [self.systems[stop] for stop in lane.stops if stop in self.systems]) for lane in chart.lanes
        )
        self.lanes = [(kind, stops) for kind, stops in lanes if len(stops) > 1]

    def events(self) -> Iterator[Event]:
        found = self._campaign.entries(
            LogFilter(secret=False if self.players else None, ship=self._ship, numbers=self._numbers)
        )
        return map(Event.as_told, found) if self.players else found

    def entries(self) -> Iterator[Entry]:
        return (Entry(event.time, event.text) if self.players else _in_full(event) for event in self.events())

    def find_voyages(self) -> Iterator[str]:
        """Fills `voyages`, with an empty piece of text after each jump."""
        self.voyages = Voyages()
        wanted = LogFilter(having=JUMP, ship=self._ship, numbers=self._numbers)
        hidden = self._hidden_arrivals() if self.players else set()
        for event in self._campaign.entries(wanted):
            jump = Jump.of(event)
            if (jump.with_crew and (event.ship, event.time) not in hidden) or not self.players:
                self.voyages.add(event.ship, jump.as_told() if self.players else jump)
            yield ""

    def _hidden_arrivals(self) -> set[tuple[int, int]]:
        """The ship and time of each entry of travel that the GM has hidden. A jump that ended then goes with it."""
        hidden = (number for number, text in self._campaign.state.log_edits.told.items() if not text)
        filters = (LogFilter(kind=Kind.TRAVEL, numbers=range(number, number + 1)) for number in hidden)
        return {(event.ship, event.time) for wanted in filters for _, event in self._campaign.events(wanted)}

    def tables(self) -> list[Table]:
        """Those with anything in them."""
        records = Table("Best times", RECORD_HEADINGS, list(self.record_rows()))
        voyages = Table("Voyages", VOYAGE_HEADINGS, self.voyage_rows())
        return [records] * bool(records.rows) + [voyages] * bool(self.voyages.passages)

    def record_rows(self) -> Iterator[Cells]:
        for record in self.voyages.records():
            first, last, time = record.best.first, record.best.last, _run_time(record.best.seconds)
            yield (
                first.origin.name,
                last.end.name,
                time,
                last.ship,
                self.calendar.moment(last.ended),
                f"{record.runs:,}",
            )

    def voyage_rows(self) -> Iterator[Cells]:
        for passage in self.voyages.passages:
            first, time = passage.first, _run_time(passage.seconds)
            yield (
                self.calendar.moment(first.departed),
                first.ship,
                first.origin.name,
                first.bound_for.name,
                time,
                passage.outcome,
            )


def _run_time(seconds: int) -> str:
    """To the minute, from an hour up."""
    return duration(seconds if seconds < HOUR else seconds - seconds % MINUTE, units=3)


def _in_full(event: Event) -> Entry:
    workings = tuple(
        f"{tally.title} {tally.text}: {', '.join(f'{label} {value}' for label, value in tally.rows)}"
        for tally in event.tallies
        if tally.terms
    )
    told = event.public if event.public and event.public != event.text else ""
    return Entry(event.time, event.text, event.kind.value, event.public is None, told, workings)
