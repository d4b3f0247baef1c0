"""Where each seen ghost appears through a keyhole, and how little of it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ....geometry.structure import unit
from ....model import Door, Floats, Ghost, Keyhole, Layout
from ....shapes.catalogue import mesh_of, shape_set
from ....sight.sight import sight_of
from ....sight.sighting import Sighting, Via

_MOSTLY = 0.5
_SLIVER_SHARE = 0.15
_SLIVER_ACROSS = 0.04  # About seven pixels of a draft.
_NEAREST = 1e-3


@dataclass(frozen=True)
class Glimpse:
    """A seen ghost in picture coordinates. `proof` is a point that shows it; `box` holds it all."""

    ghost: Ghost
    via: Via
    share: float
    proof: Floats
    box: Floats

    @property
    def across(self) -> float:
        """The side of a square as large as what shows."""
        return math.sqrt(self.share * np.ptp(self.box, axis=0).prod())

    @property
    def is_sliver(self) -> bool:
        return self.share < _SLIVER_SHARE or self.across < _SLIVER_ACROSS

    @property
    def ring(self) -> tuple[Floats, Floats]:
        """The centre and radii of an ellipse: round the ghost, or round the little that shows."""
        if self.share >= _MOSTLY:
            return self.box.mean(axis=0), np.ptp(self.box, axis=0) * 0.62 + 0.02
        return self.proof, np.full(2, 0.6 * self.across + 0.045)


def glimpses(layout: Layout, door: Door) -> list[Glimpse]:
    sight, keyhole = sight_of(layout), shape_set(layout.shape_set).keyhole
    seen = sight.look(door, layout.ghosts)
    ghosts = [ghost for ghost in layout.ghosts if ghost.id in seen]
    # A ring goes where the proof is, even if the mirror shows more of that ghost.
    direct = sight_of(replace(layout, covered_mirror=True)).shares(door, ghosts)
    reflected = sight.shares(door, [ghost for ghost in ghosts if seen[ghost.id].via is Via.MIRROR])
    shares, found = direct | reflected, []
    for ghost in ghosts:
        assert ghost.pose
        sighting = seen[ghost.id]
        image = _as_it_appears(ghost.pose.to_hall(mesh_of(layout, ghost).vertices), sighting)
        flat = _in_picture(image, keyhole, door)
        proof = _in_picture(np.array(sighting.ray[1:2]), keyhole, door)[0]
        box = np.array([flat.min(axis=0), flat.max(axis=0)])
        found.append(Glimpse(ghost, sighting.via, shares[ghost.id], proof, box))
    return found


def _as_it_appears(points: Floats, sighting: Sighting) -> Floats:
    """A ghost's points where they seem to be: behind the glass, if it is seen in the mirror."""
    if sighting.via is Via.DIRECT:
        return points
    eye, glass, hit = np.array(sighting.ray)
    normal = unit(unit(eye - glass) + unit(hit - glass))
    mirrored: Floats = points - 2 * np.outer((points - glass) @ normal, normal)
    return mirrored


def _in_picture(points: Floats, keyhole: Keyhole, door: Door) -> Floats:
    seen = (points - keyhole.eye(door)) @ keyhole.axes(door).T
    flat: Floats = seen[:, :2] / seen[:, 2:].clip(min=_NEAREST)
    return flat
