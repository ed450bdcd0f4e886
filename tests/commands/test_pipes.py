import errno
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from navicomputer.cli import main

PLOT = ["plot", "Coruscant", "Corellia"]


def test_a_reader_that_has_gone_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run([sys.executable, "-m", "navicomputer", *PLOT], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_nor_is_it_as_windows_reports_it(monkeypatch, tmp_path):
    with (tmp_path / "pipe").open("w") as pipe:
        closed = OSError(errno.EINVAL, "Invalid argument")
        monkeypatch.setattr(sys, "stdout", Mock(write=Mock(side_effect=closed), fileno=pipe.fileno))
        assert main(PLOT) == 0


def test_a_full_disk_is_not_taken_for_one(monkeypatch):
    full = OSError(errno.ENOSPC, "No space left")
    monkeypatch.setattr(sys, "stdout", Mock(write=Mock(side_effect=full), fileno=sys.__stdout__.fileno))
    with pytest.raises(OSError, match="No space left"):
        main(PLOT)
