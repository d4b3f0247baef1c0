"""Internal. The page that plays: one file with puzzles and their script. Start at `page`."""
