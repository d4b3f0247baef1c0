"""The 3D view: framing the hall, selecting, and where the mouse points in it."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Any

import bpy
import numpy as np
from bpy.types import Area, Context, Object, Region, RegionView3D, SpaceView3D, Window
from bpy_extras import view3d_utils
from mathutils import Euler, Matrix, Vector

from ...blender.pieces.transforms import split, transformed
from ...blender.pointers import not_none, preferences, view_layer_of, window_manager
from ...blender.scene.build import EXTENT
from ...blender.scene.snapshot import HallSnapshot
from ...model import CENTRE, Floats, Layout
from ..play.window import status as play_view

OVERVIEW = Euler((math.radians(38), 0, 0)).to_quaternion()  # From the south, looking down.

SENSOR = 72.0  # The viewport's lens is that of a sensor this wide.
# In pixels at a scale of 1: the view that the overlay is laid out for.
_ROOMY_WIDTH, _ROOMY_HEIGHT = 520, 480
_LEAST_SCALE = 0.8  # Smaller text can't be read.
_GIZMO_MARGIN, _GIZMO_BUTTON = 10, 30


@dataclass(frozen=True)
class SavedView:
    """All that `frame_hall` changes of a view, which is known by its address."""

    address: int
    perspective: Any
    location: tuple[float, ...]
    rotation: tuple[float, ...]
    distance: float
    clipping: tuple[float, float]

    def restore(self) -> None:
        """Its workspace need not be on show."""
        for area in (area for screen in bpy.data.screens for area in screen.areas):
            if area.type == "VIEW_3D" and (space := space_of(area)).as_pointer() == self.address:
                view = view_of(space)
                view.view_perspective, view.view_location = self.perspective, self.location
                view.view_rotation, view.view_distance = self.rotation, self.distance
                space.clip_start, space.clip_end = self.clipping


def saved_view(context: Context) -> SavedView | None:
    if (area := view_area(context)) is None:
        return None
    space, view = space_of(area), view_of(space_of(area))
    pose = view.view_location[:], view.view_rotation[:], view.view_distance
    clipping = space.clip_start, space.clip_end
    return SavedView(space.as_pointer(), view.view_perspective, *pose, clipping)


def view_area(context: Context) -> Area | None:
    """The 3D view that was clicked in, or else the largest."""
    if context.area and context.area.type == "VIEW_3D":
        return context.area
    areas = [a for a in context.screen.areas if a.type == "VIEW_3D"] if context.screen else []
    return max(areas, key=lambda area: area.width * area.height, default=None)


def all_views() -> list[tuple[Window, Area]]:
    """The 3D views of every window."""
    areas = ((window, area) for window in window_manager().windows for area in window.screen.areas)
    return [(window, area) for window, area in areas if area.type == "VIEW_3D"]


def sidebars() -> list[tuple[Window, Area, Region]]:
    """The sidebars that are open."""
    views = [(window, area) for window, area in all_views() if space_of(area).show_region_ui]
    return [
        (w, area, region) for w, area in views for region in area.regions if region.type == "UI"
    ]


def space_of(area: Area) -> SpaceView3D:
    space = area.spaces.active
    assert isinstance(space, SpaceView3D)
    return space


def being_drawn(context: Context) -> tuple[Area, Region]:
    """The area and the region that a draw handler is called for."""
    return not_none(context.area), not_none(context.region)


def view_of(space: SpaceView3D) -> RegionView3D:
    return not_none(space.region_3d)


def main_region(area: Area) -> Region:
    """The region in which the scene is drawn. In Quad View, the one that can be turned."""
    return [region for region in area.regions if region.type == "WINDOW"][-1]


def uncovered(area: Area, region: Region) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of what the toolbar, sidebar and headers leave of a region."""
    left, bottom, right, top = 0, 0, region.width, region.height
    for other in area.regions:
        x, y = other.x - region.x, other.y - region.y
        overlaps = -other.width < x < region.width and -other.height < y < region.height
        if other.type not in {"TOOLS", "UI", "HEADER", "TOOL_HEADER"} or not overlaps:
            continue
        if min(other.width, other.height) > 1:
            left = max(left, x + other.width) if other.alignment == "LEFT" else left
            right = min(right, x) if other.alignment == "RIGHT" else right
            bottom = max(bottom, y + other.height) if other.alignment == "BOTTOM" else bottom
            top = min(top, y) if other.alignment == "TOP" else top
    return left, bottom, right, top


def overlay_scale(area: Area, region: Region) -> float:
    """The interface's scale, or less in a view so small that the overlay would bury the hall."""
    left, bottom, right, top = uncovered(area, region)
    fitting = min((right - left) / _ROOMY_WIDTH, (top - bottom) / _ROOMY_HEIGHT)
    scale = preferences().system.ui_scale or 1.0
    density = scale / preferences().view.ui_scale  # 2 on a Retina screen.
    return min(scale, max(fitting, _LEAST_SCALE * density))


def is_over_sidebar(context: Context, x: int, y: int) -> bool:
    """Whether an event's `mouse_x`, `mouse_y` are on a 3D view's sidebar."""
    return any(
        0 <= x - region.x < region.width and 0 <= y - region.y < region.height
        for area in not_none(context.screen).areas
        for region in area.regions
        if (area.type, region.type) == ("VIEW_3D", "UI")
    )


