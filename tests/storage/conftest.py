from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "Kessel #1 100% é.navi"


@pytest.fixture
def public_folder():
    """Unlike `tmp_path`, any user can reach it."""
    with TemporaryDirectory() as folder:
        yield Path(folder)
