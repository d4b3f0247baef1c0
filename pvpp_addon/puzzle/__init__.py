"""Internal. Puzzles: the grid, the solver, fairness, hints, levels and the generator."""
