"""How hard each bot tries. They all plan in the same way."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    #: How many places it tries for each size of ghost, and how many of the best it improves on.
    places: int
    improved: int
    #: The doors of each side that it judges from.
    doors: tuple[int, ...]
    #: How many moves of furniture it tries, and the shares of them that lie down or are stacked.
    ideas: int
    lying: float = 0.0
    stacked: float = 0.0
    #: Whether it prefers the ghosts that score more.
    counts_points: bool = True
    #: Whether it chooses the side that is worst for its rivals, and takes their cover away.
    hunts: bool = False
    #: Whether it leaves the players who have the lenient option all of their cover.
    spares_children: bool = False


EASY = Skill(places=2, improved=0, doors=(3,), ideas=4, counts_points=False, spares_children=True)
MEDIUM = Skill(places=6, improved=0, doors=(3,), ideas=6)
STRONG = Skill(
    places=40, improved=3, doors=(1, 2, 3, 4, 5, 6), ideas=36, lying=0.3, stacked=0.2, hunts=True
)
