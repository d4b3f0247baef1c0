"""Internal. Immutable values that every other layer speaks in."""