def is_over_navigation_gizmo(context: Context, x: int, y: int) -> bool:
    """Whether the mouse is on the axes or the buttons below. Blender's layout is repeated here."""
    area, view = view_area(context), preferences().view
    if area is None or not (space_of(area).show_gizmo and space_of(area).show_gizmo_navigate):
        return False
    region, scale = main_region(area), preferences().system.ui_scale
    _, _, right, top = uncovered(area, region)
    across, down = (region.x + right - x) / scale, (region.y + top - y) / scale
    if across < 0 or down < 0:
        return False
    middle = view.gizmo_size_navigate_v3d / 2 + _GIZMO_MARGIN
    if view.mini_axis_type == "GIZMO" and math.dist((across, down), (middle, middle)) < middle:
        return True
    tops = {"GIZMO": 2.1 * middle, "MINIMAL": 50 + 2 * view.mini_axis_size}
    below = down - tops.get(view.mini_axis_type, 0.75 * _GIZMO_BUTTON) + _GIZMO_BUTTON / 2
    return view.show_navigate_ui and across < 1.3 * _GIZMO_BUTTON and 0 < below < 4 * _GIZMO_BUTTON


def frame_hall(context: Context, snapshot: HallSnapshot) -> None:
    """Show the whole hall from the south, clear of the sidebar. The play view frames itself."""
    area = view_area(context)
    if area is None or play_view.is_on(context):
        return
    space, region = space_of(area), main_region(area)
    view = view_of(space)
    rotation = Matrix(split(snapshot.to_world)[0].tolist()).to_quaternion() @ OVERVIEW
    centre = transformed(snapshot.to_world, np.array(CENTRE))
    floor = np.array(list(product(*EXTENT.T[:2], [0.0])))
    corners = (transformed(snapshot.to_world, floor) - centre) @ np.array(rotation.to_matrix())

    left, bottom, right, top = uncovered(area, region)
    focal = max(region.width, region.height, 1) * space.lens / SENSOR
    slopes = np.maximum([right - left, top - bottom], 1) / 2 / focal
    distance = float((np.abs(corners[:, :2]) / slopes + corners[:, 2:]).max())
    off_centre = Vector((left + right - region.width, bottom + top - region.height, 0)) / 2
    view.view_perspective = "PERSP"
    view.view_rotation, view.view_distance = rotation, distance
    view.view_location = Vector(centre.tolist()) - rotation @ off_centre * (distance / focal)
    space.clip_start = min(space.clip_start, distance / 4)
    space.clip_end = max(space.clip_end, distance * 2)


def shows_hall(context: Context, snapshot: HallSnapshot) -> bool:
    """Whether the middle of the hall is in view."""
    area = view_area(context)
    if area is None:
        return False
    region, centre = main_region(area), transformed(snapshot.to_world, np.array(CENTRE))
    view = view_of(space_of(area))
    view.update()
    at = view3d_utils.location_3d_to_region_2d(region, view, centre.tolist())
    left, bottom, right, top = uncovered(area, region)
    return at is not None and left < at.x < right and bottom < at.y < top


def show_textures(layout: Layout) -> None:
    """If a shape has a texture, switch the views whose Solid shading would draw it grey."""
    materials = (each for shape in layout.shapes.values() for each in shape.appearance.materials)
    if any(material.texture for material in materials):
        for _, area in all_views():
            if space_of(area).shading.color_type == "MATERIAL":
                space_of(area).shading.color_type = "TEXTURE"


def select_only(context: Context, obj: Object) -> None:
    for other in list(view_layer_of(context).objects.selected):
        other.select_set(False)
    obj.select_set(True)
    view_layer_of(context).objects.active = obj


def mouse_ray(
    context: Context, snapshot: HallSnapshot, x: int, y: int
) -> tuple[Floats, Floats] | None:
    """The start and unit direction, in the hall, of the ray under an event's `mouse_x`, `mouse_y`.

    None where the mouse is not over the scene: over the sidebar, say.
    """
    rays = mouse_rays(context, snapshot, x, y, np.zeros((1, 2)))
    return rays[0] if rays else None


def mouse_rays(
    context: Context, snapshot: HallSnapshot, x: int, y: int, offsets: Floats
) -> list[tuple[Floats, Floats]] | None:
    """A `mouse_ray` for each of these offsets from the mouse, in pixels."""
    area = view_area(context)
    for region in area.regions if area else ():
        if area is None or not isinstance(region.data, RegionView3D) or region.type != "WINDOW":
            continue
        left, bottom, right, top = uncovered(area, region)
        at = (x - region.x, y - region.y)
        if left <= at[0] < right and bottom <= at[1] < top:
            pixels, view = (offsets + at).tolist(), region.data
            starts = [view3d_utils.region_2d_to_origin_3d(region, view, p) for p in pixels]
            steps = [view3d_utils.region_2d_to_vector_3d(region, view, p) for p in pixels]
            to_hall = np.linalg.pinv(snapshot.to_world)
            directions = np.array(steps) @ to_hall[:3, :3].T
            directions /= np.linalg.norm(directions, axis=1, keepdims=True)
            return list(zip(transformed(to_hall, np.array(starts)), directions, strict=True))
    return None
