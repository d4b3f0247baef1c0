"""Internal. What the bots of any rule set are built from: places to try, and quick guesses."""
