"""Stands in for start.py during a proof, and imports all that the program ever would, however late."""

import json
from importlib import import_module

MODULES = "@MODULES@"

failures = []
for name in MODULES.split():
    try:
        import_module(name)
    except ImportError as error:
        # Sound is the desktop's to provide.
        if "libpulse" not in str(error):
            failures.append(f"{name}: {error}")
print(json.dumps(failures))
