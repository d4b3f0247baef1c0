"""Designing a puzzle, and trying it as a player would."""

from dataclasses import replace

from ....model import Message
from ...core.mode import LeaveButton, Mode
from ...placing.layer import show_held
from ...sight.layer import show_sight
from ..hall.build import open_plain_hall
from ..hall.mend import outline_problems
from ..solve.mode import SOLVE
from .layer import show_draft
from .own_furniture.clear_faces import show_clear_faces
from .own_furniture.mirror_faces import show_reflecting_sides
from .pieces import designers_handling
from .shelf.panel import SHELF_OPERATORS
from .start import back_to_designing

DESIGN = Mode(
    "design",
    applies=lambda snapshot: snapshot.stored.puzzle is not None,
    panels={
        *("design", "notices", "watching_doors", "pieces", "safe_map", "puzzle_details"),
        *(
            "sight",
            "own_furniture",
            "piece_card",
            "mirror_faces",
            "clear_faces",
            "workshop",
            "share",
            "hall",
        ),
        "shelf",
    },
    folded={"sight", "workshop", "share", "hall"},
    operators={
        *("toggle_piece_pin", "toggle_door_pin", "finish_puzzle", "show_offer", "take_offer"),
        *("show_step", "keep_searching"),
        *SHELF_OPERATORS,
        *("toggle_door", "add_furniture", "add_ghost", "remove_piece", "set_free", "set_down"),
        *(
            "use_as_furniture",
            "simplify_copy",
            "set_traits",
            "mark_mirror",
            "mark_clear",
            "record_solution",
            "show_recorded_solution",
        ),
        *("check_puzzle", "show_solution", "show_near_miss", "apply_suggestion", "test_play"),
    },
    refusal=Message("This can't be done while a puzzle is being designed"),
    layers=(
        show_draft,
        show_clear_faces,
        show_reflecting_sides,
        outline_problems,
        show_held,
        show_sight,
    ),
    handling=designers_handling,
    leave_button=LeaveButton(Message("Stop Designing"), open_plain_hall),
)
TEST_PLAY = replace(
    SOLVE,
    name="test-play",
    applies=lambda snapshot: snapshot.is_being_solved and snapshot.status.draft is not None,
    panels={"solve", "notices"},
    leave_button=LeaveButton(Message("Back to the Draft"), back_to_designing, replaces_hall=False),
)
