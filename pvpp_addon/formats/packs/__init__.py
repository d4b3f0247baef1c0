"""Folders of puzzles: ours, the user's, and which of them were solved."""
