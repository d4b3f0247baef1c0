"""Short ways to set up and advance a Standard game."""

from pvpp_addon.games.common.walking import Card
from pvpp_addon.games.replay import state_of
from pvpp_addon.games.standard.deck import Deck
from pvpp_addon.games.standard.moves import ChooseSide, Pass, Phase, Roll, Route, Walk
from pvpp_addon.model import Cell, Document, Game, Pose
from tests.games.bonus.games import LOBBY, TWO


def begin(*cards, players=TWO, layout=LOBBY, **options):
    """A game whose deck starts with these cards, and goes on with nines."""
    deck = Deck((*cards, *[Card(9)] * 20))
    return state_of(Document(layout, game=Game("standard", players, options=deck, **options)))


def route(ghost, path, location=None):
    """For example `route("red-small-1", "c5 c6 out")`."""
    cells = tuple(Cell.named(name) for name in path.split() if name != "out")
    pose = None if path.endswith("out") else Pose(location or cells[-1].centre)
    return Route(ghost, cells, pose)


def walk(state, **paths):
    """The state after the player to play walks, such as `walk(state, small_1="c1 c2")`."""
    colour = state.acting.colour
    routes = (route(f"{colour}-{name.replace('_', '-')}", path) for name, path in paths.items())
    return state.after(Walk(colour, tuple(routes)))


def roll(state, *numbers):
    for number in numbers:
        state = state.after(state.chance.by_number[number])
    return state


def idle_until(state, phase, round=None):
    """Nobody moves or is caught, and the first player wins each roll-off."""
    while (state.round, state.phase) != (round or state.round, phase):
        colour = state.acting.colour
        if state.phase is Phase.ROLL_OFF:
            state = roll(state, 1 if state.rolled else 6)
        elif state.phase is Phase.LOOK:
            state = state.after(ChooseSide(colour, state.sides[0])).after(Roll(colour, 1, ()))
        else:
            state = state.after(Walk(colour) if state.phase is Phase.GHOSTS else Pass(colour))
    return state


def next_walk(state, colour):
    """A player's turn to walk, in the next round."""
    state = idle_until(state, Phase.GHOSTS, state.round + 1)
    while state.acting.colour != colour:
        state = walk(state)
    return state
