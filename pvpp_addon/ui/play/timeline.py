"""Motion in the play view. It only decides what a frame shows, and never waits for anything."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field


@dataclass
class Timeline:
    """A motion has a key, and starts in the first frame that asks for it.

    `earlier` is the last frame's `starts`, so a key that a frame leaves out is forgotten.
    """

    now: float
    earlier: Mapping[Hashable, float] = field(default_factory=dict)
    is_motion_on: bool = True
    starts: dict[Hashable, float] = field(default_factory=dict)
    #: The keys of the motions under way. While there are none, nothing is redrawn.
    running: set[Hashable] = field(default_factory=set)

    def progress(self, key: Hashable, seconds: float) -> float:
        """How far a motion has got, from 0 to 1."""
        start = self.keep(key)
        is_moving = self.is_motion_on and self.lasts(key, seconds)
        return (self.now - start) / seconds if is_moving else 1.0

    def lasts(self, key: Hashable, seconds: float) -> bool:
        """Whether something that stays for a moment is still there, with motion off too."""
        is_there = self.now - self.keep(key) < seconds
        if is_there:
            self.running.add(key)
        return is_there

    def keep(self, key: Hashable) -> float:
        """Hand a key on to the next frame, and give the time of its start."""
        return self.starts.setdefault(key, self.earlier.get(key, self.now))

    def skip(self) -> None:
        """End the motions under way, from the next frame on."""
        self.starts.update(dict.fromkeys(self.running, float("-inf")))


def eased(share: float) -> float:
    """A progress that starts and ends gently."""
    return share * share * (3 - 2 * share)
