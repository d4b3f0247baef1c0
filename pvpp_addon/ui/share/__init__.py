"""Internal. Shots, exports and share codes."""
