"""A cache for meshes, which are slow to make and may be too large to keep many of."""

from collections.abc import Callable, Hashable

from ...model import Mesh

_MOST_FACES = 600_000
_MOST_MESHES = 512


class MeshCache:
    def __init__(self) -> None:
        self._meshes: dict[Hashable, Mesh] = {}  # The most recent comes last.

    def get(self, key: Hashable, make: Callable[[], Mesh]) -> Mesh:
        mesh = self._meshes.get(key) or make()
        self.put(key, mesh)
        return mesh

    def put(self, key: Hashable, mesh: Mesh) -> None:
        known = self._meshes.pop(key, None)
        while known is None and self._meshes and self._is_full(len(mesh.faces)):
            del self._meshes[next(iter(self._meshes))]
        self._meshes[key] = mesh

    def _is_full(self, coming: int) -> bool:
        faces = sum(len(mesh.faces) for mesh in self._meshes.values())
        return faces + coming > _MOST_FACES or len(self._meshes) >= _MOST_MESHES
