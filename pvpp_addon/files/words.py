"""The keys and names of the .pvpp format, with the other words that are understood for them."""

from ..model.hall import CELLS, DOORS, Side
from ..model.pieces import Colour, Size
from ..model.puzzle import PuzzleKind
from .spelling import Vocabulary

FORMAT = "pvpp"
VERSION = 1
SUFFIX = ".pvpp"

_COLOR = {"color": "colour"}
_POSE = ("location", "cell", "rotation")

DOCUMENT_KEYS = Vocabulary.of(
    (
        *("format", "version", "title", "author", "shape_set", "covered_mirror"),
        *("shapes", "furniture", "ghosts", "puzzle", "game", "$schema"),
    )
)
SHAPE_KEYS = Vocabulary.of(("vertices", "faces", "mirror_faces", "paints"))
FURNITURE_KEYS = Vocabulary.of(("id", "shape", *_POSE))
GHOST_KEYS = Vocabulary.of(("id", "colour", "size", *_POSE), _COLOR)
PUZZLE_KEYS = Vocabulary.of(("kind", "doors", "free", "level", "note"))
GAME_KEYS = Vocabulary.of(("rules", "seed", "coach", "players", "moves"))
PLAYER_KEYS = Vocabulary.of(("colour", "side", "bot", "lenient"), _COLOR)
MOVE_KEYS = Vocabulary.of(("player", "move", "pass", "hide", "roll", *_POSE, "caught", "settled"))
HIDDEN_KEYS = Vocabulary.of(("ghost", *_POSE))
SETTLED_KEYS = Vocabulary.of(("id", *_POSE))

FRENCH_SHAPES = {
    "piano droit": "piano",
    "bureau": "desk",
    "fauteuil": "armchair",
    "miroir": "mirror",
    "desserte": "trolley",
    "chariot": "trolley",
    "table roulante": "trolley",
}
COLOURS = Vocabulary(
    {colour.value: colour for colour in Colour}, {"rouge": "red", "bleu": "blue", "vert": "green"}
)
SIZES = Vocabulary(
    {size.value: size for size in Size}, {"grand": "large", "moyen": "medium", "petit": "small"}
)
SIDES = Vocabulary({side.value: side for side in Side}, {side.name: side.value for side in Side})
KINDS = Vocabulary({kind.value: kind for kind in PuzzleKind}, {"freehand": "free-hand"})
DOOR_NAMES = Vocabulary(
    {door.name: door for door in DOORS}, {" ".join(door.name): door.name for door in DOORS}
)
CELL_NAMES = Vocabulary(
    {cell.name: cell for cell in CELLS}, {" ".join(cell.name): cell.name for cell in CELLS}
)
