"""How a bot moves furniture: to shelter the places where it means to stop, and bare its rivals'."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ....bots.cover import QuickCover
from ....bots.furniture_poses import random_rotation, top_near
from ....bots.thinking import thinking
from ....geometry.body import Body
from ....model import WIDTH, Colour, Ghost, Placement, Work
from ....rules.dropping import on_floor
from ....rules.placement import placing_problem
from ....rules.solids import Solids
from ...common.look import catching_doors
from ..moves import MoveFurniture
from ..state import StandardState
from .outlook import Outlook
from .walking import routes

_MOST_JUDGED = 12
_FORESEEN_PLACES, _FORESEEN_DOORS = 12, slice(None, None, 4)
_ANYWHERE = 0.15
_SPREAD = 0.45


def move(outlook: Outlook, rng: Random) -> Work[Placement | None]:
    state, colour = outlook.state, outlook.state.acting.colour
    if not state.movable:
        return None
    own = yield from _foreseen(outlook, colour, rng)
    rivals = [ghost for ghost in state.hidden if ghost.colour != colour]
    if not (ghosts := [*own, *rivals]):
        return None
    cover = QuickCover(state.layout, outlook.doors, ghosts)
    stakes, before = np.array([outlook.stake(g) for g in ghosts]), outlook.chances(cover.hidden)
    spared = [g for g in rivals if outlook.skill.spares_children and state.player(g.colour).lenient]

    gains: list[tuple[float, Placement]] = []
    for name, body in _ideas(outlook, own, rng):
        changes = stakes * (outlook.chances(cover.hidden_after(name, body)) - before)
        mine, theirs = changes[: len(own)].sum(), changes[len(own) :].sum()
        # Rivals can still walk away from a bare place, so their loss counts for less.
        spite = -theirs / len(state.players) if outlook.skill.hunts else min(theirs, 0)
        gains.append((round(float(mine + spite), 9), Placement(name, body.pose)))
    for gain, idea in sorted(gains, key=lambda each: -each[0])[:_MOST_JUDGED]:
        yield thinking(colour, 0.9)
        # A gentle bot joins in with any move that does no harm.
        is_wanted = gain > 0 if outlook.skill.hunts else gain >= 0
        if not is_wanted or placing_problem(state.layout, idea.piece, idea.pose):
            continue
        if not (spared and _bares(state, idea, spared)):
            return idea
    return None


def _bares(state: StandardState, idea: Placement, ghosts: Sequence[Ghost]) -> bool:
    """Whether a move lets one more door catch any of these ghosts. Sight says, not a guess."""
    after = state.after(MoveFurniture(state.acting.colour, idea))
    before = catching_doors(state, ghosts)
    now = catching_doors(after, [ghost for ghost in after.hidden if ghost.id in before])
    return any({*doors} - {*before[key]} for key, doors in now.items())


def _foreseen(outlook: Outlook, colour: Colour, rng: Random) -> Work[list[Ghost]]:
    """The bot's ghosts in the hall, where a rough plan of its walk leaves them."""
    state, skill = outlook.state, outlook.skill
    places, doors = min(skill.places, _FORESEEN_PLACES), skill.doors[_FORESEEN_DOORS]
    rough = replace(skill, places=places, improved=0, doors=doors)
    plan = yield from routes(Outlook(state, rough), colour, state.steps, rng)
    layout = state.layout.with_poses({route.ghost: route.pose for route in plan})
    return [ghost for ghost in layout.ghosts if ghost.colour == colour and ghost.pose]


def _ideas(outlook: Outlook, own: Sequence[Ghost], rng: Random) -> Iterator[tuple[str, Body]]:
    """Pieces over or beside the bot's ghosts, on the piece nearest to one, and a few anywhere."""
    state, skill = outlook.state, outlook.skill
    stakes = [outlook.stake(ghost) + 1e-6 for ghost in own]
    for _ in range(skill.ideas):
        name, rotation = rng.choice(state.movable), random_rotation(rng, skill.lying)
        x, y, height = rng.uniform(0, WIDTH), rng.uniform(0, WIDTH), 0.0
        if own and rng.random() > _ANYWHERE and (pose := rng.choices(own, stakes)[0].pose):
            x, y = (rng.gauss(along, _SPREAD) for along in pose.location[:2])
        if rng.random() < skill.stacked:
            x, y, height = top_near(Solids(state.layout.with_poses({name: None})), x, y)
        solid = on_floor(state.layout, name, x, y, rotation)
        yield name, solid.at(solid.pose.shifted(z=height).rounded()).body if height else solid.body
