"""What a user with a purpose does next, since chance alone would finish no game and no puzzle.

Each aim gives an operator's name and its properties.
"""

import bpy

from pvpp_addon.geometry.body import Body
from pvpp_addon.shapes.catalogue import mesh_of
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.modes.game.snapshot import GameSnapshot
from pvpp_addon.ui.modes.solve import attempt
from tests.ui.random_use import arguments
from tests.ui.random_use.folder import DRAFTS, PUZZLES

#: What a visit is about, and for each mode of that, how often the user begins again.
_PURPOSES = {
    "bonus": {"game": 0.002, "review": 0.1},
    "standard": {"game": 0.002, "review": 0.1},
    "puzzles": {"solve": 0.02},
    "drafts": {"design": 0.05, "test-play": 0.03},
    "models": {"hall": 0.03, "design": 0.02, "test-play": 0.02, "game": 0.03},
}
#: By seed. A call in a game costs several times one in a small hall.
ROTA = [
    purpose
    for rules in ("bonus", "standard")
    for purpose in (rules, "puzzles", "drafts", "models", "puzzles")
]


def next_call(chance, purpose, hall):
    if not hall or chance.random() < _PURPOSES[purpose].get(mode_of(hall).name, 0.4):
        return _begin(chance, purpose, hall)
    return _go_on(chance, purpose, hall)


def _begin(chance, purpose, hall):
    if purpose == "puzzles":
        return "start_puzzle", {"filepath": chance.choice(PUZZLES)}
    if purpose == "drafts":
        return "open", {"filepath": chance.choice(list(DRAFTS)), "show_solution": True}
    if purpose == "models":
        if hall and hall.is_plain_hall and chance.random() < 0.6:
            return "new_game", {"hall": "CURRENT", "blue": "RANDOM"}
        return "open", {"filepath": "hall.pvpp"}
    choices = arguments.for_operator(chance, "new_game") | {"rules": purpose}
    if chance.random() < 0.1:
        choices["blue"] = chance.choice(("MEDIUM", "MEDIUM", "STRONG"))
    return "new_game", choices


def is_small(hall):
    """Whether it is a draft that is quickly searched."""
    return hall.stored.puzzle and len(hall.stored.puzzle.free) < 3


def _go_on(chance, purpose, hall):
    if hall.stored.game:
        return _play(chance, GameSnapshot.of(hall))
    if hall.is_being_solved:
        return _solve(chance, hall)
    if purpose == "models":
        names = ("use_as_furniture", "place_piece", "set_traits", "select_piece")
    elif is_small(hall):
        names = ("check_puzzle", "place_piece", "place_piece", "toggle_door")
    else:
        names = ("remove_piece", "set_free", "place_piece")
    name = chance.choice(names)
    return name, arguments.for_operator(chance, name)


def _play(chance, game):
    turn = game.turn
    if game.problem or (game.changed and not game.playable):
        return chance.choice(("put_back", "put_back", "settle_turn")), {}
    if game.number is not None:
        return "continue_game", {}
    if game.is_over:
        return chance.choice(("show_move", "play_again")), {}
    if game.is_bots_turn:
        return "play_bot", {}
    if game.state.chance:
        return "roll_die", {"number": chance.randrange(7)}
    if turn.choices and (not turn.button or chance.random() < 0.5):
        return "choose_move", {"number": 1 + chance.randrange(len(turn.choices))}
    if not game.to_pick_up or (game.can_end_turn and (game.placed or chance.random() < 0.4)):
        return "end_turn", {}
    grip = arguments.for_operator(chance, "place_piece") | {"piece": chance.choice(game.to_pick_up)}
    if (reach := turn.reach.get(grip["piece"])) and reach.paths:
        grip["location"] = chance.choice(list(reach.paths)).centre[:2]
    return "place_piece", grip


def _solve(chance, hall):
    if attempt.tampering(hall):
        return "restore_puzzle", {}
    if attempt.is_solved(hall):
        ways_on = ("end_test_play",) if attempt.is_test_play(hall) else ("next_puzzle",)
        return chance.choice((*ways_on, "restart_puzzle", "restart_puzzle")), {}
    answer = hall.stored.layout
    wrong = [
        piece
        for piece in map(answer.piece, hall.stored.puzzle.free)
        if piece.pose and piece.pose != hall.layout.piece(piece.id).pose
    ]
    if not wrong or (bpy.ops.pvpp.am_i_hidden.poll() and not attempt.verdict(hall)):
        return "am_i_hidden", {}
    piece = chance.choice(wrong)
    x, y, _ = Body(mesh_of(answer, piece), piece.pose).bounds.mean(axis=0).tolist()
    return "place_piece", {"piece": piece.id, "location": (x, y), "rotation": piece.pose.rotation}
