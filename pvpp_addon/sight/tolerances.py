"""The three numbers behind sight's promises.

Angles are measured in the picture plane, where an angle at (u, v) is stretched by a factor
between 1 and 1 + u² + v², which is at most 4 within the keyhole.
"""

# A proof has a square of the ghost in plain view around it, reaching this far to each side.
# That holds a disc 0.00002 rad across anywhere in the picture: no false catch.
CLEARANCE = 4.2e-5

# Less its clearance, a disc 0.001 rad across still spans more than this, so a line crosses it:
# no miss.
LINE_SPACING = 8e-4

# Surfaces nearer to each other than this, in cells, coincide.
COINCIDENT = 1e-5
