"""Where the pieces of a puzzle may stand, and whether an attempt solves it."""
