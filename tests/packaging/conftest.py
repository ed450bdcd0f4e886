import sys
from pathlib import Path

# The scripts import one another as neighbours. They go last, so that they hide no installed module.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
