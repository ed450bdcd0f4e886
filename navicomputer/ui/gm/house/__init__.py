"""The house-rule editor."""
