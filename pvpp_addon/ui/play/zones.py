"""Where things go in the play view. Lengths are units, from the top left corner.

The view is at least `WIDTH` by `HEIGHT` units, whatever its pixels and the interface's scale.
"""

from dataclasses import dataclass

WIDTH, HEIGHT = 1280.0, 830.0
GAP = 12.0
_COLUMN, _HEADER, _FOOTER = 236.0, 60.0, 112.0


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(x: float, y: float, side: float) -> "Rect":
        """The square with this centre."""
        return Rect(x - side / 2, y - side / 2, side, side)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def inset(self, margin: float) -> "Rect":
        return Rect(
            self.left + margin, self.top + margin, self.width - 2 * margin, self.height - 2 * margin
        )

    def part(self, across: float, down: float, width: float, height: float) -> "Rect":
        """A rectangle that is placed from this one's top left corner."""
        return Rect(self.left + across, self.top + down, width, height)

    def columns(self, count: int, widest: float = WIDTH, gap: float = GAP) -> list["Rect"]:
        """Equal parts side by side, centred."""
        width = min((self.width + gap) / max(count, 1) - gap, widest)
        first = self.centre[0] - (count * (width + gap) - gap) / 2
        return [Rect(first + n * (width + gap), self.top, width, self.height) for n in range(count)]

    def rows(self, count: int, tallest: float = HEIGHT, gap: float = GAP) -> list["Rect"]:
        """Equal parts, from the top down."""
        height = min((self.height + gap) / max(count, 1) - gap, tallest)
        return [
            Rect(self.left, self.top + n * (height + gap), self.width, height) for n in range(count)
        ]


@dataclass(frozen=True)
class Zones:
    """Three rows of three. They depend on the view's size alone, so no button ever moves."""

    whole: Rect
    #: Pixels to a unit.
    scale: float

    @staticmethod
    def of(width: float = WIDTH, height: float = HEIGHT) -> "Zones":
        """The zones of a view of this many pixels."""
        scale = min(max(width, 1) / WIDTH, max(height, 1) / HEIGHT)
        return Zones(Rect(0, 0, width / scale, height / scale), scale)

    @property
    def way_out(self) -> Rect:
        return self._cell(0, 0)

    @property
    def caption(self) -> Rect:
        """One sentence: what to do now."""
        return self._cell(0, 1)

    @property
    def settings(self) -> Rect:
        return self._cell(0, 2)

    @property
    def left(self) -> Rect:
        return self._cell(1, 0)

    @property
    def board(self) -> Rect:
        """The floor is framed in here, and no tile lies on it while pieces are placed."""
        return self._cell(1, 1)

    @property
    def right(self) -> Rect:
        return self._cell(1, 2)

    @property
    def aside(self) -> Rect:
        """Lesser buttons, such as those that go back."""
        return self._cell(2, 0)

    @property
    def tray(self) -> Rect:
        """The pieces to place, or the controls of the one in the hand."""
        return self._cell(2, 1)

    @property
    def main(self) -> Rect:
        return self._cell(2, 2)

    def _cell(self, row: int, column: int) -> Rect:
        xs = (0, _COLUMN + GAP, self.whole.width - _COLUMN - GAP, self.whole.width)
        ys = (0, _HEADER + GAP, self.whole.height - _FOOTER - GAP, self.whole.height)
        size = xs[column + 1] - xs[column], ys[row + 1] - ys[row]
        return Rect(xs[column], ys[row], *size).inset(GAP / 2)
