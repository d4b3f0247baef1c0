"""Internal. A puzzle in the play view."""
