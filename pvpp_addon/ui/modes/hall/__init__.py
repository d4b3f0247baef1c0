"""Internal. Building a hall, opening and saving it, and saying what is wrong with it."""
