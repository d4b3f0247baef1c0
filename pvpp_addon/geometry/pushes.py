"""Whether pushes, none of them negative, can add up to a load. Either answer rests on a proof.

The proof that they can is the pushes. The proof that they can't is a *motion*: a way for the solids
to move that no push resists, and that the load drives. Solids have six rows: force and torque.
"""

from functools import cached_property

import numpy as np

from ..model import Floats, Ints, int_range

UNBALANCED = 1e-4  # Of a solid's own weight.
_NO_RESISTANCE = 1e-9
_MOST_STEPS = 50
_FIRST_SLACK = 1e-7  # So small that the first steps go straight for the load.
_SHORT_OF_ZERO = 0.99
_LEAST_BAND = 8  # In solids. A narrower one would only cost more calls.


class Pushes:
    """The pushes at m contacts among `count` solids.

    `pairs` (m, 2) numbers the two solids at each contact, with `count` for whatever is fixed.
    `effects` (m, 12, k) is what each of its k pushes does to the one and to the other.
    """

    def __init__(self, count: int, pairs: Ints, effects: Floats) -> None:
        self._count, self._pairs = count, pairs
        self._rows = (6 * pairs[:, :, None] + int_range(6)).reshape(-1, 12)
        effects = effects * (self._rows < 6 * count)[:, :, None]
        self._effects = effects / np.linalg.norm(effects, axis=1, keepdims=True)

    def motion(self, loads: Floats) -> Floats | None:
        """A motion of length 1 that one of the loads drives; None if each can be carried."""
        amounts, chosen = np.ones(self._effects.shape[::2]), np.empty(0, np.intp)
        for load in loads:
            missing = self._approach(load, amounts) if self._count > 1 and amounts.size else None
            if missing is None:
                missing, chosen = _shortfall(self._columns, load, chosen)
            if (length := float(np.linalg.norm(missing))) >= UNBALANCED:
                return missing / length
        return None

    def _approach(self, load: Floats, amounts: Floats) -> Floats | None:
        """What `_shortfall` finds, as nearly as a proof needs; None if it comes to no proof.

        This interior point method takes about ten steps, however many the solids are. It keeps
        each push's amount and *slack* (how fast the motion draws away from it) above zero, while
        their products shrink. `amounts` is changed in place, as a start for the next load.
        """
        motion, slack = np.zeros(len(load)), _FIRST_SLACK / amounts
        for _ in range(_MOST_STEPS):
            try:
                with np.errstate(over="raise", divide="raise", invalid="raise"):
                    more, more_slack, more_motion = self._step(load, amounts, slack, motion)
            except FloatingPointError:  # It has run away, and is no start for the next load.
                amounts.fill(1.0)
                return None
            amounts += more
            slack += more_slack
            motion += more_motion
            missing, length = load - self._sum(amounts), float(np.linalg.norm(motion))
            if np.linalg.norm(missing) < UNBALANCED:
                return missing
            is_driven = length >= UNBALANCED and motion @ load >= UNBALANCED * length
            if is_driven and self._gains(motion).max() <= _NO_RESISTANCE * length:
                return motion
        return None

    def _step(
        self, load: Floats, amounts: Floats, slack: Floats, motion: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Newton's changes to the three. A trial that aims at products of 0 sets the aim."""
        ease, gains = amounts / slack, self._gains(motion)
        wants = [load - motion - self._sum(amounts + ease * gains), -self._sum(1 / slack)]
        bold, careful = _solved(self._stiffness(ease), np.column_stack(wants), 6 * self._band).T

        def towards(product: float) -> tuple[Floats, Floats, Floats]:
            more_motion = bold + product * careful
            more_slack = -gains - self._gains(more_motion) - slack
            more = product / slack - amounts - ease * more_slack
            share = _room(slack, more_slack)
            return _room(amounts, more) * more, share * more_slack, share * more_motion

        more, more_slack, _ = towards(0.0)
        now, reached = (amounts * slack).mean(), ((amounts + more) * (slack + more_slack)).mean()
        return towards(now * np.clip((reached / now) ** 2, 0.05, 0.5))

    def _sum(self, amounts: Floats) -> Floats:
        """What these amounts of the pushes do to the solids."""
        each = np.einsum("mrk,mk->mr", self._effects, amounts)
        return _totals(self._rows, each, 6 * self._count + 6)[:-6]

    def _gains(self, motion: Floats) -> Floats:
        """How much each push goes along with a motion."""
        at_contacts = np.append(motion, np.zeros(6))[self._rows]
        gains: Floats = np.einsum("mrk,mr->mk", self._effects, at_contacts)
        return gains

    def _stiffness(self, ease: Floats) -> Floats:
        size = 6 * self._count + 6
        blocks = (self._effects * ease[:, None]) @ self._effects.transpose(0, 2, 1)
        places = self._rows[:, :, None] * size + self._rows[:, None]
        matrix = _totals(places, blocks, size**2).reshape(size, size)
        # Rounding would lose a plain 1 beside a large number, and leave the matrix singular.
        matrix[np.diag_indices(size)] += 1 + 1e-14 * matrix.diagonal()
        return matrix[:-6, :-6]

    @cached_property
    def _band(self) -> int:
        """How far apart the numbers of two solids that touch can be."""
        between = self._pairs[(self._pairs < self._count).all(axis=1)]
        return int(np.ptp(between, axis=1).max(initial=_LEAST_BAND))

    @cached_property
    def _columns(self) -> Floats:
        columns = np.zeros((6 * self._count + 6, *self._effects.shape[::2]))
        columns[self._rows, int_range(len(self._rows))[:, None]] = self._effects
        return columns[:-6].reshape(6 * self._count, -1)


def _totals(places: Ints, values: Floats, size: int) -> Floats:
    return np.asarray(np.bincount(places.ravel(), values.ravel(), size), dtype=np.float64)


def _solved(matrix: Floats, wants: Floats, band: int) -> Floats:
    """`np.linalg.solve` for a matrix that is 0 beyond `band` from its diagonal. It spoils both."""
    count, eliminated = wants.shape[1], []
    for start in range(0, len(matrix), band):
        here, after = slice(start, start + band), slice(start + band, start + 2 * band)
        both = np.linalg.solve(matrix[here, here], np.hstack([wants[here], matrix[here, after]]))
        passed_on = matrix[after, here] @ both
        wants[after] -= passed_on[:, :count]
        matrix[after, after] -= passed_on[:, count:]
        eliminated.append(both)
    found = [wants[:0]]
    for both in reversed(eliminated):
        found.append(both[:, :count] - both[:, count:] @ found[-1])
    return np.concatenate(found[::-1])


def _room(values: Floats, changes: Floats) -> float:
    """How much of the changes leaves all the values positive."""
    return _SHORT_OF_ZERO / max(float((-changes / values).max()), _SHORT_OF_ZERO)


def _shortfall(columns: Floats, target: Floats, guess: Ints) -> tuple[Floats, Ints]:
    """What the nearest sum of the columns, none taken negatively, lacks of the target.

    This is Lawson and Hanson's non-negative least squares: sure, but slow for many rows. It also
    gives the columns that it used, as the `guess` for a like target.
    """
    if len(guess):
        amounts = np.maximum(np.linalg.lstsq(columns[:, guess], target, rcond=None)[0], 0)
        if np.linalg.norm(missing := target - columns[:, guess] @ amounts) < UNBALANCED / 2:
            return missing, guess
    used, amounts, missing = np.empty(0, np.intp), np.empty(0), target
    for _ in range(20 * len(target)):
        gains = missing @ columns
        gains[used] = 0.0
        if gains.max(initial=0) < 1e-10 or np.linalg.norm(missing) < UNBALANCED / 2:
            break
        used, amounts = np.append(used, gains.argmax()), np.append(amounts, 0.0)
        while (best := np.linalg.lstsq(columns[:, used], target, rcond=None)[0]).min(initial=0) < 0:
            # Go towards the best amounts until one reaches zero, and do without that column.
            room = np.full(len(best), np.inf)
            np.divide(amounts, amounts - best, out=room, where=best < 0)
            amounts = amounts + room.min() * (best - amounts)
            used, amounts = np.delete(used, room.argmin()), np.delete(amounts, room.argmin())
        amounts, missing = best, target - columns[:, used] @ best
    return missing, used
