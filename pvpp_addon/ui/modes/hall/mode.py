"""The modes that the others are started from: no hall yet, and a plain hall."""

from ....model import Message
from ...core.mode import Mode
from ...placing.layer import show_held
from ...sight.layer import show_chosen_door, show_sight
from ..design.own_furniture.clear_faces import show_clear_faces
from ..design.own_furniture.mirror_faces import show_reflecting_sides
from ..design.shelf.panel import SHELF_OPERATORS
from .mend import outline_problems

NO_HALL = Mode("no hall", lambda _: False, {"start", "play", "puzzles", "workshop", "share"})
HALL = Mode(
    "hall",
    applies=lambda _: True,
    panels={
        *(
            "first_ghost",
            "notices",
            "sight",
            "own_furniture",
            "piece_card",
            "mirror_faces",
            "clear_faces",
        ),
        *("shelf", "play", "puzzles", "workshop", "share", "hall"),
    },
    operators={
        *SHELF_OPERATORS,
        "set_down",
        "use_as_furniture",
        "simplify_copy",
        "set_traits",
        "mark_mirror",
        "mark_clear",
        "design_from_hall",
    },
    refusal=Message("This needs a game or a puzzle: start one first"),
    layers=(
        show_clear_faces,
        show_reflecting_sides,
        outline_problems,
        show_held,
        show_chosen_door,
        show_sight,
    ),
)
