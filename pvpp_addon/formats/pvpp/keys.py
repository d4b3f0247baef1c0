"""The keys and names of the .pvpp format, with the other words that are understood for them."""

from ...model import PuzzleKind
from ..json.spelling import Vocabulary
from ..json.values import POSE_KEYS

FORMAT = "pvpp"
VERSION = 1
SUFFIX = ".pvpp"

_COLOR = {"color": "colour"}

DOCUMENT_KEYS = Vocabulary.of(
    (
        *("format", "version", "title", "author", "shape_set", "covered_mirror"),
        *("shapes", "furniture", "ghosts", "puzzle", "game", "$schema"),
    )
)
SHAPE_KEYS = Vocabulary.of(("vertices", "faces", "mirror_faces", "paints"))
FURNITURE_KEYS = Vocabulary.of(("id", "shape", *POSE_KEYS))
GHOST_KEYS = Vocabulary.of(("id", "colour", "size", *POSE_KEYS), _COLOR)
PUZZLE_KEYS = Vocabulary.of(("kind", "doors", "free", "level", "note"))
GAME_KEYS = ("rules", "seed", "coach", "players", "moves")
PLAYER_KEYS = Vocabulary.of(("colour", "side", "bot", "lenient"), _COLOR)

FRENCH_SHAPES = {
    "piano droit": "piano",
    "bureau": "desk",
    "fauteuil": "armchair",
    "miroir": "mirror",
    "desserte": "trolley",
    "chariot": "trolley",
    "table roulante": "trolley",
}
KINDS = Vocabulary({kind.value: kind for kind in PuzzleKind}, {"freehand": "free-hand"})
