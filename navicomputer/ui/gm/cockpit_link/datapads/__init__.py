"""The GM's side of the datapads, and of the cockpit in a browser. Only `switch.py` is read while both are off."""
