"""Whatever has been prepared and played, its export imports, says the same, and changes nothing at home."""

from contextlib import suppress
from random import Random

import pytest

from navicomputer.engine.model.planned import PlannedEvent
from navicomputer.engine.story.adventures.gathering import adventure_of, as_prepared
from navicomputer.engine.story.adventures.loading import load_adventure
from navicomputer.engine.story.play_record import jobs_in_hand
from navicomputer.gametime import DAY, HOUR
from navicomputer.refusal import Refusal
from navicomputer.slices import finished
from navicomputer.storage.adventures.reading import reading_adventure
from navicomputer.storage.adventures.writing import writing_adventure
from tests.support import CHART, do, jump, start, world_for

SEEDS = range(24)
RULES = ("d20", "5e", "saga", "mm3e")
CHARTED = ("Home", "Colony", "Middle", "Rim", "Spur", "Backwater", "Hutt", "Loner")
LANES = ("Side Road", "Back Road", "Rumour", "Cut")


class Table:
    """A GM who prepares and plays at random."""

    def __init__(self, seed):
        self.dice, self.rules = Random(seed), RULES[seed % len(RULES)]
        self.campaign = start(world_for(self.rules, skill=30, seed=seed))
        do(self.campaign, "add_system", name="Haven", x=5.5, y=6.5, hidden=True)
        do(self.campaign, "add_lane", name="Cut", stops=("Colony", "Haven"), hidden=True)
        do(self.campaign, "write_territory", name="Reach", secret=True, systems=("Depths",))

    def pick(self, *among):
        return self.dice.choice(among)

    def system(self):
        return self.pick("Haven", *CHARTED)

    def ship(self):
        return self.pick("Hound", "Picket")

    def later(self):
        return self.campaign.state.now + self.dice.randint(1, 200) * HOUR

    def target(self):
        return self.pick({"sort": "systems", "name": self.system()}, {"sort": "lanes", "name": self.pick(*LANES)})

    def orders(self):
        order = self.pick("go there", "patrol", "follow the crew", "track the crew")
        return {
            "name": self.ship(),
            "origin": self.system(),
            "to": self.system(),
            "order": order,
            "look": self.pick("raider", "hauler"),
        }

    def event(self):
        when = self.pick({"date": self.later()}, {"arriving": self.system()}, {"leaving": ""}, {"into_jump": HOUR})
        effect = self.pick({"kind": "reveal", "name": self.pick("Haven", "Reach")}, {"kind": "credits", "amount": 5})
        every = self.pick(None, 3 * DAY) if "date" in when else None
        check = {"station": "pilot", "difficulty": "hard", "fail": [{"kind": "delay", "time": HOUR}]}
        choices = self.pick([], [{"name": "Run", "check": check}, {"name": "Pay", "line": "Done."}])
        more = {"choices": choices, "waiting": self.dice.random() < 0.25}
        return PlannedEvent(name=self.pick("Rent", "Hail"), when=when, effects=[effect], every=every, **more)

    def prepare(self):
        name = self.pick("Ore", "Guns", "Post")
        self.attempt(
            ("save_event", {"event": self.event()}),
            ("save_event", {"event": self.event()}),
            ("save_deadline", {"deadline": {"name": name, "at": self.pick("", self.system()), "due": self.later()}}),
            ("take_job", {"name": name, "destination": self.system(), "due": self.later(), "pay": 100}),
            (
                "post_job",
                {"name": name, "port": self.pick("Home", self.system()), "destination": self.system(), "pay": 70},
            ),
            ("write_premise", {"about": name, "opening": self.pick("", "Once."), "start": ""}),
            ("prepare_deadline", {"name": "Warrant", "after": self.pick(DAY, 3 * DAY)}),
            ("prepare_job", {"name": "Silk", "to": "Home"}),
            ("add_rival", self.orders() | {"after": self.pick(0, DAY)}),
            (self.pick("blockade", "secret_blockade", "hide"), self.target()),
            ("delete", self.target() if self.dice.random() < 0.5 else {"sort": "lanes", "name": "Rumour"}),
        )

    def play(self):
        orders = self.orders() | {"origin": ""}
        self.attempt(
            ("wait", {"time": self.dice.randint(1, 4) * DAY}),
            ("take_posted_job", {"name": self.pick("Ore", "Guns", "Post"), "pay": 90}),
            (self.pick("begin", "end"), {"name": self.pick("Warrant", "Silk", "Rent", "Hail")}),
            ("end_job", {"name": self.pick("Ore", "Guns", "Post")}),
            (self.pick("reveal", "lift_blockade"), self.target()),
            (self.pick("reveal_rival", "remove_rival", "hold_up_rival"), {"name": self.ship()}),
            ("order_rival", {"name": orders["name"], "orders": orders}),
            (self.pick("remove_event", "remove_deadline"), {"id": self.dice.randint(1, 3)}),
        )
        if self.dice.random() < 0.5:
            with suppress(Refusal):
                jump(self.campaign, self.system())
        self.settle()

    def attempt(self, *choices):
        procedure, args = self.pick(*choices)
        with suppress(Refusal):
            do(self.campaign, procedure, **args)
        self.settle()

    def settle(self):
        campaign = self.campaign
        while campaign.question or campaign.state.ship.voyage:
            if not campaign.question:
                campaign.pass_time(campaign.state.ship.voyage.arrives)
            elif campaign.question.alert:
                campaign.accept()
            else:
                campaign.answer()

    def mend(self):
        """An export refuses what names a deleted system, and says what to change."""
        state, systems = self.campaign.state, {"Haven", *CHARTED} - set(self.campaign.state.edits.deleted.systems)
        for event in state.planned.events:
            if {event.when.arriving, getattr(event.effects[0], "name", None)} - {None, "Reach", *systems}:
                do(self.campaign, "remove_event", id=event.id)
        for rival in state.rivals:
            if {rival.orders.origin, rival.orders.to} - {"", *systems}:
                do(self.campaign, "remove_rival", name=rival.name)


def through_a_file(world, path):
    finished(writing_adventure(path, adventure_of(world, CHART), {}.get))
    return finished(reading_adventure(path, world)).adventure


def in_any_order(adventure):
    tables = adventure.saved().items()
    return {f"{table}: {each}" for table, value in tables for each in (value if isinstance(value, list) else [value])}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_played_campaign_goes_round(tmp_path, seed):
    table = Table(seed)
    for step in [table.prepare] * 16 + [table.play, table.play, table.prepare] * 4:
        step()
    table.mend()
    home = table.campaign
    for world in (as_prepared(home.world), home.world):
        adventure = through_a_file(world, tmp_path / "a.toml")
        # No adventure of these touches the Wilds, and an import never hides where the crew is.
        away = start(world_for(table.rules, "Wilds"))
        away.do(load_adventure(adventure=adventure))
        assert not in_any_order(adventure_of(away.world, CHART)) ^ in_any_order(adventure)

        before = home.state
        home.do(load_adventure(adventure=adventure))
        assert [name for name, value in before if getattr(home.state, name) != value] in ([], ["played"])
        home.undo()

    prepared = adventure_of(as_prepared(home.world), CHART)
    assert not any(event.done for event in prepared.events)
    gone = home.state.edits.deleted.systems
    in_hand = {job.name for job in jobs_in_hand(home.state) if job.destination not in gone}
    assert in_hand <= {job.name for job in prepared.jobs}
