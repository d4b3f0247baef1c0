"""Hints, told a page at a time: where to look, each reason why, and then the move."""
