"""A ship's navicomputer for tabletop role-playing games."""
