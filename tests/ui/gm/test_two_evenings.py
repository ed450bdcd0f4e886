"""A story with a fork, an offered job and a hunter: prepared in the window, and played down both branches."""

import pytest

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.procedures.requests import Choose
from navicomputer.storage.campaigns import open_campaign
from navicomputer.ui.gm.helm.answer_box import AnswerBox
from navicomputer.ui.gm.helm.steps import Countdown
from navicomputer.ui.widgets.form import Form
from tests.support import crew_log, start, world_for
from tests.ui.gm.test_story_panel import add, story_of
from tests.ui.hands import click, dialog_of, from_menu, let_pass, named, press, type_in


def fill_in(window, **values):
    dialog = dialog_of(window)
    for name, value in values.items():
        dialog.findChild(Form).editors[name].write(value)
    click(dialog.ok)
    window.activateWindow()


def prepare(window):
    story = story_of(window)
    add(story, "Job on offer")
    fill_in(window, name="Pilgrims", destination="Rim", pay=900)
    add(story, "Ship for later")
    fill_in(window, name="Hound", origin="Middle", order="track the crew", drive_class=4, to="Middle")
    add(story, "Ambush")
    editor = dialog_of(window)
    type_in("Middle", editor.when.system)
    type_in("Customs", named(editor, "Name"))
    for number, (name, effect) in enumerate(
        (("Pay", {"kind": "credits", "amount": -500}), ("Run", {"kind": "begin", "name": "Hound"}))
    ):
        click(editor.scene.choices.add)
        choice = editor.scene.choices.editors[number]
        type_in(name, choice.name)
        choice.chosen.effects.add_effect(effect)
    click(editor.ok)
    window.activateWindow()


def play_until(window, done, branch):
    for _ in range(120):
        window.bridge.searches.task.finish()
        if done(window.bridge.world):
            return
        (window.strip.dialog or window).activateWindow()
        question = window.bridge.campaign.question
        if question and not question.alert and isinstance(asked := question.exchanges[-1].request, Choose):
            wanted = [key for key, label in asked.options.items() if label in (branch, "It finds the trail, to Rim")]
            for key in wanted:
                (box,) = [each for each in window.strip.step.findChildren(AnswerBox) if each.isVisible()]
                box.show_answer(Answer(value=key))
        if not (window.bridge.pace.running or isinstance(window.strip.step, Countdown)):
            if not window.strip.dialog:
                window.strip.take_focus()
            press("Return")
        let_pass(window, 10)
    pytest.fail("Enter did not get there.")


@pytest.mark.parametrize("branch", ["Pay", "Run"])
@pytest.mark.parametrize(
    ("rules", "faces"), [("d20", {"astrogation": [20], "daily": [1] * 9}), ("narrative", {"astrogation": ["SSS"]})]
)
def test_it_is_played_over_two_evenings(screen_for, tmp_path, rules, faces, branch):
    first = start(world_for(rules), tmp_path / "story.navi", **faces)
    window, credits = screen_for(first), first.state.ship.credits
    prepare(window)
    assert window.bridge.table.view().board.rows[0][0] == "Pilgrims"
    from_menu(window, "Story › Jobs at ports", "Job board")
    click(dialog_of(window).ok)
    window.bridge.head_for("Rim")
    play_until(window, lambda world: world.state.scenes and world.state.pending, branch)
    assert window.bridge.table.view().prompt.decision.options == ("Pay", "Run")
    window.close()
    first.close()

    second = open_campaign(tmp_path / "story.navi")
    second.script = first.script
    window = screen_for(second)
    play_until(window, lambda world: not world.ship.jobs, branch)
    state, paid = second.state, 500 if branch == "Pay" else 0
    assert (state.ship.place.id, state.ship.credits) == ("Rim", credits + 900 - paid)
    assert [ship.path[-1][4] for ship in state.rivals] == ([] if branch == "Pay" else ["Rim"])
    assert "Hound" not in " ".join(crew_log(second))
