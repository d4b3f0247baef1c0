"""How hard a puzzle is: by the hardest technique that it needs, or by the length of its chain."""

from bisect import bisect_left

from ...model import LEVELS
from ..deducer.explanation import Explanation, Technique

TECHNIQUE_LEVELS = {
    Technique.SAFE_CELL: 1,
    Technique.ONLY_COVER: 1,
    Technique.TWO_JOBS: 1,
    Technique.CELLS_TAKEN: 2,
    Technique.MIRROR: 2,
    Technique.NEEDED_ELSEWHERE: 2,
    Technique.SHARE_OUT: 3,
    Technique.WHAT_IF: 4,
}
# The most steps at levels 1, 2 and 3.
MOST_STEPS = (2, 5, 8)


def level_of(explanation: Explanation) -> int:
    """The level of a puzzle that has one solution. One that needs a guess has the top level."""
    if not explanation.deducible:
        return max(LEVELS)
    by_length = 1 + bisect_left(MOST_STEPS, len(explanation.steps))
    return max([by_length, *(TECHNIQUE_LEVELS[each] for each in explanation.techniques)])
