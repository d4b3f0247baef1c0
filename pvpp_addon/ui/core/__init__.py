"""What all features build on: operators, panels, modes, and the session."""
