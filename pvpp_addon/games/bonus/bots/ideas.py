"""The moves of furniture that a bot thinks of. Many are illegal, or no use: `moving` sorts them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ....bots.furniture_poses import before, slid_clear, steady_rotation, top_near
from ....geometry.solid import Solid
from ....model import WIDTH, Ghost, Layout, Point, Pose
from ....rules.dropping import hold_furniture, on_floor
from ....rules.placement import placing_problem, upright
from ....rules.solids import Solids
from ..state import BonusState
from .skill import Skill

_ANYWHERE = 0.15
_SPREAD = 0.3
_MOST_KEPT = 30
_HIGHEST_BASE = 1.1  # What stands on a taller piece is over every ghost's head.


@dataclass(frozen=True)
class Idea:
    """A piece at a pose. If it is stacked, its height is only a guess."""

    piece: str
    solid: Solid
    is_stacked: bool = False

    @property
    def is_plain(self) -> bool:
        return upright(self.solid.pose) and not self.is_stacked

    def nudged(self, layout: Layout, rng: Random) -> "Idea":
        x, y, _ = (rng.gauss(each, _SPREAD / 2) for each in self.solid.bounds.mean(axis=0).tolist())
        height = float(self.solid.bounds[0, 2]) if self.is_stacked else 0.0
        return _idea(layout, self.piece, (x, y, height), self.solid.pose.rotation)

    def legal_pose(self, layout: Layout) -> Pose | None:
        pose = self.solid.pose
        if not self.is_stacked:
            return None if placing_problem(layout, self.piece, pose) else pose
        x, y, _ = self.solid.bounds.mean(axis=0).tolist()
        landing = hold_furniture(layout, self.piece, x, y, pose.rotation)
        return None if landing.problem else landing.pose


def pieces_as_they_stand(state: BonusState) -> Iterator[Idea]:
    """Moves that change nothing, but keep rivals from moving that piece in this round."""
    furniture = Solids(state.layout).furniture
    return (Idea(name, furniture[name]) for name in state.movable[:_MOST_KEPT])


def shelters(skill: Skill, state: BonusState, own: Sequence[Ghost], rng: Random) -> Iterator[Idea]:
    """Pieces over or before these ghosts, on the low piece nearest to one, and a few anywhere."""
    layout, places = state.layout, [ghost.pose.location for ghost in own if ghost.pose]
    furniture = Solids(layout).furniture
    tall = [name for name, solid in furniture.items() if solid.bounds[1, 2] > _HIGHEST_BASE]
    for _ in range(skill.ideas):
        name = rng.choice(state.movable)
        x, y, height = rng.uniform(0, WIDTH), rng.uniform(0, WIDTH), 0.0
        if places and rng.random() > _ANYWHERE:
            spot = before(rng.choice(places), state.side, rng.uniform(0.0, 1.0))
            x, y = (each + rng.uniform(-_SPREAD, _SPREAD) for each in spot)
        if rng.random() < skill.stacked:
            x, y, height = top_near(Solids(layout.with_poses(dict.fromkeys((name, *tall)))), x, y)
        idea = _idea(layout, name, (x, y, height), steady_rotation(layout, name, rng, skill.lying))
        others = [solid.bounds for key, solid in furniture.items() if key != name]
        yield idea if idea.is_stacked else Idea(name, slid_clear(idea.solid, others))


def _idea(layout: Layout, name: str, place: Point, rotation: Point) -> Idea:
    x, y, height = place
    solid = on_floor(layout, name, x, y, rotation)
    if not height:
        return Idea(name, solid)
    return Idea(name, solid.at(solid.pose.shifted(z=height).rounded()), is_stacked=True)
