from navicomputer.ui.gm.shell.screenshot import settle
from tests.support import do, start, world_for
from tests.ui.hands import cells, dialog_of, from_menu, press, type_in


def test_a_job_is_priced_haggled_over_and_taken(screen_for):
    campaign = start(world_for("d20", house={"running_costs": True}))
    do(campaign, "post_job", name="Fruit", port="Home", destination="Rim", allowed="5d", pay=900)
    window = screen_for(campaign)
    from_menu(window, "Story › Jobs at ports", "Job board")
    board = dialog_of(window)
    settle(window)
    # Three days of lane: 1 + 3 units of fuel at 100, and three portions at 10.
    assert cells(board.model) == [("Fruit", "Rim", "5d", "3d", "430 cr", "900 cr")]
    type_in("1,000", board.pay)
    press("Return")
    assert [(job.name, job.pay) for job in campaign.state.ship.jobs] == [("Fruit", 1000)]
