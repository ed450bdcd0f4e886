"""The players' window. It is drawn from a `PlayerView` and can reach nothing else of the campaign."""
