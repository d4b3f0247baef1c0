"""Internal. Makes fair puzzles: proposal one, mend its flaws by beams, then prove it by sight."""

from .generate import generate

__all__ = ["generate"]
