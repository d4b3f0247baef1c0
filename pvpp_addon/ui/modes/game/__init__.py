"""Internal. Playing the game at the table: set-up, turns, bots, the look, and stepping through."""
