"""Internal. Choosing a puzzle and solving it. Designing builds on this, for its test-play."""
