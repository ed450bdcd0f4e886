"""A day for each region, and one check that gets harder with each."""

KEY = "5e"
TITLE = "5e: regions"
SUMMARY = "A day for each region and one Computer Use check. Stored plots make it easier; a bad miss wrecks the drive."
