"""How much a file may hold: far more than real use needs, and little enough to load safely."""

MEGABYTES = 64
BYTES = MEGABYTES * 1024 * 1024
NESTING = 32
PIECES = 256
MOVES = 1000
TRIANGLES = 500_000
PLACED_TRIANGLES = 4 * TRIANGLES  # A shape counts once for each piece that has it.
FACE_CORNERS = 4096  # Cutting up a concave face takes more than linear time.
MATERIALS = 1024
IMAGES = 256
PIXELS = 64 * 1024 * 1024
PNG_CHUNKS = 4096
MAGNITUDE = 1_000_000
SEED = 2**64
NAME_LENGTH = 1000
PAINT_LETTERS = 100 * TRIANGLES  # A .blend stores a paint's name once for each face.
TEXT_LENGTH = 10_000

# What a file within those limits can need of JSON. These are counted before anything is built.
OBJECTS = 50_000
STRINGS = 8 * OBJECTS
LISTS = 4 * TRIANGLES + 2 * OBJECTS
VALUES = 18 * TRIANGLES + STRINGS
