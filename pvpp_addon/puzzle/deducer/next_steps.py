"""Which steps to show a player. It reads only the steps, so a page without Python can do it too."""

from collections.abc import Collection, Sequence

from .explanation import Step


def next_steps(steps: Sequence[Step], in_place: Collection[str] = ()) -> tuple[Step, ...]:
    """The steps up to the first that places a piece which is not `in_place`; none if none does.

    Steps about pieces that are in place are left out: the board says more than they do.
    """
    ahead = [step for step in steps if step.piece not in in_place]
    placing = (number for number, step in enumerate(ahead, 1) if len(step.left) == 1)
    return tuple(ahead[: next(placing, 0)])
