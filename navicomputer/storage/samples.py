"""The ready ships and the demo that come with each ruleset."""

import tomllib

from navicomputer.engine.founding import found
from navicomputer.engine.ruleset import Ruleset
from navicomputer.engine.ship import ShipDesign
from navicomputer.engine.travel import Trip
from navicomputer.engine.world import World
from navicomputer.resources import RESOURCES
from navicomputer.storage.charts import shipped_chart


def ready_ships(ruleset: Ruleset) -> list[ShipDesign]:
    listed = tomllib.loads((RESOURCES / "ships" / f"{ruleset.key}.toml").read_text(encoding="utf-8"))
    return [ShipDesign.model_validate(ship) for ship in listed["ship"]]


def demo_world(ruleset: Ruleset, seed: int | None = None) -> World:
    demo, chart = ruleset.demo, shipped_chart(ruleset.chart)
    world = found(ruleset, chart, ready_ships(ruleset)[0], demo.origin, demo.name, seed, demo.data_age)
    return world.with_state(world.state.but(plan=Trip(destination=chart.find(demo.destination).id)))
