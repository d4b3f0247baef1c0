"""Sight while one piece of furniture is dragged, which changes few verdicts at each step."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from ..geometry.body import Body
from ..geometry.boxes import crossed_boxes
from ..model import Bools, Door, Layout
from ..shapes.catalogue import body_of
from .sight import sight_of
from .sighting import Sighting

# In cells. It is wider than a proof's clearance anywhere in the hall.
_BERTH = 0.01


def looks_after(
    before: Layout, layout: Layout, doors: Sequence[Door]
) -> dict[Door, dict[str, Sighting]]:
    """The verdicts of `Sight.looks` in a hall that was `before` a moment ago. Proofs may differ.

    A piece without a mirror can only hide. So what the other furniture hides stays hidden, and a
    proof that passes well clear of the piece still holds.
    """
    moved = [piece for piece in layout.furniture if piece not in before.furniture]
    body = body_of(layout, moved[0]) if len(moved) == 1 else None
    if body is None or body.mesh.mirror_faces:
        return sight_of(layout).looks(doors, layout.ghosts)

    seen = sight_of(layout.with_poses({moved[0].id: None})).looks(doors, layout.ghosts)
    cases = [(door, ghost) for door in seen for ghost in layout.ghosts if ghost.id in seen[door]]
    doubts = list(compress(cases, _pass_near(body, [seen[door][it.id] for door, it in cases])))
    for (door, ghost), sighting in zip(doubts, sight_of(layout).verdicts(doubts), strict=True):
        if sighting:
            seen[door][ghost.id] = sighting
        else:
            del seen[door][ghost.id]
    return seen


def _pass_near(body: Body, sightings: Sequence[Sighting]) -> Bools:
    """Whether the first or the last leg of each ray comes near the body's box."""
    legs = np.array([(each.ray[:2], each.ray[-2:]) for each in sightings]).reshape(-1, 2, 3)
    box = body.bounds + np.array([[-_BERTH], [_BERTH]])
    near: Bools = crossed_boxes(box[None], legs[:, 0], legs[:, 1]).reshape(-1, 2).any(axis=1)
    return near
