"""How the bot `strong` moves furniture: to shelter its own ghosts, and to bare its rivals'."""

from collections.abc import Iterator
from random import Random

import numpy as np

from ....bots.furniture_poses import before, random_rotation
from ....bots.quick_sight import QuickSight
from ....bots.thinking import thinking
from ....geometry.body import Body
from ....model import WIDTH, Bools, Colour, Floats, Layout, Placement, Work
from ....rules.dropping import on_floor
from ....rules.placement import placing_problem
from ....rules.settling import settle
from ....rules.solids import Solids
from ..state import BonusState
from .survival import best_first, chances_now, later_chances, later_doors

_IDEAS = 90
_IDEAS_AT_A_TIME = 15
_MOST_JUDGED = 24
_CONFIRMED = 3
_LYING = 0.25
_ANYWHERE = 0.15
# A piece that is moved can't be moved again, so moving its own shelter keeps it for the round.
_WORTH_OF_KEEPING = 0.4


def move(state: BonusState, colour: Colour, rng: Random) -> Work[Placement | None]:
    if not state.hidden or not state.movable:
        return None
    yield thinking(colour, 0.0)
    scorer = _MoveScorer(state, colour)
    ideas: list[Placement] = []
    guesses: list[float] = []
    for name, body in _ideas(state, colour, rng):
        if len(ideas) % _IDEAS_AT_A_TIME == 0:
            yield thinking(colour, 0.5 * len(ideas) / _IDEAS)
        ideas.append(Placement(name, body.pose))
        guesses.append(scorer.guess(name, body))

    options: list[Placement | None] = [None]
    for index in best_first(np.array(guesses))[:_MOST_JUDGED]:
        yield thinking(colour, 0.5)
        if not placing_problem(state.layout, ideas[index].piece, ideas[index].pose):
            options.append(ideas[index])
        if len(options) > _CONFIRMED:
            break
    worths: list[float] = []
    for option in options:
        worths.append((yield from scorer.confirm(option, 0.6 + 0.1 * len(worths))))
    return options[best_first(np.array(worths))[0]]


def _ideas(state: BonusState, colour: Colour, rng: Random) -> Iterator[tuple[str, Body]]:
    """Moves to try: each piece where it is, pieces by the bot's ghosts, and a few anywhere."""
    furniture = Solids(state.layout).furniture
    yield from ((name, furniture[name].body) for name in state.movable[: _IDEAS // 3])
    own = [ghost.pose for ghost in state.hidden if ghost.colour == colour and ghost.pose]
    for _ in range(_IDEAS - len(state.movable[: _IDEAS // 3])):
        if own and rng.random() > _ANYWHERE:
            x, y = before(rng.choice(own).location, state.side, rng.uniform(0.0, 1.0))
            x, y = x + rng.uniform(-0.3, 0.3), y + rng.uniform(-0.3, 0.3)
        else:
            x, y = rng.uniform(0, WIDTH), rng.uniform(0, WIDTH)
        name = rng.choice(state.movable)
        yield name, on_floor(state.layout, name, x, y, random_rotation(rng, _LYING)).body


class _MoveScorer:
    """Weighs a move: the points that the bot can expect, less those of its average rival."""

    def __init__(self, state: BonusState, colour: Colour) -> None:
        self._state, self._colour = state, colour
        rival = -1 / (len(state.players) - 1)
        self._stakes = np.array([1 if g.colour == colour else rival for g in state.hidden])
        doors = [*state.side.doors, *later_doors(state)]
        self._quick = quick = QuickSight(state.layout, doors, state.hidden)
        furniture = Solids(state.layout).furniture
        stops = {name: quick.blocked(s.body, quick.in_view) for name, s in furniture.items()}
        layers = sum(stops.values(), np.zeros(quick.in_view.shape, dtype=np.intp))
        self._clear_without: dict[str, Bools] = {
            name: quick.in_view & (layers == stopped) for name, stopped in stops.items()
        }
        seat, lead = (state.players.index(p) for p in (state.player(colour), state.lead))
        self._moves_last = (seat + 1) % len(state.players) == lead

    def guess(self, name: str, body: Body) -> float:
        clear = self._clear_without[name]
        chances = _chances(clear & ~self._quick.blocked(body, clear))
        return float(chances @ self._stakes) + self._kept_cover(name, chances)

    def confirm(self, option: Placement | None, fraction: float) -> Work[float]:
        """A move's worth, like `guess`, but once settled and with this look judged by sight."""
        layout = self._after(option)
        ghosts = [ghost for ghost in layout.ghosts if ghost.pose]
        progress = thinking(self._colour, fraction)
        chances = yield from chances_now(self._state, layout, ghosts, progress)
        furniture = (solid.body for solid in Solids(layout).furniture.values())
        later = QuickSight(layout, later_doors(self._state), ghosts)
        chances *= later_chances(later.hidden(furniture))
        keeping = self._kept_cover(option.piece, chances) if option else 0.0
        return float(chances @ self._stakes) + keeping

    def _kept_cover(self, name: str, chances: Floats) -> float:
        """The worth of the cover that this piece gives the bot, which no rival can now remove."""
        if self._moves_last:
            return 0.0
        owed = np.maximum(chances - _chances(self._clear_without[name]), 0.0)
        return _WORTH_OF_KEEPING * float(owed[self._stakes > 0].sum())

    def _after(self, option: Placement | None) -> Layout:
        if option is None:
            return self._state.layout
        layout = self._state.layout.with_poses({option.piece: option.pose})
        return layout.with_poses({each.piece: each.pose for each in settle(layout)})


def _chances(clear: Bools) -> Floats:
    """Each ghost's chance to last, from the rays that reach it: this side's doors come first."""
    hidden = ~clear.any(axis=0)
    chances: Floats = hidden[:WIDTH].mean(axis=0) * later_chances(hidden[WIDTH:])
    return chances
