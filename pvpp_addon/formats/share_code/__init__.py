"""A puzzle as a line of text to paste into a message."""
