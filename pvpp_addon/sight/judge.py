"""From cases to verdicts: probes first, then the exact search, then the mirrors."""

from collections.abc import Iterator

import numpy as np

from ..model import Floats, Ints, int_range
from .ghosts import ProjectedGhosts
from .panes import Pane, Panes
from .probes import probe
from .scan import exactly_visible, possibly_visible, whole_strips
from .sighting import Sighting
from .strips import Strips
from .views import DirectView, MirrorView, View

# These bound the memory, whatever is asked.
_SCANS_AT_ONCE = 400
_GLASS_AT_ONCE = 50_000


def sightings(view: DirectView, panes: Panes) -> dict[int, Sighting]:
    """A proof for each case in which the ghost is seen."""
    cases, rays = probe(view)
    probed, each = view.only(cases), int_range(len(cases))
    paths = probed.paths(each, rays, probed.projected().entry_depths(each, rays))
    found = dict(_proofs(view, cases, paths))

    def unseen() -> Ints:
        return np.array([case for case in range(len(view.ghosts)) if case not in found], np.intp)

    for part, cases in _direct_views(view, unseen()):
        found.update(_search(part, cases))
    for part, cases in _mirror_views(view, panes, unseen()):
        found = _search(part, cases) | found
    return found


def shares(view: DirectView, panes: Panes) -> Floats:
    """How much of each ghost's picture shows: directly, or in the mirrors if that is more."""
    everyone = int_range(len(view.ghosts))
    direct, mirrored = np.zeros((2, len(everyone)))
    for part, cases in _direct_views(view, everyone):
        direct[cases] = _shares(part)
    for mirror, cases in _mirror_views(view, panes, everyone):
        np.add.at(mirrored, cases, _shares(mirror))
    # Rounded, so that a ghost in full view shows exactly 1.
    greater: Floats = np.maximum(mirrored, direct).round(9).clip(0, 1)
    return greater


def _search(view: View, numbers: Ints) -> dict[int, Sighting]:
    """Sightings by case number. It scans one likely line of each case, and all only if need be."""
    projected = view.projected()
    bands = possibly_visible(view, projected)
    if not len(bands):
        return {}
    likely = bands.only(bands.most_central()).middle_lines()
    found = dict(_confirmed(view, projected, exactly_visible(view, projected, likely)))
    bands = bands.of(np.array(list(found), dtype=np.intp), invert=True)
    if len(bands):
        found.update(_confirmed(view, projected, exactly_visible(view, projected, bands)))
    return {int(numbers[case]): found[case] for case in sorted(found)}


def _confirmed(
    view: View, projected: ProjectedGhosts, strips: Strips
) -> Iterator[tuple[int, Sighting]]:
    """A sighting for each case in which a BVH ray, aimed at one of the strips, is clear."""
    while len(strips):
        best = strips.most_central()
        cases, rays = strips.case[best], strips.middles(best)
        paths = view.paths(cases, rays, projected.entry_depths(cases, rays))
        clear = view.are_clear(cases, paths)
        yield from _proofs(view, cases[clear], paths[:, :, clear])
        untried = np.ones(len(strips), dtype=bool)
        untried[best] = False
        strips = strips.only(untried).of(cases[~clear])


def _proofs(view: View, cases: Ints, paths: Floats) -> Iterator[tuple[int, Sighting]]:
    for case, path in zip(cases.tolist(), paths.transpose(2, 0, 1).tolist(), strict=True):
        yield case, Sighting(view.via, tuple(map(tuple, path)))


def _shares(view: View) -> Floats:
    projected = view.projected()
    whole = whole_strips(projected).areas(len(projected))
    visible = exactly_visible(view, projected, possibly_visible(view, projected))
    shown: Floats = visible.areas(len(projected)) / np.maximum(whole, 1e-12)
    return shown


def _direct_views(view: DirectView, cases: Ints) -> Iterator[tuple[View, Ints]]:
    for start in range(0, len(cases), _SCANS_AT_ONCE):
        some = cases[start : start + _SCANS_AT_ONCE]
        yield view.only(some), some


def _mirror_views(view: DirectView, panes: Panes, cases: Ints) -> Iterator[tuple[View, Ints]]:
    """Batches of mirror views and their cases: a case for each pane that may show its ghost."""
    if not len(cases):
        return
    batch: list[tuple[int, Pane]] = []
    glass = 0

    def flushed() -> tuple[View, Ints]:
        some = cases[[case for case, _ in batch]]
        return MirrorView(view.only(some), [pane for _, pane in batch]), some

    for case, pane in panes.showing(view.frames.eyes[:, cases], view.ghosts.only(cases)):
        batch.append((case, pane))
        glass += len(pane.triangles)
        if len(batch) == _SCANS_AT_ONCE or glass > _GLASS_AT_ONCE:
            yield flushed()
            batch, glass = [], 0
    if batch:
        yield flushed()
