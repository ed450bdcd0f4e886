"""Four phones and a TV, in real browsers. `test_browsers.py` runs this.

With NAVICOMPUTER_BROWSER=webkit it uses WebKitGTK, which needs a display. NAVICOMPUTER_PICTURES names a folder for a
screenshot of each state.
"""

import os
import shutil
import time
from pathlib import Path

import psutil
import pytest
from PySide6.QtGui import QImage
from selenium import webdriver
from selenium.webdriver import ActionChains

from navicomputer.engine.actions import repairs
from navicomputer.engine.actions.private_words import tell_privately
from navicomputer.engine.crew.prompts import entered_answer
from navicomputer.engine.crew.view import Phase
from navicomputer.engine.model.state import Asking
from navicomputer.engine.model.status import Part
from navicomputer.ui.gm.shell.launch import WindowSwitcher
from navicomputer.ui.style import application
from tests.outputs.support import CREW, crewed, prepared
from tests.support import OPEN_CAMPAIGNS, gm_log, start
from tests.ui.hands import dialog_of

# Selenium's WebKit driver warns of a call that it makes itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")
ADDRESS = "10.77.0.1"
MARKUP = "<img src=x onerror=document.title='broken'> & <b>bold</b>"
_FIND = """return [...document.querySelectorAll("button, summary")]
    .filter((each) => each.getClientRects().length && !each.disabled && !each.matches("details:not([open]) button"))
    .find((each) => (each.getAttribute("aria-label") ?? each.textContent).trim().startsWith(arguments[0]))"""


def until(condition, seconds=30):
    """The GM's screen goes on running meanwhile."""
    ends = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < ends, "it never happened"
        for _ in range(10):
            application().processEvents()
            time.sleep(0.003)
    return found


def new_driver():
    if os.environ.get("NAVICOMPUTER_BROWSER") == "webkit":
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        driver = webdriver.WebKitGTK(options=options, service=service)
        driver.set_window_size(390, 760)
        return driver
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = ("disable-background-networking", "disable-component-update", "disable-sync", "no-first-run")
    # In its namespace this runs as root, and Chromium then has no sandbox of its own.
    for switch in ("headless", "disable-gpu", "no-sandbox", "disable-dev-shm-usage", *quiet):
        options.add_argument(f"--{switch}")
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": {"width": 320, "height": 620}})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


