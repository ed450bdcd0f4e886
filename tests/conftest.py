import os
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from navicomputer.galaxy import pacing
from tests.support import OPEN_CAMPAIGNS

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps each test's settings and campaigns away from the real ones."""
    monkeypatch.setenv("NAVICOMPUTER_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    while OPEN_CAMPAIGNS:
        OPEN_CAMPAIGNS.pop().close()


@pytest.fixture(autouse=True)
def searches_are_timed_by_their_steps(monkeypatch):
    """Long ones are put off as they are for users, but no test goes by the machine's speed."""
    monkeypatch.setattr(pacing, "perf_counter", count(step=0.00001).__next__)


@pytest.fixture(autouse=True)
def new_campaigns_have_the_same_luck_in_every_run(monkeypatch):
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)


def pytest_addoption(parser):
    parser.addoption("--monkey-inputs", type=int, default=250, help="random inputs for each ruleset")
    parser.addoption("--monkey-seed", type=int, default=1)
