"""The hall from above at a slant, with a brass keyhole at each door that looks, and its field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Scene
from mathutils import Matrix

from ...geometry.structure import unit
from ...model import CENTRE, Door, Floats, Keyhole, as_point
from ...present.marks import arc
from ...shapes.catalogue import shape_set
from ...sight.field_of_view import FieldOfView, field_of
from ..appearance.materials import paint_material, socket
from ..scene import stored
from ..scene.tags import hall_root
from ..scenery.door_rig import FIRST_DOOR
from ..scenery.lobby import OVERHEAD
from .views import View, add_camera, hide_scenery

# From the hall's centre, along the door's right, up and inward.
_EYE, _TARGET = (4.4, 9.6, -12.0), (0.85, 0.0, 0.3)
_SPAN = 0.56  # Of the picture's height, for each unit of distance.
_PLATE_DISTANCE = 0.3  # From the eye. Any farther, and two neighbours' plates would overlap.
_PLATE_CENTRE, _PLATE_RADII = (0, -0.12), (1.6, 1.95)  # In picture coordinates.
_BRASS, _INK = "lampshade", "night"  # Both glow: the lamps light a plate from its other side.
_ABOVE_THE_FLOOR = 0.004
_TINT, _OTHERS_TINT = 0.32, 0.1
_LIGHT = (1.0, 0.68, 0.04, 1.0)


@dataclass(frozen=True)
class Overview(View):
    """The whole hall from behind `door`, over its wall. `watching` doors have a keyhole too."""

    door: Door = FIRST_DOOR
    watching: tuple[Door, ...] = ()

    def set_up(self, scene: Scene) -> None:
        hide_scenery(scene, (*OVERHEAD, "trays", "lamps"))
        stock = shape_set(stored.load(hall_root(scene)).layout.shape_set)
        for number, door in enumerate(dict.fromkeys((self.door, *self.watching))):
            _add_keyhole(scene, stock.keyhole, door)
            tint = _OTHERS_TINT if number else _TINT
            # Each at its own height, or overlapping fields would flicker together.
            _add_field(scene, field_of(stock, door), tint, _ABOVE_THE_FLOOR + 2e-4 * number)
        camera = add_camera(scene, *map(as_point, self._eye_and_target))
        camera.sensor_fit = "VERTICAL"
        camera.lens = camera.sensor_height / _SPAN

    def pixels(self, points: Floats, size: tuple[int, int]) -> Floats:
        """Where points of the hall fall, counted from the top left."""
        eye, target = self._eye_and_target
        ahead = unit(target - eye)
        right = unit(np.cross(ahead, (0, 0, 1)))
        seen = (points - eye) @ np.array([right, np.cross(ahead, right), ahead]).T
        at: Floats = seen[:, :2] / seen[:, 2:] * size[1] / _SPAN + np.array(size) / 2
        return at

    @property
    def _eye_and_target(self) -> Floats:
        points: Floats = np.array([_EYE, _TARGET]) @ Keyhole.axes(self.door) + (*CENTRE[:2], 0)
        return points


def _add_keyhole(scene: Scene, keyhole: Keyhole, door: Door) -> None:
    """A plate on a post. Its opening is the true one, as the door's eye would see it."""
    axes, eye = keyhole.axes(door), keyhole.eye(door)
    rim = arc(_PLATE_CENTRE, _PLATE_RADII)[:-1] * _PLATE_DISTANCE
    opening = np.array(keyhole.outline) * _PLATE_DISTANCE
    lines = [np.insert(line, 2, 0, axis=1) for line in (rim, opening)]
    plate = _curve(lines, 0, closed=True)
    plate.dimensions, plate.fill_mode = "2D", "BOTH"
    place = np.eye(4)
    place[:3, :3], place[:3, 3] = axes.T * (1, 1, -1), eye + axes[2] * _PLATE_DISTANCE
    for curve, paint in ((plate, _BRASS), (_curve(lines, 0.022, closed=True), _INK)):
        _add(scene, curve, paint_material(paint)).matrix_world = Matrix(place.tolist())
    post = place[:3, 3] + np.outer((rim[:, 1].min(), -eye[2]), (0, 0, 1))
    _add(scene, _curve([post], 0.04), paint_material(_INK))


def _add_field(scene: Scene, field: FieldOfView, tint: float, height: float) -> None:
    """Tints the floor on which a ghost is seen unless furniture hides it, and draws its edges."""
    fan = bpy.data.meshes.new("Field")
    triangles = [(0, corner, corner + 1) for corner in range(1, len(field.certain) - 1)]
    fan.from_pydata(np.add(field.certain, (0, 0, height)).tolist(), [], triangles)
    light: Any = paint_material("lampshade").copy()
    for node in light.node_tree.nodes:
        if node.type == "BSDF_PRINCIPLED":
            socket(node.inputs, "Alpha").default_value = tint
            socket(node.inputs, "Emission Color").default_value = _LIGHT
    _add(scene, fan, light)
    _add(scene, _curve(field.edges, 0.012 + 0.04 * tint), paint_material("lamp trim"))


def _curve(lines: Sequence[Floats], thickness: float, *, closed: bool = False) -> Any:
    curve: Any = bpy.data.curves.new("Line", "CURVE")
    curve.dimensions, curve.bevel_depth = "3D", thickness
    for line in lines:
        spline = curve.splines.new("POLY")
        spline.points.add(len(line) - 1)
        spline.points.foreach_set("co", np.insert(line, 3, 1, axis=1).ravel().tolist())
        spline.use_cyclic_u, spline.use_smooth = closed, False
    return curve


def _add(scene: Scene, data: Any, material: Material) -> Any:
    data.materials.append(material)
    obj = bpy.data.objects.new(data.name, data)
    obj.visible_shadow = obj.visible_diffuse = False
    scene.collection.objects.link(obj)
    return obj
