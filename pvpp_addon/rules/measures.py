"""The figures that the placement rules state."""

TOLERANCE = 0.005
"""In cells. A narrower gap is a contact, and a shallower overlap is not sinking."""

FRICTION = 0.7
"""The most that a contact holds sideways for each unit that it is pressed: a slope of 35°."""

WOBBLE = 0.01
"""A resting piece still balances with its weight off centre by this share of its width."""
