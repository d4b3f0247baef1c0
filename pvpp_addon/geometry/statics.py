"""Whether forces at their contacts can hold solids still."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..model import Floats, int_range
from .contacts import Contacts, tangents
from .solid import Solid

_UNBALANCED = 1e-4  # Of a solid's own weight.
_CONE = int_range(8) * np.pi / 4


@dataclass(frozen=True, eq=False)
class Support:
    """Where `holder` and `held` push each other. None, or a name outside the solids, is fixed."""

    held: str
    holder: str | None
    contacts: Contacts


def wobbled_centres(solid: Solid, wobble: float) -> Floats:
    """The centre of gravity, moved four ways by the share `wobble` of the solid's width each way.

    What balances at all four does not stand on a knife's edge. A flat sheet has no width across
    itself, so it may stand on its own edge, though not on its corner.
    """
    level = solid.pose.matrix[:2]
    variances, axes = np.linalg.eigh(level @ solid.structure.covariance @ level.T)
    widths = (axes * np.sqrt(12 * np.maximum(variances, 0.0))) @ axes.T
    moves = np.column_stack([np.concatenate([widths, -widths]), np.zeros(4)])
    centres: Floats = solid.centre + wobble * moves
    return centres


def surrounds(points: Floats, centre: Floats) -> bool:
    """Whether, seen from above, `centre` lies strictly among the points."""
    if len(points) < 3:
        return False
    angles = np.sort(np.arctan2(points[:, 1] - centre[1], points[:, 0] - centre[0]))
    return bool(max(np.diff(angles).max(), angles[0] + 2 * np.pi - angles[-1]) < np.pi - 1e-9)


def balanced(
    solids: Mapping[str, Solid], supports: Sequence[Support], friction: float, wobble: float
) -> bool:
    """Whether pushes at the supports, within the friction, can carry all the solids at once."""
    acting = [each for each in supports if each.held in solids or each.holder in solids]
    if not acting:
        return not solids
    effects = np.concatenate([_effects(solids, support, friction) for support in acting], axis=1)
    # What the pushes must add up to, for each of the four wobbles.
    up = np.tile((0.0, 0.0, 1.0), (4, 1))
    loads = np.hstack([_wrenches(s, wobbled_centres(s, wobble), up) for s in solids.values()])
    effects /= np.linalg.norm(effects, axis=0)
    return all(_shortfall(effects, load) < _UNBALANCED for load in loads)


def _effects(solids: Mapping[str, Solid], support: Support, friction: float) -> Floats:
    """Force and torque on each solid (rows) of a push along each edge of each friction cone."""
    across, along = tangents(support.contacts.normals)
    sideways = np.cos(_CONE)[:, None, None] * across + np.sin(_CONE)[:, None, None] * along
    forces = (support.contacts.normals + friction * sideways).reshape(-1, 3)
    points = np.tile(support.contacts.points, (len(_CONE), 1))
    effects = np.zeros((len(solids), 6, len(forces)))
    for row, (name, solid) in enumerate(solids.items()):
        if name in (support.held, support.holder):
            sign = 1 if name == support.held else -1
            effects[row] = sign * _wrenches(solid, points, forces).T / solid.structure.weight
    return effects.reshape(-1, len(forces))


def _wrenches(solid: Solid, points: Floats, forces: Floats) -> Floats:
    """Forces and their torques, the latter scaled so that small and large solids count alike."""
    radius = max(float(np.sqrt(np.trace(solid.structure.covariance))), 1e-9)
    return np.concatenate([forces, np.cross(points - solid.centre, forces) / radius], axis=1)


def _shortfall(columns: Floats, target: Floats) -> float:
    """How near a sum of the columns, none taken negatively, comes to the target.

    This is Lawson and Hanson's non-negative least squares.
    """
    used, amounts, missing = np.empty(0, np.intp), np.empty(0), target
    for _ in range(20 * len(target)):
        gains = missing @ columns
        gains[used] = 0.0
        if gains.max() < 1e-10 or np.linalg.norm(missing) < _UNBALANCED / 2:
            break
        used, amounts = np.append(used, gains.argmax()), np.append(amounts, 0.0)
        while (best := np.linalg.lstsq(columns[:, used], target, rcond=None)[0]).min(initial=0) < 0:
            # Go towards the best amounts until one reaches zero, and do without that column.
            room = np.full(len(best), np.inf)
            np.divide(amounts, amounts - best, out=room, where=best < 0)
            amounts = amounts + room.min() * (best - amounts)
            used, amounts = np.delete(used, room.argmin()), np.delete(amounts, room.argmin())
        amounts, missing = best, target - columns[:, used] @ best
    return float(np.linalg.norm(missing))
