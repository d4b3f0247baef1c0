"""Through this keyhole, which ghosts can be seen? The one place that answers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np

from ..geometry.body import Body
from ..model.arrays import Floats, Ints
from ..model.hall import WIDTH, Door
from ..model.layout import Layout
from ..model.mesh import Mesh
from ..model.pieces import Ghost, Size
from ..model.pose import Pose
from ..shapes.catalogue import body_of, shape_set
from .figures import Crowd, Figures
from .frame import Frame
from .hull import hull_of
from .opening import opening_of
from .panes import Panes
from .probes import are_clear, probe
from .scan import outline_strips, visible_strips
from .sighting import Sighting
from .views import DirectView, MirrorView, View

# All that sight knows of a ghost.
Spot: TypeAlias = tuple[Size, Pose]

# These bound the memory, whatever is asked.
_GHOSTS_AT_ONCE = 48
_MOST_VERDICTS_KEPT = 2000
_MOST_TRIANGLES_KEPT = 30_000

# It hides only what has sunk into it, as in the picture.
_FLOOR = Body(
    Mesh([(x, y, -1e-4) for x in (-0.7, WIDTH + 0.7) for y in (-0.7, WIDTH + 0.7)], [(0, 2, 3, 1)]),
    Pose((0, 0, 0)),
)
_WHOLE_PICTURE = np.array([-3.9, 3.9, -3.9, 3.9, np.inf])


def sight_of(layout: Layout) -> "Sight":
    """Sight past the layout's furniture. Its ghosts play no part: they hide nothing."""
    bodies = tuple(body for piece in layout.furniture if (body := body_of(layout, piece)))
    return _sight_past(bodies, layout.shape_set, layout.covered_mirror)


@lru_cache(maxsize=8)
def _sight_past(furniture: tuple[Body, ...], stock: str, covered_mirror: bool) -> "Sight":
    return Sight(furniture, stock, covered_mirror)


