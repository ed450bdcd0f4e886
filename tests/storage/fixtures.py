"""Writes a campaign of each ruleset in today's format, for a release to keep: `python -m tests.storage.fixtures`.

Those of earlier formats stay as they are, to prove the migrations.
"""

from contextlib import closing
from pathlib import Path

from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import JUMP, PLOT, Asking
from navicomputer.engine.session.new_campaign import create_world
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.campaigns import create_campaign
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import ready_ships
from navicomputer.storage.schema import FORMAT_VERSION
from tests.storage.keeping import note
from tests.support import CHART, plan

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


if __name__ == "__main__":
    TODAYS.mkdir(parents=True, exist_ok=True)
    for key in catalogue():
        write(key, TODAYS)
