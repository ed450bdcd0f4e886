"""The Story panel and a system's page, through the real widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model.chapters import Sort
from navicomputer.engine.model.planned import PlannedEvent, When
from navicomputer.engine.story import chapters, deadlines, events, job_board, rivals, territories, waiting
from navicomputer.gametime import DAY
from navicomputer.ui.gm.map.dossier_commands import show_dossier
from navicomputer.ui.gm.shell.screenshot import settle
from navicomputer.ui.gm.story import adding
from navicomputer.ui.gm.story.outline import Heading
from navicomputer.ui.gm.story.panel import StoryPanel
from tests.support import start, world_for
from tests.ui.hands import choose, click, dialog_of, from_menu, press, type_in

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20")))


def story_of(window):
    from_menu(window, "Story", "All that is prepared")
    settle(window)
    return window.findChild(StoryPanel).overview


def add(story, what):
    if what in adding.USUAL:
        click(story, what)
    else:
        click(story.more)
        choose(QApplication.activePopupWidget(), what)
    dialog_of(story.window()).activateWindow()


def listed(story):
    QApplication.processEvents()
    entries = story.outline.rows.entries
    return [e.name if isinstance(e, Heading) else (e.name, e.detail, e.standing) for e in entries]


def names(story):
    return [each if isinstance(each, str) else each[0] for each in listed(story)]


def click_on(story, name):
    index = story.outline.rows.index(names(story).index(name))
    story.window().activateWindow()
    story.outline.scrollTo(index)
    QTest.mouseClick(story.outline.viewport(), LEFT, pos=story.outline.visualRect(index).center())


def plan_event(window, name, note="", **when):
    window.bridge.do(events.save_event(event=PlannedEvent(name=name, note=note, when=When(**when))))


def test_it_says_what_has_happened_to_each_thing(window):
    do, story = window.bridge.do, story_of(window)
    do(edit_chart.hide(sort="systems", name="Backwater"))
    do(edit_chart.hide(sort="lanes", name="High Road"))
    do(edit_chart.secret_blockade(sort="systems", name="Spur"))
    do(territories.write_territory(name="Syndicate", secret=True, systems=["Rim"]))

    def standings():
        return {each[0]: each[2] for each in listed(story) if not isinstance(each, str)}

    assert standings() == {
        "Blockade of Spur": "Secret",
        "Syndicate": "Secret",
        "Backwater": "Hidden",
        "High Road": "Hidden",
    }
    for name, button in (("Backwater", "Reveal"), ("High Road", "Reveal"), ("Blockade of Spur", "Lift")):
        click_on(story, name)
        click(story.card, button)
    click_on(story, "Syndicate")
    story.card.form.editors["secret"].widget.click()
    assert list(standings().values()) == ["Lifted", "Revealed", "Revealed", "Revealed"]
    assert window.bridge.world.state.territories[0].systems == ("Rim",)


def test_typing_is_saved_to_its_own_thing_as_one_step_of_undo(window):
    for name in ("Pirates", "Cards"):
        plan_event(window, name, passing="Middle")
    story = story_of(window)
    click_on(story, "Pirates")
    type_in("They want the crate", story.card.form.editors["note"].widget)
    plan_event(window, "Meanwhile", passing="Rim")
    click_on(story, "Cards")

    def notes():
        return [event.note for event in window.bridge.world.state.planned.events]

    assert notes() == ["They want the crate", "", ""]
    window.bridge.pace.undo()
    assert notes() == ["", "", ""]


def test_a_refused_change_stays_to_be_corrected(window):
    for name in ("Hound", "Fox"):
        window.bridge.do(rivals.add_rival(name=name, origin="Rim"))
    story = story_of(window)
    click_on(story, "Fox")
    type_in("Hound", box := story.card.form.editors["name"].widget)
    click_on(story, "Hound")
    assert story.card.problem.isVisible() and story.card.entry.name == "Fox"
    type_in("Vixen", box)
    press("Return")
    assert (names(story), story.card.entry.name) == (["Other ships", "Hound", "Vixen"], "Vixen")


def test_what_is_being_typed_is_saved_before_the_window_closes(window):
    plan_event(window, "Pirates", passing="Middle")
    click_on(story := story_of(window), "Pirates")
    story.card.form.editors["note"].write("Three ships")
    window.close()
    assert window.bridge.world.state.planned.events[0].note == "Three ships"


def test_chapters_group_things_and_follow_renames_and_undo(window):
    do = window.bridge.do
    plan_event(window, "Pirates", "the crate", passing="Middle")
    do(rivals.add_rival(name="Hound", origin="Rim"))
    do(edit_chart.blockade(sort="systems", name="Spur"))
    story = story_of(window)
    click_on(story, "Hound")
    click(story.chapter)
    choose(QApplication.activePopupWidget(), "Move to a new chapter")
    type_in("The chase")
    press("Return")
    do(chapters.put_in_chapter(things=[(Sort.SYSTEM_BLOCKADE, "Spur")], chapter="The chase"))
    do(rivals.order_rival(name="Hound", orders={"name": "Fox"}))
    spur = window.bridge.world.chart.find("Spur")
    do(edit_chart.edit_system(system="Spur", name="Thorn", x=spur.x, y=spur.y))
    assert names(story)[:5] == ["The chase", "Fox", "Blockade of Thorn", "Events", "Pirates"]
    story.search.setText("CRATE")
    assert names(story) == ["Events", "Pirates"]
    story.search.setText("chase thorn")
    assert names(story) == ["The chase", "Blockade of Thorn"]
    story.search.clear()
    for _ in range(4):
        window.bridge.pace.undo()
    assert names(story) == ["Events", "Pirates", "Other ships", "Hound", "Blockades", "Blockade of Spur"]


def test_a_deadline_keeps_its_chapter_when_renamed_and_leaves_it_to_no_other(window):
    do, story = window.bridge.do, story_of(window)
    do(deadlines.save_deadline(deadline={"name": "Auction", "due": 99_000}))
    do(chapters.add_chapter(name="One", things=[(Sort.DEADLINE, "Auction")]))
    click_on(story, "Auction")
    type_in("Sale", story.card.form.editors["name"].widget)
    press("Return")
    assert names(story) == ["One", "Sale"]
    click(story.card, "Remove")
    do(deadlines.save_deadline(deadline={"name": "Wedding", "due": 99_000}))
    assert names(story) == ["One", "Deadlines", "Wedding"]


def test_the_list_and_the_map_find_each_other(window):
    view = window.map
    plan_event(window, "Pirates", passing="Middle")
    window.bridge.do(rivals.add_rival(name="Hound", origin="Rim"))
    story = story_of(window)
    view.look((1, 1), 300)
    click_on(story, "Pirates")
    middle, rim = map(view.atlas.chart.find, ("Middle", "Rim"))
    assert view.spotlit == [middle.point] and view.camera.rect.contains(view.pixel_of(middle.point))
    view.look(view.atlas.flat(rim.point), 60)
    view.viewport().grab()
    at = view.pixel_of(rim.point).toPoint()
    spots = (at + type(at)(0, down) for down in (16, -16))
    QTest.mouseClick(view.viewport(), LEFT, pos=next(each for each in spots if view.other_ships.labelled_at(each)))
    assert (story.card.entry.name, window.bridge.world.ship.plan) == ("Hound", None)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.pixel_of(middle.point).toPoint())
    assert (story.card.entry.name, window.bridge.world.ship.plan) == ("Pirates", None)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.pixel_of(middle.point).toPoint())
    assert window.bridge.world.ship.plan.destination == "Middle"


def test_what_waits_says_what_begins_it_and_keeps_its_chapter_when_begun(window):
    do, story = window.bridge.do, story_of(window)
    do(waiting.prepare_deadline(name="Auction", at="Rim"))
    do(waiting.prepare_ship(name="Hound", origin="Rim"))
    do(waiting.prepare_job(name="Seed", to="Rim"))
    do(waiting.prepare_blockade(system="Spur"))
    choices = [{"name": "Run", "effects": [{"kind": "begin", "name": "Hound"}]}]
    do(events.save_event(event={"name": "Customs", "when": {"passing": "Middle"}, "choices": choices}))
    held = ["Auction", "Seed", "Hound", "Blockade of Spur"]
    keys = [(Sort.DEADLINE, "Auction"), (Sort.JOB, "Seed"), (Sort.SHIP, "Hound"), (Sort.SYSTEM_BLOCKADE, "Spur")]
    do(chapters.add_chapter(name="Later", things=keys))
    assert [each[2] for each in listed(story)[1:5]] == ["Waiting"] * 4
    for name, leads in (("Customs", "Begins Hound (Run)"), ("Hound", "Begun by Customs (Run)")):
        click_on(story, name)
        assert story.card.leads.text() == leads
    for name in held:
        click_on(story, name)
        click(story.card, "Begin")
    assert names(story)[:5] == ["Later", *held]
    assert [each[2] for each in listed(story)[1:5]] == ["Due in 3d", "Due in 10d", "Secret", "Secret"]
    click_on(story, "Customs")
    click(story.card, "End")
    assert listed(story)[-1][2] == "Over"


def test_a_systems_page_changes_all_of_it_in_one_step(window):
    before = window.bridge.world.state
    show_dossier(window.map, window.bridge.world.chart.find("Rim"))
    page = dialog_of(window)
    page.facts.editors["name"].write("Edge")
    page.facts.editors["hidden"].write(True)
    page.secrets.setPlainText("A base")
    page.message.setPlainText("Keep out")
    page.blockade.set_value("secret")
    click(page.ok)
    state = window.bridge.world.state
    assert (state.dossiers["Edge"].secrets, state.messages) == ("A base", {"Edge": "Keep out"})
    assert state.edits.hidden.systems == state.planned.blockades.systems == ("Edge",)
    window.bridge.pace.undo()
    assert window.bridge.world.state == before


def test_two_evenings_are_prepared_from_the_panel(window):
    story = story_of(window)

    def prepare(what, *typed):
        add(story, what)
        for index, text in enumerate(typed):
            if index:
                press("Tab")
            type_in(text)
        dialog = dialog_of(window)
        click(dialog.ok)
        story.window().activateWindow()
        QApplication.processEvents()

    prepare("Hidden base", "Lair", "F-9")
    prepare("World", "Haven", "H-6")
    prepare("Job", "Seed")
    prepare("Pursuer", "Hound")
    prepare("Ambush", "Stars slam back.")
    prepare("Blockade")
    prepare("Call", "Pay up")
    state = window.bridge.world.state
    assert (state.edits.hidden.systems, state.planned.blockades.systems) == (("Lair",), ("Haven",))
    assert state.rivals[0].orders.order == "follow the crew"
    assert state.crews_ship.jobs[0].destination == "Haven"
    ambush, call = state.planned.events
    assert (ambush.when.passing, ambush.line, ambush.effects[0].kind) == ("Haven", "Stars slam back.", "drop out")
    assert (call.when.arriving, call.effects[0].text) == ("Haven", "Pay up")


def test_a_job_and_what_waits_are_edited_in_place(window):
    do, story = window.bridge.do, story_of(window)
    do(job_board.post_job(name="Fruit", port="Home", destination="Rim", allowed="5d", pay=900))
    do(waiting.prepare_deadline(name="The warrant", after="3d"))
    for name, key, typed in (("Fruit", "pay", "950"), ("The warrant", "after", "4d")):
        click_on(story, name)
        type_in(typed, story.card.form.editors[key].widget)
        press("Return")
    state = window.bridge.world.state
    assert (state.offers[0].pay, state.offers[0].posting.allowed) == (950, 5 * DAY)
    assert [each.after for each in state.played.waiting.deadlines] == ["4d"]


def test_it_is_made_between_frames_and_then_takes_the_keys(screen_for):
    window = screen_for(start(world_for("d20")))
    window.story.open()
    assert window.story.layout().isEmpty()
    settle(window)
    assert window.story.overview.search.hasFocus()
