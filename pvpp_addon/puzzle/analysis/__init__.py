"""What a designer or a player wants to know of a puzzle: fairness, level, hints."""
