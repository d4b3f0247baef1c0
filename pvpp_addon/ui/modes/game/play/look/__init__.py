"""Internal. The look in the play view: the arrival at the keyhole, the search, and who is caught.

The move is in the game before any of this starts. All that follows is only what is on show.
"""
