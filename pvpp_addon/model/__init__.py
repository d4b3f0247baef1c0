"""Internal. The immutable values, messages and progress reports that every other layer uses."""

from .appearance.appearance import Appearance
from .appearance.material import Image, Material
from .arrays import Bools, Floats, Ints, Point, as_point, int_range
from .document import Document
from .game import Game, Move, Placement, Player
from .hall import CELLS, CENTRE, DOORS, HEIGHT, WIDTH, Cell, Door, Side
from .keyhole import Keyhole, Outline
from .layout import FIRST_SHAPE_SET, Layout
from .mesh import Mesh
from .pieces import GHOSTS_PER_COLOUR, Colour, Furniture, Ghost, Piece, Size, ghosts_of
from .pose import Pose
from .progress import Progress, Result, Work, finish, subtask
from .puzzle import LEVELS, Puzzle, PuzzleKind
from .shape import Shape, Traits
from .text.message import Message, PvppError, Quote
from .text.names import name_of
