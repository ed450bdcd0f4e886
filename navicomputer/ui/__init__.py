"""The GM screen, the cockpit, and the widgets and theme that they share."""
