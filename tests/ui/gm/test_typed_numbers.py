"""Every box for a number reads it right or refuses it."""

import pytest
from pydantic import Field

from navicomputer.engine.model.dice import D20
from navicomputer.engine.procedures.requests import Amount, Roll
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.gm.helm.answers import box_for
from navicomputer.ui.widgets.form import Form
from tests.support import CHART
from tests.ui.hands import press, type_in


class Numbers(Frozen):
    price: int = 7
    chance: int = Field(default=7, ge=0, le=100)
    rating: float = 1
    count: int | None = Field(default=None, ge=0, le=9)


@pytest.fixture
def form(qtbot):
    form = Form(Numbers, lambda: CHART)
    qtbot.addWidget(form)
    form.show()
    qtbot.waitUntil(form.isActiveWindow)
    return form


def typed(form, name, text):
    """The focus leaves the box first, as it does when OK is clicked."""
    form.editors[name].widget.setFocus()
    press("Ctrl+A")
    type_in(text)
    press("Tab")
    return getattr(checked(Numbers, form.values()), name)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("price", "1.5k", 1500),
        ("price", "-1,500", -1500),
        ("price", "+2K", 2000),
        ("rating", "1,500.25", 1500.25),
        ("rating", ".5", 0.5),
        ("rating", "2e30", 2e30),
        ("count", "3", 3),
        ("count", "None", None),
    ],
)
def test_it_is_read_right(form, name, text, value):
    assert typed(form, name, text) == value


@pytest.mark.parametrize(
    ("name", "text"),
    [("price", text) for text in ("2,5", "2.5", "1.000", "1 2", "12abc", "5-3", "1.2345k", "99999999999")]
    + [("chance", "150"), ("chance", "-5"), ("rating", "2,5"), ("rating", "0,750"), ("rating", "1_0"), ("count", "12")],
)
def test_or_it_is_refused_by_name(form, name, text):
    with pytest.raises(Refusal, match=f"{name.capitalize()} can't be '{text}': it should be a"):
        typed(form, name, text)


def test_the_arrows_step_within_the_limits(form):
    form.editors["count"].widget.setFocus()
    seen = []
    for key in ("Up", "Up", "PgUp", "PgDown", "Down"):
        press(key)
        seen.append(form.values()["count"])
    assert seen == [0, 1, 9, None, None]


def test_a_questions_boxes_read_in_the_same_way(qtbot):
    amount, roll = box_for(Amount("fine", "Fine", 0, 0, 9000)), box_for(Roll("check", "Check", D20))
    for box in (amount, roll):
        qtbot.addWidget(box)
    amount.box.setText("1.5k")
    roll.box.setText("=12 + 5")
    assert (amount.answer().value, roll.answer().value) == (1500, 17)
    roll.box.setText("=2,5")
    with pytest.raises(Refusal, match="not a roll"):
        roll.answer()
