"""Money and supplies through the real widgets."""

from navicomputer.ui.gm.helm.scene_steps import Delivering
from navicomputer.ui.gm.helm.steps import CourseLaid
from tests.support import start, world_for
from tests.ui.gm.test_first_jump import in_play, skip
from tests.ui.gm.test_story_panel import add, listed, story_of
from tests.ui.hands import cells, click, dialog_of, from_menu, let_pass, named, press, type_in


def fill_in(window, **typed):
    dialog = dialog_of(window)
    dialog.activateWindow()
    for name, text in typed.items():
        type_in(text, named(dialog, name))
    click(dialog.ok)
    window.activateWindow()


def fly(window):
    press("Ctrl+Return")
    assert isinstance(window.strip.step, CourseLaid)
    click(window.strip, "Jump")
    let_pass(window, 5)
    while window.bridge.world.ship.voyage:
        skip(window)
    click(window.strip.step.dock)
    if isinstance(window.strip.step, Delivering):
        click(window.strip.step.go)


def gauges(window):
    status = window.bridge.table.view()
    on_the_cockpit = [(gauge.at(status.time).value, gauge.most) for gauge in status.ship.gauges[-2:]]
    (fuel, tank), (food, stores) = on_the_cockpit
    assert f"Fuel: {fuel} of {tank}; Food: {food} of {stores}" in window.ship.figures.accessibleDescription()
    return fuel, food


def test_a_freighter_takes_a_job_refuels_on_the_way_and_is_paid(qtbot, screen_for):
    world = world_for("d20", skill="20", house={"running_costs": True, "fuel_capacity": 3})
    window = screen_for(start(world, mishap=[1] * 9))
    costs = window.plotter.costs
    from_menu(window, "Story", "Take a job")
    fill_in(window, **{"Cargo or passengers": "<b>Bacta</b>", "To": "Rim", "Due": "5d", "Pay in credits": "2000"})
    press("Ctrl+F")
    type_in("Rim")
    press("Return")

    # Six squares of lane are three days: 1 + 3 units at 100, and three portions at 10.
    assert window.plotter.summary.text().endswith(": 4 fuel, 430 cr")
    qtbot.waitUntil(costs.refuel.isVisible)
    assert costs.warning.text() == "This takes 4 fuel, and the ship has 3. It would run dry after 2d."
    assert costs.stops.text() == "Refuel at Middle: 3d, 5 fuel, 530 cr in all."
    assert costs.jobs.text() == "<b>Bacta</b>: clears 1,470 cr, 1d 23h to spare"

    click(costs, "Stop at Middle")
    fly(window)
    assert (window.bridge.world.ship.place.id, gauges(window)) == ("Middle", (0, 118))
    click(window.ship, "Restock, 320 cr")
    assert (window.plotter.search.text(), gauges(window)) == ("Rim", (3, 120))
    fly(window)
    click(window.ship, "Restock, 210 cr")
    from_menu(window, "Ship › Money and supplies", "Pay or receive")
    fill_in(window, Credits="75", For="A customs officer")

    (command,) = [each for each in window.commands if each.text.startswith("Ledger")]
    from_menu(window, str(command.menu), "Ledger")
    ledger = dialog_of(window)
    qtbot.waitUntil(lambda: bool(ledger.entries.rows))
    assert [row[2:] for row in cells(ledger.entries)][::-1] == [
        ("Docking at Middle, 1d", "−40", "49,960"),
        ("Bought 3 fuel at Middle", "−300", "49,660"),
        ("Bought 2 food at Middle", "−20", "49,640"),
        ("Docking at Rim, 1d", "−40", "49,600"),
        ("Delivered: <b>Bacta</b>", "+2,000", "51,600"),
        ("Bought 2 fuel at Rim", "−200", "51,400"),
        ("Bought 1 food at Rim", "−10", "51,390"),
        ("A customs officer", "−75", "51,315"),
    ]
    assert window.bridge.world.ship.credits == 50_000 + 1470 - 2 * 40 - 75


def test_the_helm_warns_before_a_jump_that_would_run_dry(screen_for):
    window = screen_for(start(world_for("d20", skill="20", house={"running_costs": True})))
    from_menu(window, "Ship › Money and supplies", "Set the fuel and food")
    fill_in(window, **{"Units of fuel": "2"})
    window.bridge.head_for("Rim")
    press("Ctrl+Return")
    assert "It would run dry after 1d." in window.strip.step.detail.text()


def test_a_job_is_added_and_ended_in_the_story_panel_with_costs_off(screen_for):
    window = screen_for(start(world_for("d20")))
    window.bridge.head_for("Rim")
    assert not any(each.isVisible() for each in (window.plotter.costs, window.ship.restock))
    add(story := story_of(window), "Job")
    fill_in(window, **{"Cargo or passengers": "Pilgrims", "Living passengers": "3", "Pay in credits": "600"})
    assert listed(story) == ["Jobs", ("Pilgrims", "3 passengers to Rim · 600 cr", "Due in 10d")]
    click(story.card, "End it…")
    fill_in(window, **{"Credits paid for it": "100"})
    assert (listed(story)[1][2], window.bridge.world.ship.credits) == ("Ended", 50_100)


def test_new_campaign_has_the_switch(qtbot, start_program):
    switcher = start_program()
    click(switcher.window.new)
    new = dialog_of(switcher.window)
    named(new, "Running costs").click()
    click(new.ok)
    assert gauges(in_play(qtbot, switcher)) == (30, 120)
