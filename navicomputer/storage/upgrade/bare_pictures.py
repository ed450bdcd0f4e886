"""Format 2 kept whatever text came with a picture, such as the prompt that made it."""

import sqlite3

from navicomputer.storage import picture_table
from navicomputer.storage.image_formats import only_pixels


def upgrade(database: sqlite3.Connection) -> None:
    """A picture keeps its id, and its pixels exactly."""
    # SQLite would otherwise leave the text in the file's free pages.
    database.execute("PRAGMA secure_delete = ON")
    for picture in picture_table.held(database):
        if (image := picture_table.read(database, picture)) and (bare := only_pixels(image)) and bare != image:
            picture_table.delete(database, {picture})
            picture_table.write(database, [(picture, bare)])
