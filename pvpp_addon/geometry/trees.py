"""Blender's BVH trees, one for each shape: rays are moved to the tree, never the tree to a pose."""

from functools import lru_cache
from typing import cast

from ..model import Mesh
from .blender_math import BVHTree


@lru_cache(maxsize=512)
def tree_of(mesh: Mesh) -> BVHTree:
    vertices, triangles = mesh.vertices.tolist(), mesh.triangles.tolist()
    # Any epsilon but 0 opens holes between triangles.
    tree = BVHTree.FromPolygons(vertices, triangles, all_triangles=True, epsilon=0.0)
    return cast(BVHTree, tree)  # The stubs say that it returns None.
