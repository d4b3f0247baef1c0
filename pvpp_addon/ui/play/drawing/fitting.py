"""Fitting a picture and a text into a tile. It needs no window."""

from collections.abc import Callable
from dataclasses import dataclass

from ...core.text import wrapped
from ..tiles import Style, Tile
from ..zones import Rect

LINE_HEIGHT = 1.25
_SMALLEST, _SHRINK = 0.55, 0.93  # Of the size that was asked for, and of the last one tried.
_WIDE = 1.7  # From this shape on, the picture stands beside the text and not above it.


@dataclass(frozen=True)
class FittedText:
    lines: list[str]
    size: float


def fitted(
    text: str, width: float, height: float, size: float, measure: Callable[[str, float], float]
) -> FittedText:
    """The text wrapped, and shrunk until it fits. What would get too small to read is cut short.

    `measure` gives the width of a line at a size.
    """
    smallest, size = size * _SMALLEST, min(size, height / LINE_HEIGHT)

    def width_of(line: str) -> float:
        return measure(line, size)

    while True:
        lines, most = wrapped(text, width, width_of), int(height / size / LINE_HEIGHT + 1e-6)
        if len(lines) <= most and all(width_of(line) <= width for line in lines):
            return FittedText(lines, size)
        if size * _SHRINK < smallest:
            break
        size *= _SHRINK
    if len(lines) > most:
        lines[most - 1 :] = [f"{lines[most - 1]}…"]
    return FittedText([_cut_short(line, width, width_of) for line in lines], size)


def places(tile: Tile) -> tuple[Rect, Rect]:
    """Where a tile's picture goes, and where its text goes."""
    margin = min(0.13 * min(tile.rect.width, tile.rect.height), 12)
    inside = tile.rect if tile.style is Style.BARE else tile.rect.inset(margin)
    if not tile.text or tile.picture is None:
        return inside, inside
    left, top, width, height = inside.left, inside.top, inside.width, inside.height
    if tile.rect.width >= _WIDE * tile.rect.height:
        side = min(height, 0.34 * width)
        beside = Rect(left + side + margin / 2, top, width - side - margin / 2, height)
        return Rect(left, top, side, height), beside
    strip = min(0.36 * height, 2 * LINE_HEIGHT * tile.text_size)
    below = Rect(left - margin / 2, inside.bottom - strip + margin / 2, width + margin, strip)
    return Rect(left, top, width, height - strip), below


def _cut_short(line: str, width: float, measure: Callable[[str], float]) -> str:
    if measure(line) <= width:
        return line
    kept = 0
    while measure(f"{line[: kept + 1]}…") <= width:
        kept += 1
    return f"{line[:kept]}…" if kept else ""
