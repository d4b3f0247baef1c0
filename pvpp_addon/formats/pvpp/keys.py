"""The keys and names of the .pvpp format, with the other words that are understood for them."""

from ...model import PuzzleKind
from ...model.appearance.material import Wrap
from ..json.spelling import Vocabulary
from ..json.values import POSE_KEYS

FORMAT = "pvpp"
FIRST_VERSION = 1
VERSION = 2
SUFFIX = ".pvpp"

_COLOR = {"color": "colour"}

DOCUMENT_KEYS = Vocabulary.of(
    (
        *("format", "version", "title", "author", "shape_set", "covered_mirror"),
        *("shapes", "images", "furniture", "ghosts", "puzzle", "game", "$schema"),
    )
)
#: The key of each of an appearance's arrays.
ARRAY_KEYS = {"slots": "face_materials", "uvs": "uvs", "colours": "colours", "normals": "normals"}
SHAPE_KEYS = Vocabulary.of(
    (
        *("vertices", "faces", "mirror_faces", "paints"),
        *("name", "credit", "turns", "solid", "clear_faces", "materials"),
        *ARRAY_KEYS.values(),
    ),
    {"colors": "colours"},
)
MATERIAL_KEYS = Vocabulary.of(
    (
        *("colour", "alpha", "roughness", "metal", "specular", "emission"),
        *("texture", "emission_texture", "wrap", "pixelated", "vertex_colours"),
    ),
    {**_COLOR, "vertex_colors": "vertex_colours"},
)
FURNITURE_KEYS = Vocabulary.of(("id", "shape", *POSE_KEYS))
GHOST_KEYS = Vocabulary.of(("id", "colour", "size", *POSE_KEYS), _COLOR)
PUZZLE_KEYS = Vocabulary.of(("kind", "doors", "free", "level", "note", "bars_doors"))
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
WRAPS = Vocabulary({wrap.value: wrap for wrap in Wrap})
KINDS = Vocabulary({kind.value: kind for kind in PuzzleKind}, {"freehand": "free-hand"})
