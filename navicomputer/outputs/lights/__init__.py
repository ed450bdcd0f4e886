"""The room's lights, and the addresses that its cues call. All of it follows from a `Moment` of the players' view."""
