"""The name by which `rivals.py` knows `ListPage`."""

from navicomputer.ui.gm.list_page import ListPage

__all__ = ["ListPage"]