class Sight:
    """Judges any ghosts against standing furniture, and remembers its verdicts."""

    def __init__(self, furniture: Sequence[Body], stock: str, covered_mirror: bool) -> None:
        self._furniture = tuple(furniture)
        self._mirrors = () if covered_mirror else self._furniture
        self._stock = shape_set(stock)
        self._empty_hall = Layout(shape_set=stock)
        self._views: dict[Door, DirectView] = {}
        self._verdicts: dict[Door, dict[Spot, Sighting | None]] = {}

    def look(self, door: Door, ghosts: Iterable[Ghost]) -> dict[str, Sighting]:
        """The ghosts that are seen from a door, by id. Asking for many at once is cheapest."""
        known = self._verdicts.setdefault(door, {})
        if len(known) > _MOST_VERDICTS_KEPT:
            known.clear()
        placed = [(ghost, (ghost.size, ghost.pose)) for ghost in ghosts if ghost.pose]
        fresh = {spot: ghost for ghost, spot in placed if spot not in known}
        verdicts: dict[Spot, Sighting | None] = dict.fromkeys(fresh)
        for spots, crowd in self._crowds(fresh.values()):
            verdicts.update((spots[row], proof) for row, proof in self._judge(door, crowd).items())
        known.update(verdicts)
        return {ghost.id: proof for ghost, spot in placed if (proof := known[spot])}

    def shares(self, door: Door, ghosts: Iterable[Ghost]) -> dict[str, float]:
        """How much of each ghost's picture shows, from 0 to 1: directly, or in mirrors if more."""
        ghosts = tuple(ghosts)
        seen = self.look(door, ghosts)
        shown: dict[tuple[Size, Pose | None], float] = {}
        for spots, crowd in self._crowds(ghost for ghost in ghosts if ghost.id in seen):
            view = self._view(door)
            mirrored = np.zeros(len(crowd))
            for mirror, rows in self._mirror_views(view, crowd):
                mirrored[rows] += _shares(mirror, crowd.only(rows))
            shares = np.minimum(np.maximum(_shares(view, crowd), mirrored), 1)
            shown.update(zip(spots, shares.tolist(), strict=True))
        return {ghost.id: shown.get((ghost.size, ghost.pose), 0.0) for ghost in ghosts}

    def _judge(self, door: Door, crowd: Crowd) -> dict[int, Sighting]:
        """Probes first, then the exact search, then the mirrors: each for whoever is left."""
        view = self._view(door)
        rows, rays = probe(view, self._furniture, crowd)
        figures = Figures(view.frame, crowd.only(rows))
        paths = view.paths(rays, figures.entry_depths(np.arange(len(rows)), rays))
        found = {row: _sighting(view, path) for row, path in zip(rows.tolist(), paths, strict=True)}

        def search(view: View, rows: Iterable[int]) -> None:
            if left := [row for row in rows if row not in found]:
                proofs = self._search(view, crowd.only(np.array(left)))
                found.update((left[index], proof) for index, proof in proofs.items())

        search(view, range(len(crowd)))
        if len(found) < len(crowd):
            for mirror, rows in self._mirror_views(view, crowd):
                search(mirror, rows.tolist())
        return found

    def _search(self, view: View, crowd: Crowd) -> dict[int, Sighting]:
        """The scan says where to aim, and a BVH ray has the last word."""
        figures = Figures(view.ghost_frame, crowd)
        strips = visible_strips(view, figures)
        found: dict[int, Sighting] = {}
        while len(strips):
            best = strips.most_telling()
            rows, rays = strips.ghost[best], strips.middles(best)
            paths = view.paths(rays, figures.entry_depths(rows, rays))
            starts, ends = view.legs(paths)
            legs_clear = are_clear(self._furniture, starts.reshape(-1, 3), ends.reshape(-1, 3))
            clear = legs_clear.reshape(len(rows), -1).all(axis=1)
            for row, path in zip(rows[clear].tolist(), paths[clear], strict=True):
                found[row] = _sighting(view, path)
            if clear.all():
                break
            untried = np.isin(strips.ghost, rows[~clear])
            untried[best] = False
            strips = strips.only(untried)
        return found

    def _crowds(self, ghosts: Iterable[Ghost]) -> Iterator[tuple[list[Spot], Crowd]]:
        """The ghosts that are in the hall, in batches."""
        bodies = [(ghost, body) for ghost in ghosts if (body := body_of(self._empty_hall, ghost))]
        for start in range(0, len(bodies), _GHOSTS_AT_ONCE):
            batch = bodies[start : start + _GHOSTS_AT_ONCE]
            crowd = Crowd.of([hull_of(body.mesh) for _, body in batch], [b.pose for _, b in batch])
            yield [(ghost.size, body.pose) for ghost, body in batch], crowd

    def _view(self, door: Door) -> DirectView:
        if door not in self._views:
            if len(self._triangles) > _MOST_TRIANGLES_KEPT:
                self._views.clear()
            keyhole = self._stock.keyhole
            frame = Frame(keyhole.eye(door), keyhole.axes(door))
            self._views[door] = DirectView(frame, opening_of(keyhole), self._triangles)
        return self._views[door]

    def _mirror_views(self, view: DirectView, crowd: Crowd) -> Iterator[tuple[MirrorView, Ints]]:
        for pane, rows in self._panes.showing(view.frame.eye, *crowd.spheres()):
            yield MirrorView(view, pane, self._triangles), rows

    @cached_property
    def _triangles(self) -> Floats:
        return np.concatenate([body.triangles for body in (*self._furniture, _FLOOR)])

    @cached_property
    def _panes(self) -> Panes:
        return Panes(self._mirrors)


def _sighting(view: View, path: Floats) -> Sighting:
    return Sighting(view.via, tuple((x, y, z) for x, y, z in path.tolist()))


def _shares(view: View, crowd: Crowd) -> Floats:
    figures = Figures(view.ghost_frame, crowd)
    whole = outline_strips(figures, _WHOLE_PICTURE).areas(len(crowd))
    shares: Floats = visible_strips(view, figures).areas(len(crowd)) / np.maximum(whole, 1e-12)
    return shares
