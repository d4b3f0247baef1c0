"""Internal. What the bots of any rule set are built from: spots to try, and quick guesses."""
