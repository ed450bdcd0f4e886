"""The ready ships and the demo that come with each ruleset."""

import tomllib
from contextlib import closing
from pathlib import Path

from navicomputer.engine.model.ship import ShipDesign
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import AnyRules, World
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.engine.story.adventures.loading import load_adventure
from navicomputer.resources import RESOURCES
from navicomputer.slices import finished
from navicomputer.storage.campaigns import create_campaign, made_campaigns_folder, unused_path
from navicomputer.storage.file_names import file_stem

ADVENTURES = RESOURCES / "adventures"


def create_in_folder(world: World, first: Call | None = None) -> Path:
    stem = file_stem(world.state.name) or "Campaign"
    path = unused_path(made_campaigns_folder(), stem)
    with closing(create_campaign(path, world)) as campaign:
        if first:
            campaign.do(first)
    return path


def ready_ships(ruleset: AnyRules) -> list[ShipDesign]:
    listed = tomllib.loads((RESOURCES / "ships" / f"{ruleset.key}.toml").read_text(encoding="utf-8"))
    return [ShipDesign.model_validate(ship) for ship in listed["ship"]]


def create_demo(ruleset: AnyRules) -> Path:
    world = demo_world(ruleset)
    return create_in_folder(world, demo_opening(world))


def demo_opening(world: World) -> Call | None:
    """The demo's first action: loading the ruleset's adventure, if it has one."""
    from navicomputer.storage.adventures.reading import reading_adventure

    path = ADVENTURES / f"{world.ruleset.key}.toml"
    return load_adventure(adventure=finished(reading_adventure(path, world)).adventure) if path.is_file() else None


def demo_world(ruleset: AnyRules, seed: int | None = None) -> World:
    from navicomputer.storage.charts import shipped_chart

    demo, chart = ruleset.demo, shipped_chart(ruleset.chart)
    world = create_world(ruleset, chart, ready_ships(ruleset)[0], demo.origin, demo.name, seed, demo.data_age)
    return world.with_state(world.state.with_ship(plan=Trip(destination=chart.find(demo.destination).id)))
