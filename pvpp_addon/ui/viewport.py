"""The 3D view: framing the hall, selecting, and where the mouse points in it."""

import math
from itertools import product

import numpy as np
from bpy.types import Area, Context, Object, Region, RegionView3D, SpaceView3D
from bpy_extras import view3d_utils
from mathutils import Euler, Matrix, Vector

from ..blender.hall import EXTENT
from ..blender.reading import Reading
from ..blender.transforms import split, transformed
from ..model.arrays import Floats
from ..model.hall import CENTRE

OVERVIEW = Euler((math.radians(38), 0, 0)).to_quaternion()  # From the south, looking down.

_SENSOR = 72.0  # The viewport's lens is that of a sensor this wide.
# In pixels at a scale of 1: the view that the overlay is laid out for.
_ROOMY_WIDTH, _ROOMY_HEIGHT = 520, 480
_LEAST_SCALE = 0.8  # Smaller text can't be read.


def view_area(context: Context) -> Area | None:
    """The 3D view that was clicked in, or else the largest."""
    if context.area and context.area.type == "VIEW_3D":
        return context.area
    areas = [a for a in context.screen.areas if a.type == "VIEW_3D"] if context.screen else []
    return max(areas, key=lambda area: area.width * area.height, default=None)


def space_of(area: Area) -> SpaceView3D:
    space = area.spaces.active
    assert isinstance(space, SpaceView3D)
    return space


def main_region(area: Area) -> Region:
    """Where the scene is drawn. In Quad View, the one that can be turned."""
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


def overlay_scale(context: Context, area: Area, region: Region) -> float:
    """The interface's scale, or less in a view so small that the overlay would bury the hall."""
    left, bottom, right, top = uncovered(area, region)
    fitting = min((right - left) / _ROOMY_WIDTH, (top - bottom) / _ROOMY_HEIGHT)
    return min(context.preferences.system.ui_scale or 1.0, max(fitting, _LEAST_SCALE))


def frame_hall(context: Context, reading: Reading) -> None:
    """Show the whole hall from the south, clear of the sidebar."""
    area = view_area(context)
    if area is None:
        return
    space, region = space_of(area), main_region(area)
    view = space.region_3d
    rotation = Matrix(split(reading.to_world)[0].tolist()).to_quaternion() @ OVERVIEW
    centre = transformed(reading.to_world, np.array(CENTRE))
    floor = np.array(list(product(*EXTENT.T[:2], [0.0])))
    corners = (transformed(reading.to_world, floor) - centre) @ np.array(rotation.to_matrix())

    left, bottom, right, top = uncovered(area, region)
    focal = max(region.width, region.height, 1) * space.lens / _SENSOR
    slopes = np.maximum([right - left, top - bottom], 1) / 2 / focal
    distance = float((np.abs(corners[:, :2]) / slopes + corners[:, 2:]).max())
    off_centre = Vector((left + right - region.width, bottom + top - region.height, 0)) / 2
    view.view_perspective = "PERSP"
    view.view_rotation, view.view_distance = rotation, distance
    view.view_location = Vector(centre.tolist()) - rotation @ off_centre * (distance / focal)
    space.clip_start = min(space.clip_start, distance / 4)
    space.clip_end = max(space.clip_end, distance * 2)


def select_only(context: Context, obj: Object) -> None:
    for other in list(context.view_layer.objects.selected):
        other.select_set(False)
    obj.select_set(True)
    context.view_layer.objects.active = obj


def mouse_ray(context: Context, reading: Reading, x: int, y: int) -> tuple[Floats, Floats] | None:
    """The start and unit direction, in the hall, of the ray under an event's `mouse_x`, `mouse_y`.

    None where the mouse is not over the scene: over the sidebar, say.
    """
    area = view_area(context)
    for region in area.regions if area else ():
        if area is None or not isinstance(region.data, RegionView3D) or region.type != "WINDOW":
            continue
        left, bottom, right, top = uncovered(area, region)
        at = (x - region.x, y - region.y)
        if left <= at[0] < right and bottom <= at[1] < top:
            start = np.array(view3d_utils.region_2d_to_origin_3d(region, region.data, at))
            step = np.array(view3d_utils.region_2d_to_vector_3d(region, region.data, at))
            to_hall = np.linalg.pinv(reading.to_world)
            direction = to_hall[:3, :3] @ step
            return transformed(to_hall, start), direction / np.linalg.norm(direction)
    return None
