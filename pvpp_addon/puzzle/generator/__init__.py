"""Internal. Makes fair puzzles: propose one, mend its flaws by beams, then prove it by sight."""

from .generate import generate
from .kit import STOCK

__all__ = ["STOCK", "generate"]
