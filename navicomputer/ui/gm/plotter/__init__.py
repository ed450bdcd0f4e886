"""The route plotter: the panel beside the map."""
