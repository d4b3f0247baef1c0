"""What a person is offered in each phase."""

from collections.abc import Mapping

from ...model import Ghost, Message, Move, Pose, name_of
from ..common.state import Turn
from ..common.walking import Reach, WayOut
from .moves import ChooseSide, Phase, Route, Walk
from .paths import cell_of, path_out, shortest_paths, steps_out
from .state import StandardState


def turn_of(state: StandardState, placed: Mapping[str, Pose]) -> Turn:
    button = Message("End Turn") if placed or state.walked else Message("Pass")
    if state.phase is Phase.FURNITURE:
        ids = (piece.id for piece in state.layout.furniture if piece.pose)
        return Turn({key: _furniture_refusal(state, key, placed) for key in ids}, button)
    if state.phase is Phase.GHOSTS:
        return _walking_turn(state, placed, button)
    if state.phase is Phase.LOOK and not state.is_side_chosen:
        sides = {side: ChooseSide(state.acting.colour, side) for side in state.sides}
        return Turn(choices={side.label: move for side, move in sides.items()}, sides=sides)
    return Turn()


def _furniture_refusal(
    state: StandardState, piece_id: str, placed: Mapping[str, Pose]
) -> Message | None:
    if piece_id in state.moved:
        return Message("That piece has been moved this round: choose another, or pass")
    if piece_id not in state.movable:
        return Message("That piece is not on your card: choose one that is, or pass")
    if other := next((key for key in placed if key != piece_id), None):
        return Message(
            "You have moved one piece already ({piece}): click End Turn, or Put Back",
            piece=name_of(state.layout, state.layout.piece(other), distinct=True),
        )
    return None


def _walking_turn(state: StandardState, placed: Mapping[str, Pose], button: Message) -> Turn:
    ghosts = state.walkers(state.acting.colour)
    routes = [state.route_to(ghost, placed[ghost.id]) for ghost in ghosts if ghost.id in placed]
    reach = {g.id: _reach(state, g, [r for r in routes if r.ghost != g.id]) for g in ghosts}
    choices: dict[Message, Move] = {}
    for ghost in ghosts:
        if (way_out := reach[ghost.id].way_out) and (cell := cell_of(ghost)):
            label = Message("Walk Out: {size}, {cell}", size=ghost.size.label, cell=cell.name)
            if label in choices:  # Its twin shares the cell.
                label = Message("{choice} ({number})", choice=label, number=len(choices) + 1)
            choices[label] = way_out.move
    spent = Message("No step is left for that ghost: click End Turn, or Put Back")
    return Turn(
        {key: None if reach[key].paths or key in placed else spent for key in reach},
        button,
        choices=choices,
        steps_left=state.steps - sum(route.steps for route in routes),
        reach=reach,
        paths={route.ghost: route.path for route in routes},
    )


def _reach(state: StandardState, ghost: Ghost, others: list[Route]) -> Reach:
    """Walking out plays the other ghosts' routes too, so that nothing that was placed is lost."""
    start, home = cell_of(ghost), state.acting.side
    steps = state.steps - sum(route.steps for route in others)
    paths = {cell: path for cell, path in shortest_paths(start, home).items() if len(path) <= steps}
    if start is None or steps_out(start, home) > steps:
        return Reach(paths)
    out = Route(ghost.id, path_out(start, home), None)
    more = out.steps < steps and len(others) + 1 < len(state.walkers(ghost.colour))
    move = Walk(ghost.colour, (*others, out), more)
    return Reach(paths, WayOut(out.path, move, state.deck.points(ghost.size)))
