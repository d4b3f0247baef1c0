"""What the early layers use of mathutils. Outside Blender, that loads only after bpy."""

import bpy  # noqa: F401
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import delaunay_2d_cdt

__all__ = ["BVHTree", "Vector", "delaunay_2d_cdt"]
