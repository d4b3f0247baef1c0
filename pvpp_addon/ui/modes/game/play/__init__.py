"""Internal. A game in the play view. Start at `screen.py`."""
