"""The strip under the map that offers the next step, and the questions that rules ask."""
