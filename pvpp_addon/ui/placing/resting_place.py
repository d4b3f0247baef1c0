"""Where the user means a held piece to be, once the mouse has left the hall for a button."""

import math
from dataclasses import dataclass

_PAUSE = 0.3  # Seconds.
_TREMBLE = 10  # Pixels.

Place = tuple[float, float]


@dataclass
class RestingPlace:
    """Remembers the mouse's last pause, since the piece is dragged along on the way out."""

    _latest: Place | None = None
    _paused_at: Place | None = None
    _pixel: tuple[int, int] = (0, 0)
    _arrived: float = 0.0
    _was_in_hall: bool = False

    @property
    def place(self) -> Place | None:
        """The last pause, or else the last place in the hall. None if the piece has not moved."""
        return self._paused_at or self._latest

    def note(self, pixel: tuple[int, int], place: Place | None, now: float) -> None:
        """Record a move of the mouse. `place` is None outside the hall."""
        if self._was_in_hall and now - self._arrived >= _PAUSE:
            self._paused_at = self._latest
        if math.dist(pixel, self._pixel) > _TREMBLE or not self._was_in_hall:
            self._pixel, self._arrived = pixel, now
        self._latest, self._was_in_hall = place or self._latest, place is not None
