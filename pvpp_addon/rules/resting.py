"""Which furniture would stay where it is."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from ..geometry.collision import sunk
from ..geometry.contacts import contacts, feet, floor_contacts
from ..geometry.solid import Solid
from ..geometry.statics import Support, balanced, surrounds, wobbled_centres
from .measures import FRICTION, TOLERANCE, WOBBLE
from .solids import Solids

# Pieces that bear on each other, by id.
Group: TypeAlias = dict[str, Solid]


def stands_alone(solid: Solid) -> bool:
    """Whether the floor by itself holds a solid. This cheap test decides for most furniture."""
    points = feet(solid, TOLERANCE)
    if not len(points):
        return False
    if all(surrounds(points, centre) for centre in wobbled_centres(solid, WOBBLE)):
        return True
    return holds({"": solid}, [Support("", None, floor_contacts(solid, TOLERANCE))])


def holds(by_id: Mapping[str, Solid], supports: Sequence[Support]) -> bool:
    return balanced(by_id, supports, FRICTION, WOBBLE)


def loose_furniture(solids: Solids) -> set[str]:
    """The pieces that would fall or tip, and those that only such pieces hold up."""
    by_id = solids.furniture
    doubtful = [name for name, solid in by_id.items() if not stands_alone(solid)]
    doubtful.sort(key=lambda name: (-round(by_id[name].centre[2], 6), name))
    loose: set[str] = set()
    for group, supports in _groups(solids, doubtful):
        suspects = [name for name in doubtful if name in group]
        while suspects and not holds(group, supports):
            culprit = _culprit(group, supports, suspects)
            loose.add(culprit)
            suspects.remove(culprit)
            group, supports = _without(culprit, group, supports)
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
        if support.holder is not None:
            merged = groups[support.held] | groups[support.holder]
            groups.update(dict.fromkeys(merged, merged))
    for names in sorted({tuple(sorted(groups[name])) for name in doubtful}):
        group = {name: solids.furniture[name] for name in names}
        floor = [Support(name, None, floor_contacts(s, TOLERANCE)) for name, s in group.items()]
        yield group, [each for each in (*floor, *supports) if each.held in group and each.contacts]


def _supports(solids: Solids, doubtful: list[str]) -> list[Support]:
    """Every contact but the floor's that the doubtful pieces' weight can reach."""
    supports: list[Support] = []
    reached = list(doubtful)
    for index, name in enumerate(reached):  # The list grows on the way.
        found = [
            Support(name, other, contacts(solids.furniture[name], solid, TOLERANCE))
            for other, solid in solids.furniture.items()
            if other not in reached[: index + 1]
        ]
        for support in (*found, *dict(leaned_on_ghosts(solids, name)).values()):
            if support.contacts:
                supports.append(support)
                if support.holder is not None and support.holder not in reached:
                    reached.append(support.holder)
    return supports


def _culprit(group: Group, supports: list[Support], suspects: list[str]) -> str:
    """The piece to blame for a group that can't stand. The suspects come highest first."""
    unsupported = (name for name in suspects if not holds({name: group[name]}, supports))
    decisive = (name for name in suspects if holds(*_without(name, group, supports)))
    return next(chain(unsupported, decisive, suspects))


def _without(name: str, group: Group, supports: list[Support]) -> tuple[Group, list[Support]]:
    rest = {other: solid for other, solid in group.items() if other != name}
    return rest, [each for each in supports if name not in (each.held, each.holder)]
