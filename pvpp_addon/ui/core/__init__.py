"""What all the others build on: operators, panels, modes, and the session."""
