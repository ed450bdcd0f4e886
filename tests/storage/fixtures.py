"""Writes a campaign of each ruleset in today's format, for a release to keep: `python -m tests.storage.fixtures`.

Those of earlier formats stay as they are, to prove the migrations.
"""

import json
import os
import shutil
import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from navicomputer.engine.actions import gm
from navicomputer.engine.model.adventure import Adventure
from navicomputer.engine.model.state import JUMP, PLOT, Asking
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.engine.story import choices
from navicomputer.engine.story.prepared import prepared
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import create_campaign, open_campaign
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import demo_opening, demo_world, ready_ships
from navicomputer.storage.schema import FORMAT_VERSION
from tests.storage.keeping import note
from tests.storage.released import logged, played_on, seen
from tests.support import CHART, do, plan

FOLDER = Path(__file__).with_name("campaigns")
TODAYS = FOLDER / f"format-{FORMAT_VERSION}"
SECRET, UNDONE = "Zéphyr <is> the spy", "This was undone"


def settle(campaign):
    while campaign.question:
        (campaign.accept if campaign.question.alert else campaign.answer)()


def set_out(campaign, destination):
    plan(campaign, destination)
    campaign.do(PLOT)
    settle(campaign)
    if not campaign.state.ship.voyage and not campaign.objection(JUMP):
        campaign.do(JUMP)
    while campaign.question and not campaign.state.ship.voyage:
        (campaign.accept if campaign.question.alert else campaign.answer)()


def play(campaign, origin, destination):
    """There and half of the way back, or to the first question on the way back. False if the dice had other ideas."""
    set_out(campaign, destination)
    while campaign.state.ship.voyage:
        settle(campaign)
        campaign.pass_time(campaign.state.agenda[0].at if campaign.state.agenda else 0)
    settle(campaign)
    if campaign.state.ship.place.id != destination or campaign.state.ship.faults:
        return False
    note(campaign, SECRET)
    campaign.do(gm.ask_for(asking=Asking.ALL))
    set_out(campaign, origin)
    if not (voyage := campaign.state.ship.voyage):
        return False
    campaign.pass_time((voyage.departed + voyage.arrives) // 2)
    note(campaign, UNDONE)
    campaign.undo()
    return campaign.state.ship.voyage is not None


def write(key, folder):
    ruleset, path = ruleset_named(key), folder / f"{key}.navi"
    chart = CHART if ruleset.chart_kind == "grid" else shipped_chart(ruleset.chart)
    ends = ("Home", "Colony") if chart is CHART else (ruleset.demo.origin, ruleset.demo.destination)
    origin, destination = (chart.find(name).id for name in ends)
    for seed in range(100):
        with closing(
            create_campaign(None, create_world(ruleset, chart, ready_ships(ruleset)[0], origin, seed=seed))
        ) as campaign:
            if play(campaign, origin, destination):
                path.unlink(missing_ok=True)
                campaign.save_copy(path)
                return path
    raise SystemExit(f"No seed gave a clean voyage under {key}.")


def tell_a_story(key, path):
    """The demo with one of each thing that a GM prepares, played as far as the crew's first choice."""
    world = demo_world(ruleset := ruleset_named(key), seed=11)
    here, goal, player = world.ship.place.id, world.ship.plan.destination, world.ship.crew[0].name
    later = {"waiting": True, "after": "9d"}
    whisper = {"kind": "message", "text": SECRET, "to": [player]}
    more = {
        "events": [{"name": "Rent", "when": {"after": "20d"}, "every": "30d", "effects": [whisper]}],
        "deadlines": [{"name": "The auction", "at": goal, **later}],
        "jobs": [{"name": "Ore", "to": goal, **later}, {"name": "Mail", "to": goal, "after": "9d", "offered_at": here}],
        "ships": [
            {"name": "Hound", "from": goal, "order": "track the crew", "after": "30d", "look": "raider", "hull": 80},
            {"name": "Picket", "from": here, "to": goal, "order": "patrol", **later},
        ],
        "blockades": [{"system": goal, "waiting": True}],
    }
    with closing(create_campaign(path, world)) as campaign:
        campaign.do(demo_opening(world))
        do(campaign, "load_adventure", adventure=Adventure.model_validate(more))
        do(campaign, "add_chapter", name="Act one", things=[item.filed_as for item in prepared(campaign.world)][:3])
        do(campaign, "add_ship", design=ready_ships(ruleset)[1])
        do(campaign, "tell_privately", text=SECRET, to=[player])
        campaign.do(gm.ask_for(asking=Asking.PLAYERS))
        for _ in range(60):
            if question := campaign.question:
                if campaign.state.pending.call.procedure == choices.choose.id:
                    break
                (campaign.accept if question.alert else campaign.answer)()
            elif voyage := campaign.state.ship.voyage:
                campaign.pass_time(voyage.arrives)
            else:
                campaign.do(JUMP if campaign.state.ship.course else PLOT)
        else:
            raise SystemExit(f"The crew had no choice to make under {key}.")


def record_of(path, scratch):
    """As `released.record` gives it."""
    with closing(open_campaign(Path(shutil.copy(path, scratch)))) as campaign:
        log, steps = logged(campaign), [seen(campaign)]
        while campaign.undoes:
            campaign.undo()
            steps.insert(0, seen(campaign))
        while campaign.redoes:
            campaign.redo()
        current = len(steps) - 1
        return {"steps": steps, "current": current, "log": log, "played_on": {current: played_on(campaign)}}


def write_stories(folder):
    with TemporaryDirectory() as home, tarfile.open(folder / "stories.tar.xz", "w:xz") as archive:
        os.environ["NAVICOMPUTER_HOME"] = home
        for key in catalogue():
            tell_a_story(key, path := Path(home, f"{key}-story.navi"))
            record = record_of(path, Path(home, f"{key}-copy.navi"))
            path.with_suffix(".json").write_text(json.dumps(record), "utf-8")
            for each in (path, path.with_suffix(".json")):
                archive.add(each, each.name)


if __name__ == "__main__":
    TODAYS.mkdir(parents=True, exist_ok=True)
    for key in catalogue():
        write(key, TODAYS)
    write_stories(TODAYS)
