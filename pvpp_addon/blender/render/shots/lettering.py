"""The outlines of text, from a text object. Blender's other ways to write need a GPU."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ....model import Floats
from ...scene.scratch import leaving_nothing

# As a share of the font's size, which is what a mark's `size` means in a page too.
_CAPITALS = 0.72
_MARKER = "    ."


def edges_of(text: str) -> Floats:
    """The directed edges (n, 2, 2) of a line of text at size 1, centred, with y running down."""
    letters, pen = [np.empty((0, 2, 2))], 0.0
    for outline, advance in map(_letter, " ".join(text.split())):
        letters.append(np.add(outline, (pen, 0)))
        pen += advance
    edges = np.concatenate(letters) * (_CAPITALS / np.ptp(_letter("H")[0][..., 1]))
    middle = (edges[..., 0].min() + edges[..., 0].max()) / 2 if len(edges) else 0
    centred: Floats = (edges - (middle, _CAPITALS / 2)) * (1, -1)
    return centred


def width_of(text: str) -> float:
    return float(2 * edges_of(text)[..., 0].max(initial=0))


@lru_cache(maxsize=512)
def _letter(letter: str) -> tuple[Floats, float]:
    """A letter's edges, and how far it moves what follows. Blender takes 10 ms to read one."""
    alone, both = _raw_edges(_MARKER), _raw_edges(letter + _MARKER)
    advance = both[..., 0].max() - alone[..., 0].max()
    return both[both[:, 0, 0] < alone[..., 0].min() + advance - 0.01], float(advance)


@lru_cache(maxsize=2)
def _raw_edges(text: str) -> Floats:
    with leaving_nothing():
        curve: Any = bpy.data.curves.new("Text", "FONT")
        curve.body, curve.fill_mode, curve.resolution_u = text, "NONE", 3
        curve.space_character = 1.04  # Room for the thickening.
        fonts = bpy.utils.system_resource("DATAFILES", path="fonts")  # type: ignore[attr-defined]
        font = Path(fonts) / "Inter.woff2"
        if font.is_file():  # Otherwise Blender's built-in font will do.
            curve.font = bpy.data.fonts.load(str(font))
        outline = bpy.data.objects.new("Text", curve).to_mesh()
        if outline is None or not outline.edges:
            return np.empty((0, 2, 2))
        points = np.array([vertex.co[:2] for vertex in outline.vertices])
        edges: Floats = points[[edge.vertices[:] for edge in outline.edges]]
        return edges
