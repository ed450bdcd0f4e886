"""Stands in for start.py during a proof, and imports all that the program ever would, however late."""

import ast
import json
from importlib import import_module
from pathlib import Path

import navicomputer

names = set()
for source in Path(navicomputer.__file__).parent.rglob("*.py"):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)

failures = []
for name in sorted(names):
    try:
        import_module(name)
    except ImportError as error:
        # Sound is the desktop's to provide.
        if "libpulse" not in str(error):
            failures.append(f"{name}: {error}")
print(json.dumps(failures))
