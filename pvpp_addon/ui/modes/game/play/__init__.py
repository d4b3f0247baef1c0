"""Internal. A game in the play view."""
