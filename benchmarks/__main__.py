"""Runs every benchmark, or those named, each in a process of its own, and prints a Markdown table."""

import argparse
import os
import pkgutil
import subprocess
import sys
import tempfile
from importlib import import_module

import benchmarks


def print_rows(name: str) -> None:
    for figure in import_module(f"benchmarks.{name}").measure():
        cells = (
            figure.what,
            f"{figure.value:,.1f} {figure.unit}",
            f"{figure.against}: {figure.baseline:,.1f} {figure.unit}",
            f"{figure.ratio:.2f}",
            f"{figure.most:g}" + ("" if figure.ratio <= figure.most else " (missed)"),
        )
        print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    known = [found.name for found in pkgutil.iter_modules(benchmarks.__path__) if not found.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--here", action="store_true", help="print only the rows, from this process")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"there is no benchmark called {min(unknown)}")
    if arguments.here:
        for name in arguments.names:
            print_rows(name)
        return
    print("| What | Measured | Baseline | Ratio | Target, at most |\n|---|---|---|---|---|", flush=True)
    for name in arguments.names or known:
        with tempfile.TemporaryDirectory() as home:
            environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "NAVICOMPUTER_HOME": home}
            subprocess.run([sys.executable, "-m", "benchmarks", "--here", name], env=environment, check=True)


if __name__ == "__main__":
    main()
