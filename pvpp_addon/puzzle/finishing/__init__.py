"""Finish My Puzzle: a search for the fewest changes that make a draft fair and deducible."""
