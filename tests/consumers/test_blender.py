"""The .blend in a Blender that has never heard of the add-on."""

import subprocess
import sys

from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.shots.annotation import plain_shot
from pvpp_addon.model.hall import DOORS
from pvpp_addon.model.progress import finish
from tests.blender.samples import HALL, changed_pixels
from tests.blender.scenes import empty_scene

RENDER_ANIMATION = """
import os, sys, bpy
bpy.ops.wm.open_mainfile(filepath=sys.argv[1], use_scripts=False)
bpy.ops.render.render(animation=True)
os._exit(bpy.app.autoexec_fail or any("pvpp" in name for name in sys.modules if name[0] != "_"))
"""


def coarse(picture):
    """Shots are sampled otherwise than frames, and at this size thin lines are all grain."""
    return picture.reshape(16, 4, 16, 4, -1).mean(axis=(1, 3))


def test_render_animation_makes_the_shot_of_every_door(exported):
    blend = exported(HALL, "hall.blend", "--size", "64", "--quality", "draft")
    subprocess.run([sys.executable, "-c", RENDER_ANIMATION, blend], cwd=blend.parent, check=True)
    frames = [pixels.load(path) for path in sorted((blend.parent / "shots").iterdir())]
    assert len({frame.tobytes() for frame in frames}) == len(DOORS)
    empty_scene()
    for number in (2, 9, 12, 23):
        shot = finish(plain_shot(Photographer(size=64), HALL.layout, DOORS[number]))
        alike = [not changed_pixels(coarse(frame), coarse(shot)) for frame in frames]
        assert alike == [door == DOORS[number] for door in DOORS]
