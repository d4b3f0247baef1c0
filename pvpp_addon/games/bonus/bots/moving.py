"""How a bot moves furniture: to shelter its own ghosts, and perhaps to bare its rivals'."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from ....bots.cover import QuickCover
from ....bots.ghost_poses import poses_near_furniture
from ....bots.quick_sight import QuickSight
from ....bots.thinking import thinking
from ....model import WIDTH, Bools, Colour, Floats, Ghost, Placement, Work
from ....rules.settling import settle
from ....rules.solids import Solids
from ..state import BonusState
from .ideas import Idea, pieces_as_they_stand, shelters
from .skill import Manner, Skill
from .survival import best_first, chances_now, later_chances, later_doors

_IDEAS_AT_A_TIME = 15
_IMPROVED, _NUDGES = 6, 3
_MOST_JUDGED = 20
_CONFIRMED = 3
_REACH = 0.9
# A piece that is moved can't be moved again, so moving its own shelter keeps it for the round.
_WORTH_OF_KEEPING = 0.4
# A piece is laid down or stacked only if that is better than every plain idea.
_COST_OF_SHOWING_OFF = 0.005
# Even a gentle bot takes away a piece with this many of one rival's ghosts in it.
_CRAMMED = 3


def move(skill: Skill, state: BonusState, colour: Colour, rng: Random) -> Work[Placement | None]:
    if not state.movable:
        return None
    yield thinking(colour, 0.0)
    own = [ghost for ghost in state.hidden if ghost.colour == colour]
    planned = [] if own else [_next_ghost(state, colour, rng)]
    scorer = _MoveScorer(skill, state, planned)
    ideas = list(shelters(skill, state, own or planned, rng))
    if skill.is_thorough and own:
        ideas += pieces_as_they_stand(state)
    gains = yield from scorer.guesses(ideas, 0.2)
    if skill.is_thorough:
        best = [ideas[index] for index in best_first(np.array(gains))[:_IMPROVED]]
        nudged = [idea.nudged(state.layout, rng) for idea in best * _NUDGES]
        ideas, gains = ideas + nudged, gains + (yield from scorer.guesses(nudged, 0.4))

    options: list[Placement] = []
    for index in best_first(np.array(gains))[:_MOST_JUDGED]:
        yield thinking(colour, 0.5)
        # A move that gains nothing is still played: a bot that only passes is no company.
        if round(gains[index], 9) >= 0 and (pose := ideas[index].legal_pose(state.layout)):
            options.append(Placement(ideas[index].piece, pose))
            if not skill.is_thorough or len(options) == _CONFIRMED:
                break
    if not skill.is_thorough or not options:
        return next(iter(options), None)
    choices, worths = (*options, None), list[float]()
    for choice in choices:
        worths.append((yield from scorer.confirm(choice, 0.6 + 0.1 * len(worths))))
    return choices[best_first(np.array(worths))[0]]


def _next_ghost(state: BonusState, colour: Colour, rng: Random) -> Ghost:
    """A ghost from the reserve at a likely place, for a bot with none in the hall to shelter."""
    ghost = rng.choice(state.reserve(colour))
    pose = next(poses_near_furniture(state.layout, ghost, rng, _REACH))
    return ghost.at(pose)


class _MoveScorer:
    """Weighs a move by the points that the bot can expect, less those of the ghosts it hunts."""

    def __init__(self, skill: Skill, state: BonusState, planned: Sequence[Ghost]) -> None:
        self._state, self._planned, self._colour = state, planned, state.acting.colour
        ghosts = (*state.hidden, *planned)
        own = np.array([ghost.colour == self._colour for ghost in ghosts])
        hunted = ~own & (skill.manner is Manner.HUNTING)
        if skill.manner is Manner.GENTLE:
            hunted = ~own & _crammed(state, ghosts)
        self._spared = ~own & ~hunted & (skill.manner is Manner.GENTLE)
        self._stakes = own - hunted / (len(state.players) - 1)
        doors = [*state.side.doors, *(later_doors(state) if skill.looks_ahead else ())]
        self._cover = QuickCover(state.layout, doors, ghosts)
        self._before = _chances(self._cover.hidden)
        seat, lead = (state.players.index(p) for p in (state.acting, state.lead))
        self._keeps = skill.is_thorough and (seat + 1) % len(state.players) != lead

    def guesses(self, ideas: Iterable[Idea], fraction: float) -> Work[list[float]]:
        """What each idea gains over a pass, by quick sight."""
        gains: list[float] = []
        for idea in ideas:
            if len(gains) % _IDEAS_AT_A_TIME == 0:
                yield thinking(self._colour, fraction)
            gains.append(self._guess(idea))
        return gains

    def confirm(self, option: Placement | None, fraction: float) -> Work[float]:
        """A move's worth once all has settled, with this round's look judged by sight."""
        layout = self._state.layout
        if option:
            layout = layout.with_poses({option.piece: option.pose})
            layout = layout.with_poses({each.piece: each.pose for each in settle(layout)})
        ghosts = [*(ghost for ghost in layout.ghosts if ghost.pose), *self._planned]
        progress = thinking(self._colour, fraction)
        chances = yield from chances_now(self._state, layout, ghosts, progress)
        furniture = (solid.body for solid in Solids(layout).furniture.values())
        later = QuickSight(layout, later_doors(self._state), ghosts)
        chances *= later_chances(later.hidden(furniture))
        keeping = self._kept_cover(option.piece, chances) if option else 0.0
        return float(chances @ self._stakes) + keeping

    def _guess(self, idea: Idea) -> float:
        chances = _chances(self._cover.hidden_after(idea.piece, idea.solid.body))
        if (chances < self._before)[self._spared].any():
            return -np.inf
        gain = float((chances - self._before) @ self._stakes)
        gain += self._kept_cover(idea.piece, chances)
        return gain if idea.is_plain else gain - _COST_OF_SHOWING_OFF

    def _kept_cover(self, name: str, chances: Floats) -> float:
        """The worth of the cover that this piece gives the bot, which no rival can now remove."""
        if not self._keeps:
            return 0.0
        owed = np.maximum(chances - _chances(self._cover.hidden_without(name)), 0.0)
        return _WORTH_OF_KEEPING * float(owed[self._stakes > 0].sum())


def _crammed(state: BonusState, ghosts: Sequence[Ghost]) -> Bools:
    """Which ghosts share a piece with too many of their colour. A lenient player's never do."""
    places = np.array([ghost.pose.location[:2] for ghost in ghosts if ghost.pose])
    colours = np.array([ghost.colour.value for ghost in ghosts])
    crammed = np.zeros(len(ghosts), dtype=np.bool_)
    for solid in Solids(state.layout).furniture.values():
        low, high = solid.bounds[:, :2]
        inside = ((low <= places) & (places <= high)).all(axis=1)
        for player in state.players:
            theirs = inside & (colours == player.colour.value)
            crammed |= theirs & (theirs.sum() >= _CRAMMED and not player.lenient)
    return crammed


def _chances(hidden: Bools) -> Floats:
    """Each ghost's chance to last, from (door, ghost) guesses with this side's doors first."""
    chances: Floats = hidden[:WIDTH].mean(axis=0) * later_chances(hidden[WIDTH:])
    return chances
