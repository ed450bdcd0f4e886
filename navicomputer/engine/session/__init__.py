"""A campaign in play: its history, undo and the autopilot."""
