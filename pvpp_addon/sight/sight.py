"""Through this keyhole, which ghosts can be seen? The one place that answers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from ..geometry.body import Body
from ..model import WIDTH, Door, Ghost, Layout, Mesh, Pose, Size
from ..shapes.catalogue import body_of, shape_set
from . import judge
from .blocking.obstacles import Obstacles
from .frames import Frames
from .ghosts import GhostBatch
from .hull import SIZES, hulls_of
from .opening import opening_of
from .panes import Panes
from .sighting import Sighting
from .views import DirectView

# All of a ghost that sight depends on, and the verdicts found for one so far.
GhostKey: TypeAlias = tuple[Size, Pose]
Verdicts: TypeAlias = dict[Door, Sighting | None]
Case: TypeAlias = tuple[Door, GhostKey]

# These bound the memory, whatever is asked.
_CASES_AT_ONCE = 700
_MOST_GHOSTS_KEPT = 2000

# The floor hides only what has sunk into it, as in the picture.
_FLOOR_LEVEL = -1e-4
_FLOOR = Body(
    Mesh(
        [(x, y, _FLOOR_LEVEL) for x in (-0.7, WIDTH + 0.7) for y in (-0.7, WIDTH + 0.7)],
        [(0, 2, 3, 1)],
    ),
    Pose((0, 0, 0)),
)


def sight_of(layout: Layout) -> "Sight":
    """Sight past the layout's furniture. Its ghosts play no part: they hide nothing."""
    bodies = tuple(body for piece in layout.furniture if (body := body_of(layout, piece)))
    return _sight_past(bodies, layout.shape_set, layout.covered_mirror)


@lru_cache(maxsize=8)
def _sight_past(furniture: tuple[Body, ...], stock: str, covered_mirror: bool) -> "Sight":
    return Sight(furniture, stock, covered_mirror)


_panes_of = lru_cache(maxsize=4)(Panes)  # A drag of any other piece leaves the mirrors be.


class Sight:
    """Judges any ghosts against standing furniture, and remembers its verdicts.

    Clear faces play no part. One question about many ghosts and doors costs far less than many
    questions.
    """

    def __init__(self, furniture: Sequence[Body], stock: str, covered_mirror: bool) -> None:
        self._furniture = tuple(opaque for body in furniture if (opaque := body.opaque))
        mirrors = (body for body in self._furniture if body.mesh.mirror_faces)
        self._mirrors = () if covered_mirror else tuple(mirrors)
        self._stock = shape_set(stock)
        self._empty_hall = Layout(shape_set=stock)
        self._verdicts: dict[GhostKey, Verdicts] = {}

    def look(self, door: Door, ghosts: Iterable[Ghost]) -> dict[str, Sighting]:
        """The ghosts that are seen from a door, by id."""
        return self.looks([door], ghosts)[door]

    def looks(
        self, doors: Iterable[Door], ghosts: Iterable[Ghost]
    ) -> dict[Door, dict[str, Sighting]]:
        seen: dict[Door, dict[str, Sighting]] = {door: {} for door in doors}
        keys = self._keys(ghosts)
        for (ghost_id, _), verdicts in zip(
            keys, self._judged([(seen, key) for _, key in keys]), strict=True
        ):
            for door, sightings in seen.items():
                if sighting := verdicts[door]:
                    sightings[ghost_id] = sighting
        return seen

    def verdicts(self, cases: Sequence[tuple[Door, Ghost]]) -> list[Sighting | None]:
        """One for each door and its own ghost, which must be in the hall."""
        keys = self._keys(ghost for _, ghost in cases)
        questions = [([door], key) for (door, _), (_, key) in zip(cases, keys, strict=True)]
        return [
            verdicts[door]
            for (door, _), verdicts in zip(cases, self._judged(questions), strict=True)
        ]

    def shares(self, door: Door, ghosts: Iterable[Ghost]) -> dict[str, float]:
        """How much of each ghost's picture shows, from 0 to 1: directly, or in mirrors if more."""
        ghosts = tuple(ghosts)
        seen = self.look(door, ghosts)
        keys = self._keys(ghost for ghost in ghosts if ghost.id in seen)
        shown = [
            share
            for view in self._views([(door, key) for _, key in keys])
            for share in judge.shares(view, _panes_of(self._mirrors)).tolist()
        ]
        found = {ghost_id: share for (ghost_id, _), share in zip(keys, shown, strict=True)}
        return {ghost.id: found.get(ghost.id, 0.0) for ghost in ghosts}

    def _judged(self, questions: Sequence[tuple[Iterable[Door], GhostKey]]) -> list[Verdicts]:
        """Each ghost's verdicts, with those of its doors among them."""
        if len(self._verdicts) > _MOST_GHOSTS_KEPT:
            self._verdicts.clear()
        known = [self._verdicts.setdefault(key, {}) for _, key in questions]
        new = [
            (door, key, so_far)
            for (doors, key), so_far in zip(questions, known, strict=True)
            for door in doors
            if door not in so_far
        ]
        places = iter(new)
        for view in self._views([(door, key) for door, key, _ in new]):
            found = judge.sightings(view, _panes_of(self._mirrors))
            for case, (door, _, so_far) in zip(range(len(view.ghosts)), places, strict=False):
                so_far[door] = found.get(case)
        return known

    def _keys(self, ghosts: Iterable[Ghost]) -> list[tuple[str, GhostKey]]:
        """The id and the key of each ghost that is in the hall."""
        bodies = ((ghost, body_of(self._empty_hall, ghost)) for ghost in ghosts)
        return [(ghost.id, (ghost.size, body.pose)) for ghost, body in bodies if body]

    def _views(self, cases: Sequence[Case]) -> Iterator[DirectView]:
        keyhole = self._stock.keyhole
        for start in range(0, len(cases), _CASES_AT_ONCE):
            doors, keys = zip(*cases[start : start + _CASES_AT_ONCE], strict=True)
            ghosts = GhostBatch(
                hulls_of(self._stock),
                np.array([SIZES.index(size) for size, _ in keys]),
                np.array([pose.location for _, pose in keys], dtype=np.float64).T,
                np.array([pose.matrix for _, pose in keys]).transpose(1, 2, 0),
            )
            lowest = min([ghosts.locations[2].min(), *(b.bounds[0, 2] for b in self._furniture)])
            bodies = (*self._furniture, _FLOOR) if lowest < _FLOOR_LEVEL else self._furniture
            frames = Frames.at(keyhole, doors)
            yield DirectView(Obstacles(bodies), opening_of(keyhole), frames, ghosts)
