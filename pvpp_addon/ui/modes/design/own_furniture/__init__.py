"""Internal. Making furniture of the user's own models."""
