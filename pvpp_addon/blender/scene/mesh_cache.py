"""A cache for meshes, which are slow to make and may be too large to keep many of."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from ...model import Mesh

Kept = TypeVar("Kept")

_MOST_FACES = 600_000
_MOST_MESHES = 512


class FaceCache(Generic[Kept]):
    """Keeps the most recent values, up to a total of faces in their meshes."""

    def __init__(self, mesh_of: Callable[[Kept], Mesh]) -> None:
        self._mesh_of = mesh_of
        self._kept: dict[Hashable, Kept] = {}  # The most recent comes last.

    def get(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        value = self._kept.get(key) or make()
        self.put(key, value)
        return value

    def put(self, key: Hashable, value: Kept) -> None:
        known = self._kept.pop(key, None)
        while known is None and self._kept and self._is_full(value):
            del self._kept[next(iter(self._kept))]
        self._kept[key] = value

    def _is_full(self, coming: Kept) -> bool:
        faces = sum(len(self._mesh_of(value).faces) for value in (*self._kept.values(), coming))
        return faces > _MOST_FACES or len(self._kept) >= _MOST_MESHES
