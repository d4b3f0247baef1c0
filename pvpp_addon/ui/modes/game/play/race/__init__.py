"""Internal. What a game with cards, steps and a choice of side adds to the play view.

Each part shows nothing when `State` and `Turn` have nothing for it.
"""
