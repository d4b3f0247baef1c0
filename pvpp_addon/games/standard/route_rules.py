"""The names of Standard's own rules, and the rules of one ghost's route."""

from enum import StrEnum

from ...model import Cell, Ghost, Message, Side
from ...rules.problem import RuleError
from .moves import Route
from .paths import cell_of, is_step, steps_out


class StandardRule(StrEnum):
    """The command line prints the values, so they never change."""

    ONE_PIECE = "one-piece"
    ON_THE_CARD = "on-the-card"
    ONCE_A_ROUND = "once-a-round"
    OWN_GHOSTS = "own-ghosts"
    STEPS = "steps"
    ENTERING = "entering"
    NEXT_CELL = "next-cell"
    LEAVING = "leaving"
    IN_AND_OUT = "in-and-out"
    LAST_CELL = "last-cell"
    ROLL_OFF = "roll-off"
    ANOTHER_SIDE = "another-side"


def check_route(ghost: Ghost, route: Route, home: Side) -> None:
    cell = cell_of(ghost)
    for onto in route.path:
        if not is_step(cell, onto, home):
            raise _step_error(ghost, cell, onto, home)
        cell = onto
    if route.pose is None:
        _check_leaving(ghost, cell, home)
    elif not route.path and route.pose != ghost.pose:
        message = Message("“{ghost}” takes no step, so it stays where it is", ghost=ghost.id)
        raise RuleError(StandardRule.LAST_CELL, message, ghost.id)
    elif cell and Cell.under(route.pose.location) != cell:
        message = Message(
            "“{ghost}” must stand in {cell}, where its path ends", ghost=ghost.id, cell=cell.name
        )
        raise RuleError(StandardRule.LAST_CELL, message, ghost.id)


def _step_error(ghost: Ghost, start: Cell | None, end: Cell, home: Side) -> RuleError:
    if start is None:
        message = Message(
            "“{ghost}” enters on the row of its own side, {side}, and {cell} is not on it",
            ghost=ghost.id,
            side=home.label,
            cell=end.name,
        )
        return RuleError(StandardRule.ENTERING, message, ghost.id)
    message = Message(
        "“{ghost}” can't step from {start} to {end}: a step goes to a cell that shares an edge",
        ghost=ghost.id,
        start=start.name,
        end=end.name,
    )
    return RuleError(StandardRule.NEXT_CELL, message, ghost.id)


def _check_leaving(ghost: Ghost, cell: Cell | None, home: Side) -> None:
    if ghost.pose is None:
        message = Message("“{ghost}” can't both enter and leave in one round", ghost=ghost.id)
        raise RuleError(StandardRule.IN_AND_OUT, message, ghost.id)
    if steps_out(cell, home) != 1:
        message = Message(
            "“{ghost}” leaves only from the row of the far side, {side}",
            ghost=ghost.id,
            side=home.clockwise(2).label,
        )
        raise RuleError(StandardRule.LEAVING, message, ghost.id)
