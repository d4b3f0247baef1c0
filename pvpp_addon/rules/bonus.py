"""The Bonus rules: four rounds of moving furniture, hiding ghosts and looking."""

from dataclasses import replace

from ..model.game import Game, Hide, Move, MoveFurniture, Pass, Placement, Roll
from ..model.hall import WIDTH, Side
from ..model.layout import Layout
from ..model.message import Message
from ..model.pieces import Colour, Ghost, Size, ghosts_of
from ..shapes.catalogue import body_of
from .look import look
from .placement import placing_problem
from .problem import Rule, RuleError, refusal
from .record import after_settling, check_caught
from .seating import seated
from .state import Phase, State

ROUNDS = len(Side)
_PHASE_OF = {
    MoveFurniture: Phase.FURNITURE,
    Pass: Phase.FURNITURE,
    Hide: Phase.GHOSTS,
    Roll: Phase.LOOK,
}


def start(opening: Layout, game: Game) -> State:
    players = seated(game.players)
    ghosts = tuple(ghost for player in game.players for ghost in ghosts_of(player.colour))
    furniture = tuple(p if body_of(opening, p) else p.at(None) for p in opening.furniture)
    if clash := {piece.id for piece in furniture} & {ghost.id for ghost in ghosts}:
        message = Message("Furniture has a ghost's id, “{id}”: give it another", id=min(clash))
        raise refusal(Rule.SET_UP, message, min(clash))
    return State(
        opening=opening,
        game=replace(game, moves=()),
        players=players,
        layout=replace(opening, furniture=furniture, ghosts=ghosts),
        round=1,
        phase=Phase.FURNITURE,
        lead=players[0],
        to_play=players[0],
        side=players[0].side,
    )


def play(state: State, move: Move) -> State:
    _check_turn(state, move)
    match move:
        case MoveFurniture():
            state, move = _move_furniture(state, move)
        case Hide():
            state = _hide(state, move)
        case Roll():
            state, move = _roll(state, move)
    recorded = replace(state.game, moves=(*state.game.moves, move))
    return _next_turn(replace(state, game=recorded), move.player)


def prompt(state: State) -> Message:
    """What the player may do now, or who has won."""
    if state.to_play is None:
        winners = tuple(colour.label for colour in state.winners)
        if len(winners) == 1:
            return Message("{player} wins", player=winners[0])
        return Message("The win is shared: {players}", players=winners)
    player = state.to_play.colour.label
    if state.phase is Phase.LOOK:
        return Message("{player} rolls the die to look through the keyhole", player=player)
    if state.phase is Phase.FURNITURE:
        if state.movable:
            return Message("{player} may move one piece of furniture, or pass", player=player)
        return Message("{player} passes: no furniture is left to move this round", player=player)
    large = [ghost.size is Size.LARGE for ghost in state.reserve(state.to_play.colour)]
    if all(large):
        return Message("{player} must hide the large ghost", player=player)
    if any(large):
        return Message("{player} must hide the large ghost, or two of the others", player=player)
    return Message("{player} must hide two ghosts", player=player)


def _check_turn(state: State, move: Move) -> None:
    if state.to_play is None:
        raise refusal(Rule.GAME_OVER, Message("The game is over: start a new one to play on"))
    if move.player != state.to_play.colour:
        message = Message(
            "It is not the turn of {player}: {prompt}",
            player=move.player.label,
            prompt=prompt(state),
        )
        raise refusal(Rule.TURN_ORDER, message)
    if _PHASE_OF[type(move)] is not state.phase:
        message = Message("That move belongs to another phase: {prompt}", prompt=prompt(state))
        raise refusal(Rule.PHASE, message)


def _move_furniture(state: State, move: MoveFurniture) -> tuple[State, MoveFurniture]:
    name = move.placement.piece
    if name in state.moved:
        message = Message(
            "“{piece}” has already been moved this round: move another piece, or pass", piece=name
        )
        raise refusal(Rule.ONCE_A_ROUND, message, name)
    if name not in state.movable:
        message = Message(
            "“{piece}” is not furniture in the hall: move a piece that is, or pass", piece=name
        )
        raise refusal(Rule.ONE_PIECE, message, name)
    layout, settled = after_settling(_placed(state.layout, move.placement), move.settled, name)
    return replace(state, layout=layout, moved=(*state.moved, name)), replace(move, settled=settled)


def _hide(state: State, move: Hide) -> State:
    reserve = {ghost.id: ghost for ghost in state.reserve(move.player)}
    chosen: list[Ghost] = []
    for placement in move.placements:
        if placement.piece not in reserve:
            message = Message(
                "“{ghost}” is not in the reserve of {player}: hide a ghost that is still waiting",
                ghost=placement.piece,
                player=move.player.label,
            )
            raise refusal(Rule.FROM_RESERVE, message, placement.piece)
        chosen.append(reserve.pop(placement.piece))
    if [ghost.size is Size.LARGE for ghost in chosen] not in ([True], [False, False]):
        message = Message("A turn hides one large ghost or two others, no more and no fewer")
        raise refusal(Rule.LARGE_OR_TWO, message, *(ghost.id for ghost in chosen))
    layout = state.layout
    for placement in move.placements:
        layout = _placed(layout, placement)
    return replace(state, layout=layout)


def _roll(state: State, move: Roll) -> tuple[State, Roll]:
    if not 1 <= move.number <= WIDTH:
        raise refusal(Rule.DIE, Message("A die shows 1 to 6, not {number}", number=move.number))
    caught = look(state, move.number).caught if move.caught is None else move.caught
    check_caught(state.layout, caught)
    layout, settled = after_settling(state.layout.with_poses(dict.fromkeys(caught)), move.settled)
    state = replace(state, layout=layout, boxed=(*state.boxed, *caught))
    return state, replace(move, caught=caught, settled=settled)


def _placed(layout: Layout, placement: Placement) -> Layout:
    if problem := placing_problem(layout, placement.piece, placement.pose):
        raise RuleError(problem)
    return layout.with_poses({placement.piece: placement.pose})


def _next_turn(state: State, played: Colour) -> State:
    after = state.players.index(state.player(played)) + 1
    left = state.players[after % len(state.players)]
    if state.phase is not Phase.LOOK:
        if left != state.lead:
            return replace(state, to_play=left)
        phase = Phase.GHOSTS if state.phase is Phase.FURNITURE else Phase.LOOK
        return replace(state, phase=phase, to_play=state.lead)
    if state.round == ROUNDS:
        best = max(state.scores.values())
        winners = tuple(colour for colour, score in state.scores.items() if score == best)
        return replace(state, phase=Phase.OVER, to_play=None, winners=winners)
    return replace(
        state,
        round=state.round + 1,
        phase=Phase.FURNITURE,
        lead=left,
        to_play=left,
        side=state.side.clockwise(),
        moved=(),
    )
