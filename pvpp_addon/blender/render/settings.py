"""Render settings that show what sight says, and need no display."""

from contextlib import suppress
from enum import StrEnum
from importlib import import_module
from typing import Any

import bpy
from bpy.types import Scene

from .film import Cleaning, Sampling

# Each ghost in a row takes two, and there are 28 in the box.
_TRANSPARENT_BOUNCES = 128
# What OCIO configurations call the view that adds no look of its own. The last that exists is used.
_PLAIN_VIEWS = ("sRGB", "Un-tone-mapped", "Standard")


class Quality(StrEnum):
    DRAFT = "draft"
    FINAL = "final"

    @property
    def samples(self) -> int:
        return 32 if self is Quality.FINAL else 16

    @property
    def size(self) -> int:
        """A shot's default side, in pixels."""
        return 1280 if self is Quality.FINAL else 640


def use_our_settings(scene: Scene, quality: Quality) -> None:
    """Sets up Cycles with few samples: enough, as the paints glow in place of bounced light."""
    scene.render.engine = "CYCLES"  # type: ignore[assignment]
    for view in _PLAIN_VIEWS:
        with suppress(TypeError):  # Only trying tells which views there are.
            scene.view_settings.view_transform = view  # type: ignore[union-attr]
    scene.render.dither_intensity = 0
    cycles: Any = scene.cycles
    cycles.samples, cycles.use_denoising = quality.samples, False
    cycles.use_adaptive_sampling, cycles.adaptive_threshold = quality is Quality.FINAL, 0.01
    cycles.adaptive_min_samples = 16
    cycles.diffuse_bounces, cycles.glossy_bounces = 0, 1
    cycles.transparent_max_bounces = _TRANSPARENT_BOUNCES
    cycles.caustics_reflective = cycles.caustics_refractive = False
    cycles.sample_clamp_indirect, cycles.filter_width = 4.0, 1.3
    write_png(scene)


def has_denoiser() -> bool:
    """Whether this Blender was built with one. Debian's was not."""
    return bool(import_module("_cycles").with_openimagedenoise)


def prepare_for_areas(scene: Scene) -> None:
    """Adds to our settings what it takes to render many areas of one picture."""
    cycles: Any = scene.cycles
    cycles.device = "GPU" if has_graphics_card() else "CPU"
    cycles.sampling_pattern = "TABULATED_SOBOL"  # Any aligned run of its samples is well spread.
    scene.render.use_persistent_data = True
    _write_passes(scene)


def use_sampling(scene: Scene, sampling: Sampling) -> None:
    cycles: Any = scene.cycles
    is_smoothed = sampling.cleaning is Cleaning.SMOOTHING
    cycles.pixel_filter_type = "BOX" if is_smoothed else "BLACKMAN_HARRIS"
    cycles.use_adaptive_sampling = sampling.is_adaptive
    # Cycles aims its very first sample at the pixel's centre, which spoils the spread of a few.
    cycles.sample_offset = 1 << (sampling.count - 1).bit_length() if is_smoothed else 0
    cycles.samples = sampling.count
    if hasattr(cycles, "use_sample_subset"):  # From Blender 4.4 on, the skipped ones count too.
        cycles.use_sample_subset, cycles.sample_subset_length = is_smoothed, sampling.count
        cycles.samples += cycles.sample_offset
    cycles.use_denoising = sampling.cleaning is Cleaning.DENOISER
    if cycles.use_denoising:
        cycles.denoiser = "OPENIMAGEDENOISE"
        # Our surfaces' colours and normals have no grain, and filtering would blur thin things.
        cycles.denoising_input_passes, cycles.denoising_prefilter = "RGB_ALBEDO_NORMAL", "NONE"


def has_graphics_card() -> bool:
    """Whether the user's preferences enable one for Cycles, which must be switched on."""
    preferences: Any = bpy.context.preferences
    devices = preferences.addons["cycles"].preferences
    return bool(devices and devices.has_active_device())


def adapt_user_settings(scene: Scene) -> None:
    """On a copy of the user's scene, change only what would abort, or lose a ghost or the shot."""
    render = scene.render
    if bpy.app.background and render.engine.startswith("BLENDER_"):
        render.engine = "CYCLES"  # type: ignore[assignment]  # Without a display, the others abort.
    cycles: Any = scene.cycles
    cycles.use_denoising &= has_denoiser()
    cycles.use_camera_cull = cycles.use_distance_cull = False
    cycles.transparent_max_bounces = max(cycles.transparent_max_bounces, _TRANSPARENT_BOUNCES)
    for bounces in ("max_bounces", "glossy_bounces"):  # The mirror takes one.
        setattr(cycles, bounces, max(getattr(cycles, bounces), 1))
    render.use_compositing = render.use_sequencer = render.use_multiview = False
    render.use_border = render.use_stamp = render.use_persistent_data = False
    render.use_lock_interface = False  # With it, Cycles drops unsaved paint to save memory.
    render.pixel_aspect_x = render.pixel_aspect_y = 1
    write_png(scene)


def set_size(scene: Scene, width: int, height: int) -> None:
    render = scene.render
    render.resolution_x, render.resolution_y, render.resolution_percentage = width, height, 100


def size_of(scene: Scene) -> tuple[int, int]:
    render = scene.render
    percent = render.resolution_percentage
    width, height = render.resolution_x * percent // 100, render.resolution_y * percent // 100
    return max(width, 4), max(height, 4)


def write_png(scene: Scene) -> None:
    output: Any = scene.render.image_settings
    if hasattr(output, "media_type"):  # From Blender 5 on, it limits the formats.
        output.media_type = "IMAGE"
    output.file_format, output.color_mode, output.color_depth = "PNG", "RGBA", "8"
    scene.render.use_file_extension = True


def _write_passes(scene: Scene) -> None:
    layer = scene.view_layers[0]
    layer.use_pass_emit = layer.use_pass_diffuse_color = layer.use_pass_normal = True
    output: Any = scene.render.image_settings
    if hasattr(output, "media_type"):
        output.media_type, output.use_exr_interleave = "MULTI_LAYER_IMAGE", True
    output.file_format, output.color_depth, output.exr_codec = "OPEN_EXR_MULTILAYER", "32", "NONE"
