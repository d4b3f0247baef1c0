"""The measures that the placement rules state."""

TOLERANCE = 0.005
"""A distance in cells: a narrower gap is a contact, and a shallower overlap is not sinking."""

FRICTION = 0.7
"""The most that a contact holds sideways for each unit that it is pressed: a slope of 35°."""

WOBBLE = 0.01
"""The share of its width by which a resting piece's weight can be off centre, and balance."""
