"""Loading an adventure into a campaign, and gathering one from it.

A new kind of thing that a GM prepares needs an entry in `model/adventure.py`, a loader, a line in `gathering.py`, and
an example in `tests/storage/adventures/everything.toml`. If play can change it, `story/play_record.py` notes that, so
that a second import leaves it alone.
"""
