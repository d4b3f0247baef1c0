"""Whether forces at their contacts can hold solids still."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..model import Bools, Floats, int_range
from .contacts import Contacts, tangents
from .pushes import UNBALANCED, Pushes
from .solid import Solid, remembered
from .structure import cross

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


def surround(points: Floats, centres: Floats) -> Bools:
    """Whether, seen from above, each of the centres lies strictly among the points."""
    if len(points) < 3:
        return np.zeros(len(centres), dtype=np.bool_)
    angles = np.sort(np.arctan2(points[:, 1] - centres[:, 1:2], points[:, 0] - centres[:, :1]))
    widest = (angles[:, 1:] - angles[:, :-1]).max(axis=1)
    among: Bools = np.maximum(widest, angles[:, 0] + math.tau - angles[:, -1]) < np.pi - 1e-9
    return among


class Pile:
    """Solids and their supports, from which solids can be taken away one by one.

    What shows that the pile falls mostly still does with a solid less, so it is kept.
    """

    def __init__(
        self,
        solids: Mapping[str, Solid],
        supports: Sequence[Support],
        friction: float,
        wobble: float,
    ) -> None:
        names = _in_order(solids, supports)
        self._numbers: dict[str | None, int] = {name: place for place, name in enumerate(names)}
        ordered, fixed = [solids[name] for name in names], len(solids)
        ends = [[self._numbers.get(name, fixed) for name in (s.held, s.holder)] for s in supports]
        counts = np.array([len(each.contacts) for each in supports], dtype=np.intp)
        self._pairs = np.array(ends, dtype=np.intp).reshape(-1, 2).repeat(counts, axis=0)

        # The last of each of these stands for all that is fixed.
        self._present = np.ones(fixed + 1, dtype=np.bool_)
        centres = np.array([*(each.centre for each in ordered), (0.0, 0.0, 0.0)])
        weights = np.array([*(each.structure.weight for each in ordered), 1.0])
        radii = np.array([*(each.structure.radius for each in ordered), 1.0])

        touching = Contacts.joined(each.contacts for each in supports)
        arms = (touching.points[:, None] - centres[self._pairs]) / radii[self._pairs, None]
        forces = _cones(touching.normals, friction)[:, None]
        forces = forces * ((1, -1) / weights[self._pairs])[:, :, None, None]
        effects = _wrenches(arms[:, :, None], forces).transpose(0, 1, 3, 2)
        self._effects = effects.reshape(-1, 12, len(_CONE))

        # What the pushes must add up to, for each of the four wobbles: (4, solids, 6).
        wobbled = np.stack([wobbled_centres(each, wobble) for each in ordered], axis=1)
        arms = (wobbled - centres[:-1]) / radii[:-1, None]
        self._loads = _wrenches(arms, np.broadcast_to((0.0, 0.0, 1.0), arms.shape))

        self._solids, self._measures = ordered, (friction, wobble)
        # For each solid: what it touches, and whether the contacts push it or that other.
        self._touches = [list[tuple[int, Contacts, bool]]() for _ in self._present]
        for (held, holder), support in zip(ends, supports, strict=True):
            self._touches[held].append((holder, support.contacts, True))
            self._touches[holder].append((held, support.contacts, False))
        # For each known fall: the solids that it was found among, and how each one drives it.
        self._falls: list[tuple[Bools, Floats]] = []

    def remove(self, name: str) -> None:
        self._present[self._numbers[name]] = False
        self._falls = [fall for fall in self._falls if fall[0][self._present].all()]

    def stands(self) -> bool:
        """Whether pushes at the supports, within the friction, can carry all the solids at once."""
        return self._stands(self._present.copy())

    def stands_without(self, name: str) -> bool:
        number, present = self._numbers[name], self._present.copy()
        present[number] = False
        near = (other for other, _, _ in self._touches[number] if other < len(self._solids))
        return (
            not self._is_known_to_fall(present)
            and all(self._is_supported(other, present) for other in near if present[other])
            and self._stands(present)
        )

    def is_supported(self, name: str) -> bool:
        """Whether a solid would stay if all the others were fixed. If not, the pile falls."""
        return self._is_supported(self._numbers[name], self._present)

    def _is_supported(self, number: int, present: Bools) -> bool:
        touches = tuple(each[1:] for each in self._touches[number] if present[each[0]])
        return _stays(self._solids[number], touches, *self._measures)

    def _stands(self, present: Bools) -> bool:
        if self._is_known_to_fall(present):
            return False
        free = np.flatnonzero(present[:-1])
        motion = self._motion(present) if len(free) else None
        if motion is not None:
            drives = np.zeros((len(self._loads), len(present)))
            drives[:, free] = (self._loads[:, free] * motion.reshape(-1, 6)).sum(axis=2)
            self._falls.append((present, drives))
        return motion is None

    def _is_known_to_fall(self, present: Bools) -> bool:
        return any(
            among[present].all() and (drives @ present).max() >= UNBALANCED
            for among, drives in reversed(self._falls)
        )

    def _motion(self, present: Bools) -> Floats | None:
        """How the solids that are present start to move, if they do."""
        free, numbers = np.flatnonzero(present[:-1]), np.cumsum(present, dtype=np.intp) - 1
        held, holders = self._pairs.T
        acting = present[held] & present[holders] & (held != holders)
        pushes = Pushes(len(free), numbers[self._pairs[acting]], self._effects[acting])
        return pushes.motion(self._loads[:, free].reshape(len(self._loads), -1))


@remembered
def _stays(
    solid: Solid, touches: tuple[tuple[Contacts, bool], ...], friction: float, wobble: float
) -> bool:
    pushes = Contacts.joined(found if is_held else found.reversed() for found, is_held in touches)
    return (
        bool(pushes) and Pile({"": solid}, [Support("", None, pushes)], friction, wobble).stands()
    )


def _in_order(solids: Mapping[str, Solid], supports: Sequence[Support]) -> list[str]:
    """The names along the axis that keeps those that touch closest, which `Pushes` gains by."""
    pairs = [(s.held, s.holder) for s in supports if s.held in solids and s.holder in solids]

    def spread(names: list[str]) -> int:
        places: dict[str | None, int] = {name: place for place, name in enumerate(names)}
        return max((abs(places[held] - places[holder]) for held, holder in pairs), default=0)

    orders = (sorted(solids, key=lambda name: solids[name].centre[axis]) for axis in range(3))
    return min(orders, key=spread)


def _cones(normals: Floats, friction: float) -> Floats:
    """The edges of the friction cone round each normal: (n, edges, 3)."""
    across, along = (each[:, None] for each in tangents(normals))
    sideways = np.cos(_CONE)[:, None] * across + np.sin(_CONE)[:, None] * along
    edges: Floats = normals[:, None] + friction * sideways
    return edges


def _wrenches(arms: Floats, forces: Floats) -> Floats:
    """Forces and their torques. Arms are in radii, so that small and large solids count alike."""
    return np.concatenate([forces, cross(arms, forces)], axis=-1)
