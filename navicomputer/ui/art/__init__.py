"""Drawings that both the GM screen and the cockpit show."""
