"""From launch to a painted GM screen, against a bare PySide6 and pyqtgraph window of the same size."""

import compileall
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

import psutil

import navicomputer
from benchmarks import Figure
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import create_in_folder, demo_world

RUNS = 5
FIGURES = (
    ("Launch to a painted GM screen", 1.6, "ms"),
    ("The same in processor time", 1.6, "ms"),
    ("Memory at launch", 2, "MB"),
)
# Takes the place of the event loop, so that both programs are stopped at the same point.
PAINTED = """
import sys, time
from PySide6.QtWidgets import QApplication
def painted(app):
    app.processEvents()
    for window in app.topLevelWidgets():
        window.repaint()
    print(time.process_time(), flush=True)
    input()
QApplication.exec = painted
"""
BARE = """
import pyqtgraph
app, window = QApplication([]), pyqtgraph.PlotWidget()
window.resize(1366, 768)
window.show()
app.exec()
"""
OURS = """
from navicomputer.cli import main
main()
"""


def _start(script: str, *arguments: str) -> tuple[float, float, float]:
    """Milliseconds by the clock and of the processor, and megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-c", PAINTED + script, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as program:
        assert program.stdout
        processor = float(program.stdout.readline()) * 1000
        cost = (time.perf_counter() - started) * 1000, processor, psutil.Process(program.pid).memory_info().rss / 1e6
        program.kill()
    return cost


def measure() -> Iterator[Figure]:
    # As installing does, and as it has for the libraries.
    compileall.compile_dir(navicomputer.__path__[0], quiet=1)
    demos = {key: str(create_in_folder(demo_world(ruleset_named(key), seed=1))) for key in catalogue()}
    rounds = [{None: _start(BARE)} | {key: _start(OURS, path) for key, path in demos.items()} for _ in range(RUNS)]
    for index, (what, most, unit) in enumerate(FIGURES):
        costs = {key: statistics.median(each[key][index] for each in rounds) for key in rounds[0]}
        worst = max(demos, key=costs.__getitem__)
        yield Figure(f"{what}, the worst ruleset ({worst})", costs[worst], "a bare window", costs[None], most, unit)
