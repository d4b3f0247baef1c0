"""Showing finished pictures where Blender shows a render."""

from collections.abc import Sequence
from pathlib import Path

import bpy
from bpy.types import Area, Context, Image, Window

from ...blender.pointers import preferences, window_manager

_SHOT = "pvpp_shot"


def show_pictures(context: Context, paths: Sequence[Path], first: Path) -> bool:
    """Load the pictures and show the first. Gives False where nothing can be shown."""
    if bpy.app.background or preferences().view.render_display_type == "NONE":
        return False
    if _editor(in_main_window=True) is None:
        bpy.ops.render.view_show("INVOKE_DEFAULT")
    found = _editor()
    if found is None:
        return False
    window, area = found
    for earlier in [image for image in bpy.data.images if _is_ours_alone(image)]:
        bpy.data.images.remove(earlier)
    images = {path: _loaded(path) for path in paths}
    area.spaces.active.image = images[first]  # type: ignore[union-attr]
    region = next(region for region in area.regions if region.type == "WINDOW")
    with context.temp_override(window=window, area=area, region=region):
        bpy.ops.image.view_all(fit_view=True)
    area.tag_redraw()
    return True


def _editor(*, in_main_window: bool = False) -> tuple[Window, Area] | None:
    """An image editor that shows a render, or a shot of ours."""
    for window in window_manager().windows:
        for area in () if in_main_window and window.screen.is_temporary else window.screen.areas:
            if area.type == "IMAGE_EDITOR":
                image = area.spaces.active.image  # type: ignore[union-attr]
                is_free = image is None and (window.screen.is_temporary or area.ui_type != "UV")
                if is_free or (image and (image.type == "RENDER_RESULT" or image.get(_SHOT))):
                    return window, area
    return None


def _is_ours_alone(image: Image) -> bool:
    """Whether it is a shot of ours that the user has neither changed nor put to use."""
    is_kept = image.is_dirty or image.use_fake_user or image.packed_file
    if is_kept or image.get(_SHOT) != _as_loaded(image):
        return False
    users = bpy.data.user_map(subset=[image])[image]  # type: ignore[call-arg]
    return all(isinstance(user, bpy.types.Screen) for user in users)


def _loaded(path: Path) -> Image:
    image = bpy.data.images.load(str(path))
    image[_SHOT] = _as_loaded(image)
    return image


def _as_loaded(image: Image) -> str:
    """What changes when the user renames it, or saves it elsewhere."""
    return f"{image.name} {image.filepath}"
