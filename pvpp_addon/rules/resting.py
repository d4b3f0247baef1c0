"""Which furniture would stay where it is."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from ..geometry.collision import sunk
from ..geometry.contacts import contacts, feet, floor_contacts
from ..geometry.solid import Solid, remembered
from ..geometry.statics import Pile, Support, surround, wobbled_centres
from .measures import FRICTION, TOLERANCE, WOBBLE
from .solids import Solids

# Pieces that bear on each other, by id.
Group: TypeAlias = dict[str, Solid]


@remembered
def stands_alone(solid: Solid) -> bool:
    """Whether the floor by itself holds a solid. This cheap test decides for most furniture."""
    points = feet(solid, TOLERANCE)
    if not len(points):
        return False
    if surround(points, wobbled_centres(solid, WOBBLE)).all():
        return True
    return holds({"": solid}, [Support("", None, floor_contacts(solid, TOLERANCE))])


def holds(by_id: Mapping[str, Solid], supports: Sequence[Support]) -> bool:
    return Pile(by_id, supports, FRICTION, WOBBLE).stands()


def loose_furniture(solids: Solids) -> set[str]:
    """The pieces that would fall or tip, and those that only such pieces hold up."""
    by_id = solids.furniture
    doubtful = [name for name, solid in by_id.items() if not stands_alone(solid)]
    doubtful.sort(key=lambda name: (-round(by_id[name].centre[2], 6), name))
    loose: set[str] = set()
    for group, supports in _groups(solids, doubtful):
        suspects = [name for name in doubtful if name in group]
        loose.update(_culprits(Pile(group, supports, FRICTION, WOBBLE), suspects))
    return loose


def leaned_on_ghosts(solids: Solids, name: str) -> Iterator[tuple[str, Support]]:
    """The ghosts that a piece can lean on: it touches them, but neither overlaps nor carries them.

    A ghost passes the load on to what it stands on, so nothing can hold itself up through one.
    """
    solid = solids.furniture[name]
    for ghost_id, ghost in solids.ghosts.items():
        touching = contacts(solid, ghost, TOLERANCE)
        carriers = solids.carriers(ghost.pose) if touching else []
        if carriers and name not in carriers and not sunk(solid, ghost, TOLERANCE):
            yield ghost_id, Support(name, carriers[0], touching)


def _groups(solids: Solids, doubtful: list[str]) -> Iterator[tuple[Group, list[Support]]]:
    """The sets of pieces that bear on each other, where one of them is doubtful."""
    supports = _supports(solids, doubtful)
    groups = {name: {name} for name in solids.furniture}
    for support in supports:
        if support.holder is not None and support.holder not in groups[support.held]:
            merged = groups[support.held] | groups[support.holder]
            groups.update(dict.fromkeys(merged, merged))
    for names in sorted({tuple(sorted(groups[name])) for name in doubtful}):
        group = {name: solids.furniture[name] for name in names}
        floor = [Support(name, None, floor_contacts(s, TOLERANCE)) for name, s in group.items()]
        yield group, [each for each in (*floor, *supports) if each.held in group and each.contacts]


def _supports(solids: Solids, doubtful: list[str]) -> list[Support]:
    """Every contact but the floor's that the doubtful pieces' weight can reach."""
    supports: list[Support] = []
    by_id, reached = solids.furniture, list(doubtful)
    for index, name in enumerate(reached):  # The list grows on the way.
        found = [
            Support(name, other, contacts(by_id[name], by_id[other], TOLERANCE))
            for other in solids.near[name]
            if other not in reached[: index + 1]
        ]
        for support in (*found, *dict(leaned_on_ghosts(solids, name)).values()):
            if support.contacts:
                supports.append(support)
                if support.holder is not None and support.holder not in reached:
                    reached.append(support.holder)
    return supports


def _culprits(pile: Pile, suspects: list[str]) -> Iterator[str]:
    """The pieces to blame, until the rest of a pile stands. The suspects come highest first."""
    if pile.stands():
        return
    while suspects:
        culprit = next((name for name in suspects if not pile.is_supported(name)), None)
        if culprit is None:
            if pile.stands():
                return
            for decisive in filter(pile.stands_without, suspects):
                yield decisive
                return
            culprit = suspects[0]
        yield culprit
        suspects.remove(culprit)
        pile.remove(culprit)
