"""The campaign file, and the files that are imported and exported. No Qt."""
