"""Datapads, and the cockpit in a browser. The pages themselves are in `resources/web/`."""