class Phone:
    def __init__(self):
        self.driver = new_driver()
        self.run = self.driver.execute_script

    @property
    def text(self):
        return self.run("return document.body.innerText").casefold()

    def sees(self, words, picture=None):
        try:
            until(lambda: words.casefold() in self.text)
        except AssertionError:
            pytest.fail(f"{words!r} is not in {self.text!r}")
        assert self.run(
            "return [...document.querySelectorAll('html, main')].every((it) => it.scrollWidth <= it.clientWidth)"
        )
        self.picture(picture)

    def picture(self, name):
        if name and (folder := os.environ.get("NAVICOMPUTER_PICTURES")):
            self.driver.save_screenshot(f"{folder}/{len(list(Path(folder).iterdir())):02} {name}.png")

    def control(self, words):
        found = until(lambda: self.run(_FIND, words))
        self.run("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def tap(self, *captions):
        for words in captions:
            self.control(words).click()

    def type(self, box, text):
        self.driver.find_element("id", box).send_keys(text)

    def sleep(self, asleep=True):
        for process in psutil.Process(self.driver.service.process.pid).children(recursive=True):
            process.suspend() if asleep else process.resume()
        if not asleep:
            self.run("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.fixture(scope="session")
def qapp():
    return application()


@pytest.fixture(scope="module")
def phones():
    opened = {}
    try:
        for name in CREW:
            opened[name] = Phone()
        yield opened
    finally:
        for phone in opened.values():
            phone.sleep(False)
            phone.driver.quit()


class Gm:
    def __init__(self, path):
        self.path, self.port = path, 0
        self.start()

    def start(self):
        self.switcher = WindowSwitcher((ADDRESS, self.port))
        self.switcher.start(self.path)
        self.window = self.switcher.window
        self.bridge, self.panel = self.window.bridge, self.window.cockpit.panel
        self.table, self.serving = self.bridge.table, self.window.cockpit.datapads.serving
        self.port = self.serving.host.port

    def take(self, words):
        until(lambda: words in self.panel.waiting.text())
        self.panel.take.click()

    def decide(self):
        """All that is the GM's."""
        while (question := self.bridge.campaign.question) and not (self.table.prompt and self.table.prompt.request):
            is_event = question.alert and question.alert.name in ("Customs", "A call")
            self.bridge.do(lambda it: it.accept() if is_event else it.wave_off() if question.alert else it.answer())  # noqa: B023

    def go_on(self):
        self.bridge.pace.go_on()
        self.decide()
        self.bridge.pace.set_speed(8)


@pytest.fixture
def gm_for(qapp, tmp_path):
    opened = []

    def begin(rules):
        start(crewed(rules), tmp_path / "evening.navi", Asking.PLAYERS)
        OPEN_CAMPAIGNS.pop().close()
        opened.append(Gm(tmp_path / "evening.navi"))
        return opened[0]

    yield begin
    opened[0].table.black_out(False)
    opened[0].window.close()


@pytest.mark.parametrize("rules", ["narrative", "d20"])
def test_a_whole_jump_with_four_seats(rules, phones, gm_for):
    gm, (ana, pip, eng, com) = gm_for(rules), phones.values()
    for name, phone in phones.items():
        phone.driver.get(gm.serving.link)
        assert phone.run("return isSecureContext") is False
        phone.sees("Tap your name", name == "Ana" and "joining")
        phone.tap(name)
        phone.sees("Waiting for the GM", name == "Ana" and "waiting")
        gm.take(f"{name}? Phone")
        phone.sees(f"{name} · {CREW[name]}", name == "Ana" and "at rest")
    choices = [{"name": "Pay the fine"}, {"name": "Run for it"}]
    gm.bridge.do(prepared(name="Customs", when={"into_jump": 3600}, line="Heave to.", look="patrol", choices=choices))
    call = {"kind": "message", "caller": "Vex", "text": "Turn back while you can."}
    gm.bridge.do(prepared(name="A call", when={"into_jump": 7200}, effects=[call]))

    ana.tap("Map")
    until(lambda: ana.run("return performance.getEntriesByType('resource').some((it) => it.name.endsWith('/map'))"))
    ana.type("search", "rim")
    ana.tap("Rim")
    ana.sees("About", "map")
    ana.tap("Route and options")
    ana.sees("Plot in one round", "options")
    ana.tap("Propose this course")
    focused = application().focusWidget()
    until(lambda: "Ana proposes Rim" in gm.panel.waiting.text())
    assert application().focusWidget() is focused and gm.bridge.world.ship.plan is None
    gm.panel.take.click()
    gm.table.stage(showing_odds=True)
    ana.tap("Now")
    ana.sees("Plot succeeds", "routes")
    assert gm.window.strip.step.go.text() == "Ask Ana"
    gm.window.strip.step.go.click()

    ana.sees("Your roll", "a roll")
    pip.sees("Ana rolls", "another's roll")
    ana.driver.refresh()
    ana.tap("I rolled real dice", *(["success", "success", "advantage"] if rules == "narrative" else ["20"]))
    ana.sees("Send this roll", "real dice")
    # A double tap, and another that comes late.
    late = ana.control("Send this roll")
    ana.run("const it = (window.late = arguments[0]); it.click(); it.click()", late)
    ana.sees("Ana entered")
    assert "your roll" not in ana.text
    ana.run("window.late.click()")
    ana.sees("no longer being asked")
    if rules == "narrative":
        ana.tap("Buy for")
        ana.sees("✓ 1", "spending")
        assert len(gm.window.strip.dialog.box.bought) == 1
        gm.window.strip.dialog.spend.click()
    gm.decide()
    assert sum("(entered)" in line for line in gm_log(gm.bridge.campaign)) == 1

    eng.sleep()
    gm.bridge.pace.arm()
    gm.decide()
    pip.tap("Hold to punch it")
    pip.sees("Jump now", "armed")
    assert gm.bridge.pace.armed and "punch" not in com.text
    lever = pip.control("Hold to punch it")
    ActionChains(pip.driver).click_and_hold(lever).perform()
    until(lambda: gm.table.view().phase is Phase.COUNTDOWN)
    ActionChains(pip.driver).release().perform()
    com.sees("Jump in", "countdown")
    com.sees("In hyperspace", "in the tunnel")
    eng.sleep(False)
    eng.sees("In hyperspace")

    gm.go_on()
    for phone, choice in ((ana, "Run for it"), (pip, "Run for it"), (eng, "Pay the fine")):
        phone.tap(choice)
    until(lambda: "Pay the fine: Eng · Run for it: Ana, Pip" in gm.window.strip.step.detail.text())
    ana.sees("Ana, Pip", "a vote")
    gm.bridge.do(tell_privately(text=MARKUP, to=["Pip"]))
    eng.tap("Private")
    eng.type("note", MARKUP)
    eng.tap("Send")
    eng.sees("You wrote", "a note")

    gm.window.close()
    com.sees("No answer from the GM", "lost")
    gm.start()
    until(lambda: gm.table.seated == CREW.keys())
    until(lambda: "no answer" not in com.text)
    pip.tap("Private")
    pip.sees("Tap to reveal", "a secret")
    pip.tap("Tap to reveal")
    pip.sees(MARKUP, "a secret revealed")
    assert len(gm.table.mail.read) == 1 and pip.driver.title == "Datapad"
    ana.tap("Private")
    assert "for you alone" not in ana.text
    gm.take(f"Eng writes: {MARKUP}")
    dialog_of(gm.window).ok.click()
    eng.sees("the GM has read")

    gm.bridge.do(lambda campaign: campaign.answer())
    gm.go_on()
    com.sees("Turn back while you can", "a call")
    pip.tap("Now")
    pip.sees("Com, check your datapad", "another's call")
    com.tap("Put it on the screen")
    pip.sees("Turn back while you can")
    gm.table.clear_call()
    while gm.bridge.world.ship.voyage:
        gm.go_on()
        until(lambda: not gm.bridge.pace.running)
    pip.sees("At rest", "arrived")
    assert gm.table.view().place == "Rim"

    world = gm.bridge.world
    drive = next(each for each in world.fitted.values() if each.part is Part.HYPERDRIVE)
    gm.bridge.do(repairs.inflict(fault=world.ruleset.damage(world, drive)[0]))
    eng.tap("Ship")
    eng.sees("Credits", "the ship")
    eng.tap("Propose this repair")
    eng.sees("Proposed to the GM", "damage")
    assert "Eng proposes a repair" in gm.panel.waiting.text()
    com.tap("Log")
    com.sees("Message from Vex", "the log")
    gm.table.black_out()
    until(lambda: not com.text.strip())
    gm.table.black_out(False)
    gm.window.cockpit.datapads.change_keys()
    com.sees("Scan the code again", "an old key")
    com.driver.get(gm.serving.link)
    com.sees("Com · comms")


def test_a_browser_shows_a_whole_jump_with_no_cockpit_window(phones, gm_for):
    gm, tv = gm_for("d20"), phones["Ana"]

    def picture():
        """None while it is dark."""
        if tv.run("return document.getElementById('cockpit').hidden"):
            return None
        return QImage.fromData(tv.driver.find_element("id", "cockpit").screenshot_as_png).scaled(16, 9)

    def blue():
        image = picture()
        return image and sum(image.pixelColor(x, 3).blue() for x in range(16)) / 16

    tv.driver.get(gm.serving.tv_address)
    tv.type("code", "zzzzzz")
    tv.tap("Show the cockpit")
    tv.sees("That is not the code", "the TV's code")
    tv.driver.find_element("id", "code").clear()
    tv.type("code", gm.serving.code.lower())
    tv.tap("Show the cockpit")
    at_rest = until(picture)
    gm.bridge.head_for("Rim")
    gm.bridge.plot()
    gm.bridge.do(lambda it: it.answer_open_request(entered_answer(it.world, it.question, gm.table.prompt.called, [20])))
    gm.decide()
    gm.bridge.pace.start_countdown()
    gm.decide()
    until(lambda: gm.table.view().phase is Phase.HYPERSPACE)
    until(lambda: (blue() or 0) > 90)
    tv.picture("the TV")
    gm.table.black_out()
    until(lambda: blue() == 0)
    gm.table.black_out(False)
    while gm.bridge.world.ship.voyage:
        gm.go_on()
        until(lambda: not gm.bridge.pace.running)
    until(lambda: 0 < (blue() or 0) < 90 and picture() != at_rest)
    assert gm.window.cockpit.display.cockpit is None
    gm.window.cockpit.datapads.close()
    until(lambda: picture() is None)
