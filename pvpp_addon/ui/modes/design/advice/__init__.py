"""How the editor helps: the steps of a check, pins, and Finish My Puzzle."""
