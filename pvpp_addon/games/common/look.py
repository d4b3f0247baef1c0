"""The die, and the look through the keyhole."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...model import WIDTH, Door, Ghost, Layout, Message, Move
from ...shapes.catalogue import body_of
from ...sight.sight import sight_of
from ...sight.sighting import Sighting, Via
from .state import State


@dataclass(frozen=True)
class Look:
    """One look's result. Each ghost in `sightings` is `caught`, or `spared` by leniency."""

    door: Door
    sightings: Mapping[str, Sighting]
    caught: tuple[str, ...]
    spared: tuple[str, ...]

    def fate(self, ghost_id: str) -> Message:
        """The label for a ghost that was caught or spared."""
        if ghost_id in self.spared:
            return Message("Spared")
        return Message("Caught in the mirror") if self.is_by_mirror(ghost_id) else Message("Caught")

    def is_by_mirror(self, ghost_id: str) -> bool:
        """Whether the ghost is seen, but only in a mirror."""
        return ghost_id in self.sightings and self.sightings[ghost_id].via is Via.MIRROR


def die(seed: int, occasion: object) -> int:
    """The number that a game's own die shows on some occasion, such as a round."""
    digest = hashlib.sha256(f"die {seed} {occasion}".encode()).digest()
    return int.from_bytes(digest[:8]) % WIDTH + 1


def look(state: State, door: Door) -> Look:
    """The look through a door, before anything is boxed or settles."""
    return _look(state, door, state.hidden)


def recorded_look(before: State, move: Move) -> Look | None:
    """The look that a move took, or None. Its caught ghosts are those that the move records."""
    if (peek := before.peek(move)) is None:
        return None
    seen = look(before, peek.door)
    spared = tuple(name for name in seen.sightings if name not in peek.caught)
    return replace(seen, caught=peek.caught, spared=spared)


def catching_doors(state: State, ghosts: Sequence[Ghost]) -> dict[str, tuple[Door, ...]]:
    """The doors of this round's `sides` that would catch each of these ghosts where it stands."""
    doors = [door for side in state.sides for door in side.doors]
    sight_of(state.layout).looks(doors, ghosts)  # Together, they cost far less.
    looks = [_look(state, door, ghosts) for door in doors]
    return {g.id: tuple(each.door for each in looks if g.id in each.caught) for g in ghosts}


def own_risks(state: State, layout: Layout) -> dict[str, tuple[Door, ...]]:
    """The doors that would catch each ghost of the player to play, as `layout` has the pieces."""
    own = [g for g in layout.ghosts if g.colour == state.acting.colour and body_of(layout, g)]
    return catching_doors(replace(state, layout=layout), own) if own else {}


def _look(state: State, door: Door, ghosts: Sequence[Ghost]) -> Look:
    sight = sight_of(state.layout)
    sightings = sight.look(door, ghosts)
    seen = [ghost for ghost in ghosts if ghost.id in sightings]
    limits = {ghost.id: state.player(ghost.colour).lenient for ghost in seen}
    shares = sight.shares(door, [ghost for ghost in seen if limits[ghost.id]])
    spared = tuple(name for name, share in shares.items() if share < limits[name])
    return Look(door, sightings, tuple(g.id for g in seen if g.id not in spared), spared)
