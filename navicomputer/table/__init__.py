"""The table: the pace of play, and all that a player's screen can see and do. It has no Qt."""
