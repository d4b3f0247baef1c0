"""The play view's cameras, and the way between the hall and a picture. It needs no window."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.body import Body
from ...model import WIDTH, Door, Floats, Ghost, Layout, as_point
from ...present.keyhole_window import BAND, keyhole_window
from ...present.magnifier import ways_to
from ...shapes.catalogue import body_of, mesh_of, shape_set
from ...sight.sighting import Sighting
from .stage import Camera, Peek
from .zones import Rect

# A close-up reaches this many of the ghost's heights from its middle, within these slopes.
_CLOSE_UP_REACH, _CLOSE_UP_SLOPES = 1.1, (0.08, 0.2)
# It shows a ghost well enough if so many trial rays round its middle hit it: more than one row.
_TRIAL_REACH, _LEAST_HITS, _MOST_HALVINGS = 0.1, 24, 4


def peek_camera(peek: Peek, aspect: float, band: Floats = BAND) -> Camera:
    """The peek's own camera, or else one whose picture the hall fills. It crops no ghost away."""
    if peek.camera:
        return peek.camera
    layout = peek.stage.layout
    keyhole = shape_set(layout.shape_set).keyhole
    eye, axes = keyhole.eye(peek.door), keyhole.axes(peek.door)
    low, high = keyhole_window(keyhole, peek.door, _ghosts_and_glass(layout), band)
    (u, v), (width, height) = ((low + high) / 2).tolist(), (high - low).tolist()
    target = eye + axes[2] * (keyhole.eye_setback + WIDTH / 2)
    return Camera(as_point(eye), as_point(target), max(height, width / aspect) / 2, (u, v))


@lru_cache(maxsize=16)
def close_up_camera(layout: Layout, door: Door, ghost: Ghost, sighting: Sighting) -> Camera:
    """A camera aimed along the sighting, with room for the whole ghost and what hides it.

    Only for a hairline, which would fall between the pixels, does it look closer.
    """
    path = np.array(sighting.ray)
    distance = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
    height = mesh_of(layout, ghost).vertices[:, 2].max()
    slope = float(np.clip(_CLOSE_UP_REACH * height / distance, *_CLOSE_UP_SLOPES))
    for _ in range(_MOST_HALVINGS):
        ways = ways_to(layout, door, ghost, sighting, path[1] - path[0], _TRIAL_REACH * slope)
        if len(ways) >= _LEAST_HITS:
            break
        slope /= 2
    return Camera(sighting.ray[0], sighting.ray[1], slope)


def between(first: Camera, last: Camera, share: float) -> Camera:
    """The camera that share of the way from one to the other."""

    def mixed(start: ArrayLike, end: ArrayLike) -> Floats:
        return np.asarray(np.multiply(start, 1 - share) + np.multiply(end, share))

    u, v = mixed(first.shift, last.shift).tolist()
    eye, target = mixed(first.eye, last.eye), mixed(first.target, last.target)
    return Camera(as_point(eye), as_point(target), float(mixed(first.slope, last.slope)), (u, v))


def project(camera: Camera, rect: Rect, point: ArrayLike) -> tuple[float, float] | None:
    """Where a point falls in the camera's picture, which fills `rect`. None if it is behind."""
    right, up, ahead = (axes_of(camera) @ np.subtract(point, camera.eye)).tolist()
    if ahead <= 0:
        return None
    (x, y), (u, v), scale = rect.centre, camera.shift, rect.height / 2 / camera.slope
    return x + (right / ahead - u) * scale, y - (up / ahead - v) * scale


def ray_at(camera: Camera, rect: Rect, x: float, y: float) -> tuple[Floats, Floats]:
    """The eye, and the direction of length 1 in which it sees a place of its picture."""
    across = np.subtract((x, y), rect.centre) * (1, -1) * camera.slope / (rect.height / 2)
    way = np.append(across + camera.shift, 1) @ axes_of(camera)
    return np.array(camera.eye), way / np.linalg.norm(way)


@lru_cache(maxsize=32)
def axes_of(camera: Camera) -> Floats:
    """Right, up and ahead, as rows. Looking straight down, north is up."""
    ahead = np.subtract(camera.target, camera.eye, dtype=np.float64)
    ahead /= np.linalg.norm(ahead)
    level = np.hypot(ahead[0], ahead[1])
    right = np.array([ahead[1], -ahead[0], 0]) / level if level > 1e-9 else np.eye(3)[0]
    axes = np.array([right, np.cross(right, ahead), ahead])
    axes.flags.writeable = False
    return axes


def _ghosts_and_glass(layout: Layout) -> list[Floats]:
    """The vertices of each thing in which a ghost may be seen."""
    found = [body.vertices for ghost in layout.ghosts if (body := body_of(layout, ghost))]
    return found + [body.triangles[body.mesh.glass].reshape(-1, 3) for body in mirrors_of(layout)]


def mirrors_of(layout: Layout) -> list[Body]:
    """The furniture in the hall that reflects."""
    bodies = (body_of(layout, piece) for piece in layout.furniture if not layout.covered_mirror)
    return [body for body in bodies if body and body.mesh.mirror_faces]
