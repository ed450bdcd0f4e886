"""Marks the log entry of whatever changed a ship's credits, which is all that the ledger needs."""

from navicomputer.engine.play import Play
from navicomputer.engine.world import World


def record_credits(before: World, play: Play, title: str) -> None:
    old, new = before.ship, play.ship
    if old.id == new.id and old.credits != new.credits:
        entry = {"credits": new.credits - old.credits, "balance": new.credits, "ship": new.name, "for": title}
        play.events[-1] = play.events[-1].but(detail=play.events[-1].detail | entry)
