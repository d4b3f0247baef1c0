"""What a picture shows. Each view sets the studio up, and gives it its camera."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

import bpy
import numpy as np
from bpy.types import Material, Object, Scene, World

from ...model import (
    CENTRE,
    HEIGHT,
    WIDTH,
    Door,
    Floats,
    Ghost,
    Keyhole,
    Layout,
    Point,
    Pose,
    Size,
    as_point,
)
from ...present.plan import BOARD_RIM
from ...shapes.catalogue import mesh_of, shape_set
from ..appearance.materials import socket
from ..pieces.parts import piece_above
from ..pieces.reach import box_around
from ..pieces.transforms import transformed, world_matrix
from ..pointers import not_none
from ..scene import stored
from ..scene.tags import ID, ROLE, Role, hall_root, members
from ..scenery.door_rig import aim_camera
from ..scenery.lobby import OVERHEAD, night_world
from .areas import area_over, mask_over
from .film import Backdrop
from .settings import size_of

_PLAN_SAMPLES, _PLAN_SPAN = 8, WIDTH + 2 * BOARD_RIM
_DAYLIGHT = (0.6, 0.72, 0.8, 1.0)
_MARGIN = 1.3  # Room for the brass, and in its corners for insets.
# A Principled shader with these inputs takes no light, and lets none through.
_UNLIT = {"Base Color": 0, "Specular IOR Level": 0, "Alpha": 1} | dict.fromkeys(
    ("Metallic", "Coat Weight", "Sheen Weight", "Transmission Weight"), 0
)
_SEAT = (3.0, 5.0, 0.8)  # Where the chandelier lights a piece's front.


class View(Protocol):
    #: Whether its light has so little grain that a final picture needs no more than smoothing.
    is_evenly_lit: ClassVar[bool] = False

    def set_up(self, scene: Scene) -> None: ...

    def backdrop(self, scene: Scene) -> Backdrop | None:
        """What the picture of the scene, once set up, has in common with others."""
        return None


@dataclass(frozen=True)
class KeyholeView(View):
    """The view through a keyhole, by its `centre` and shorter `span` in picture coordinates."""

    door: Door
    centre: tuple[float, float]
    span: float

    @staticmethod
    def whole(keyhole: Keyhole, door: Door, margin: float = _MARGIN) -> "KeyholeView":
        outline = np.array(keyhole.outline)
        u, v = ((outline.min(axis=0) + outline.max(axis=0)) / 2).tolist()
        return KeyholeView(door, (u, v), float(np.ptp(outline, axis=0).max()) * margin)

    def set_up(self, scene: Scene) -> None:
        scene.camera = aim_camera(scene, self.door)
        camera: Any = scene.camera.data
        is_wide = scene.render.resolution_x >= scene.render.resolution_y
        camera.sensor_fit = "VERTICAL" if is_wide else "HORIZONTAL"
        camera.lens = camera.sensor_width / self.span
        camera.shift_x, camera.shift_y = np.array(self.centre) / self.span

    def pixels(self, points: Floats, size: tuple[int, int]) -> Floats:
        """Where picture coordinates fall, counted from the top left."""
        at: Floats = (points - self.centre) * (1, -1) * min(size) / self.span + np.array(size) / 2
        return at

    def backdrop(self, scene: Scene) -> Backdrop | None:
        """The plate, which is the same from every door unless an artist has let it take light."""
        root, size = hall_root(scene), size_of(scene)
        slots = [slot for obj in members(scene, root, Role.PLATE) for slot in obj.material_slots]
        if not all(_only_glows(slot.material) for slot in slots):
            return None
        keyhole = shape_set(stored.load(root).layout.shape_set).keyhole
        opening = self.pixels(np.array(keyhole.outline), size)
        return Backdrop((keyhole.outline, self.centre, self.span, size), ~mask_over(opening, size))


@dataclass(frozen=True)
class FromAbove(View):
    """The board and its rim, north at the top, in an even light that few samples can render."""

    is_evenly_lit: ClassVar[bool] = True

    def set_up(self, scene: Scene) -> None:
        hide_scenery(scene, OVERHEAD)
        for obj in scene.objects:
            obj.hide_render |= obj.type == "LIGHT"
            obj.visible_shadow = False  # On a plan, a shadow could be taken for a hiding place.
            obj.visible_diffuse = obj.visible_glossy = False
        light: Any = bpy.data.lights.new("Sun", "SUN")
        light.energy, light.angle = 2.2, 0
        sun = bpy.data.objects.new("Sun", light)
        sun.rotation_euler = (0.45, -0.3, 0)
        scene.collection.objects.link(sun)
        cycles = not_none(scene.cycles)
        cycles.samples = min(cycles.samples, _PLAN_SAMPLES)  # The user's own may be thousands.
        camera = add_camera(scene, (*CENTRE[:2], HEIGHT + 0.2), CENTRE)
        camera.type, camera.ortho_scale = "ORTHO", _PLAN_SPAN

    def backdrop(self, scene: Scene) -> Backdrop | None:
        """The floor between the pieces, on which they cast neither shade nor light."""
        size = size_of(scene)
        floor = np.ones(size[::-1], dtype=bool)
        for obj in scene.objects:
            if piece_above(obj) and not obj.hide_render:
                if obj.instance_type != "NONE" or obj.modifiers:  # It may reach out of its box.
                    return None
                corners = transformed(world_matrix(obj), np.array(obj.bound_box))[:, :2]
                at = (corners - CENTRE[:2]) * (1, -1) * max(size) / _PLAN_SPAN + np.array(size) / 2
                floor[area_over(at, size).index] = False
        return Backdrop((self, size), floor)


@dataclass(frozen=True)
class PortraitView(View):
    """One piece alone, from the front. It fills a ball of this centre and radius."""

    piece: str
    centre: Point
    radius: float

    @staticmethod
    def of(layout: Layout) -> tuple[Layout, "PortraitView"]:
        """The layout and view for its only piece. Ghosts share one scale, so that sizes show."""
        (piece,) = layout.pieces
        box = box_around(mesh_of(layout, piece))
        centre, radius = box.mean(axis=0), float(np.linalg.norm(np.ptp(box, axis=0))) / 2
        if isinstance(piece, Ghost):
            radius = 0.58 * shape_set(layout.shape_set).ghosts[Size.LARGE].vertices[:, 2].max()
        pose = Pose(as_point(_SEAT - centre))  # A designer's shape may have its origin anywhere.
        return layout.with_poses({piece.id: pose}), PortraitView(piece.id, _SEAT, radius)

    def set_up(self, scene: Scene) -> None:
        for obj in scene.objects:
            is_subject = obj.get(ID) == self.piece and obj[ROLE] in (Role.FURNITURE, Role.GHOST)
            obj.hide_render |= not is_subject and obj.type != "LIGHT"
        scene.render.film_transparent, scene.world = True, _daylight()
        eye = np.add(self.centre, np.array([0.9, -2.6, 1.0]) * self.radius)
        camera = add_camera(scene, tuple(eye), self.centre)
        camera.type, camera.ortho_scale = "ORTHO", 2 * self.radius


def hide_scenery(scene: Scene, parts: Collection[str]) -> None:
    """Hides these parts of the scenery, and the keyhole's plate."""
    for obj in scene.objects:
        is_part = obj.get(ROLE) == Role.SCENERY and str(obj.get(ID)) in parts
        if is_part or obj.get(ROLE) == Role.PLATE:
            obj.hide_render = True


def _only_glows(material: Material | None) -> bool:
    nodes = material.node_tree.nodes if material and material.node_tree else ()
    shaders = [node for node in nodes if any(out.type == "SHADER" for out in node.outputs)]
    if [node.type for node in shaders] != ["BSDF_PRINCIPLED"]:
        return False
    inputs = ((socket(shaders[0].inputs, name), value) for name, value in _UNLIT.items())
    return all(not it.is_linked and (np.ravel(it.default_value)[:3] == v).all() for it, v in inputs)


def _daylight() -> World:
    """A world that lights a piece from every side, and gives the mirror something to show."""
    world = night_world().copy()
    for node in not_none(world.node_tree).nodes:
        if isinstance(node, bpy.types.ShaderNodeBackground):
            socket(node.inputs, "Color").default_value = _DAYLIGHT
    return world


def add_camera(scene: Scene, eye: Point, target: Point) -> Any:
    obj: Object = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    x, y, z = np.subtract(target, eye)
    obj.location = eye
    obj.rotation_euler = (math.atan2(math.hypot(x, y), -z), 0, math.atan2(-x, y) if x or y else 0)
    scene.collection.objects.link(obj)
    scene.camera = obj
    return obj.data
