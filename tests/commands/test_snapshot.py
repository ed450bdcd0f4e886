import os
import subprocess
import sys
from pathlib import Path

from PIL import Image

from tests.support import cli_json, cli_refusal

ROOT = Path(__file__).parents[2]


def test_the_pixels_are_the_same_whatever_the_desktop_and_the_file_is_untouched(capsys, tmp_path):
    campaign = tmp_path / "flight.navi"
    cli_json(capsys, "fly", "Corellia", "Ryloth", "--seed", 1, "--roll", "daily=1", "--for", "12h", "--save", campaign)
    saved, pictures = campaign.read_bytes(), []
    for name, desktop in (("a", {"PYTHONHASHSEED": "1"}), ("b", {"QT_SCALE_FACTOR": "2", "QT_QPA_PLATFORM": "xcb"})):
        command = [sys.executable, "-m", "navicomputer", "snapshot", campaign, tmp_path / name]
        ran = subprocess.run(command, cwd=ROOT, env=os.environ | desktop, capture_output=True)
        assert (ran.returncode, ran.stderr) == (0, b"")
        pictures.append([(tmp_path / name / file).read_bytes() for file in ("gm.png", "cockpit.png")])
    assert pictures[0] == pictures[1]
    for file, size in (("gm.png", (1366, 768)), ("cockpit.png", (1920, 1080))):
        with Image.open(tmp_path / "a" / file) as picture:
            assert picture.size == size and picture.getcolors(1000) is None
    assert campaign.read_bytes() == saved


def test_a_mistyped_campaign_is_refused_and_nothing_is_made(capsys, tmp_path):
    assert "no campaign at" in cli_refusal(capsys, "snapshot", tmp_path / "typo.navi", tmp_path / "out")
    assert "no campaign at" in cli_refusal(capsys, tmp_path / "typo.navi")
    assert list(tmp_path.iterdir()) == []
