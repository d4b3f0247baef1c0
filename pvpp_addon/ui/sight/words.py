"""A look, in words."""

from ...model import DOORS, Door, Ghost, Message
from ...sight.sighting import Sighting, Via
from .result import LookResult

_MOST_NAMED_DOORS = 3


def summary(look: LookResult) -> Message:
    """How many are seen, worded so that no count needs a plural."""
    if not look.ghosts:
        return Message("No ghost is in the hall yet")
    seen = sum(bool(look.doors_that_see(ghost)) for ghost in look.ghosts)
    counts = {"seen": seen, "all": len(look.ghosts)}
    if look.is_from_all_doors:
        return Message("Seen from any door: {seen} of {all}", **counts)
    door = next(iter(look.sightings)).name
    if not seen:
        return Message("Nobody is seen from {door}", door=door)
    return Message("Seen from {door}: {seen} of {all}", door=door, **counts)


def decor(look: LookResult) -> Message:
    return Message(
        "These objects are in the hall, but are not furniture, so they hide nobody: {names}",
        names=look.decor,
    )


def verdict(sighting: Sighting | None) -> Message:
    if sighting is None:
        return Message("Hidden")
    return Message("In the mirror") if sighting.via is Via.MIRROR else Message("Seen")


def door_count(doors: tuple[Door, ...]) -> Message:
    """The doors that see a ghost, in words short enough for a flag."""
    if not doors:
        return Message("Hidden")
    if len(doors) <= _MOST_NAMED_DOORS:
        return Message("{doors}", doors=tuple(door.name for door in doors))
    return Message("{count} doors", count=len(doors))


def door_list(look: LookResult, ghost: Ghost) -> Message:
    """Every door that sees the ghost, with those that need the mirror apart."""
    ways = {door: look.sightings[door][ghost.id].via for door in look.doors_that_see(ghost)}
    direct = _runs([door for door, via in ways.items() if via is Via.DIRECT])
    mirror = _runs([door for door, via in ways.items() if via is Via.MIRROR])
    if direct and mirror:
        return Message("{doors}; in the mirror: {others}", doors=direct, others=mirror)
    if mirror:
        return Message("In the mirror: {doors}", doors=mirror)
    return Message("{doors}", doors=direct) if direct else Message("Hidden from every door")


def _runs(doors: list[Door]) -> tuple[str, ...]:
    """Neighbouring doors together: S1–4, W2."""
    runs: list[list[Door]] = []
    for door in sorted(doors, key=DOORS.index):
        if runs and runs[-1][-1] == Door(door.side, door.number - 1):
            runs[-1].append(door)
        else:
            runs.append([door])
    return tuple(run[0].name + (f"–{run[-1].number}" if len(run) > 1 else "") for run in runs)
