"""The picture of sharing.md: `python docs/shot_and_plan.py docs/pictures`."""

import sys
from pathlib import Path

import numpy as np

from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.shots.album import Shot
from pvpp_addon.blender.render.shots.annotation import annotated_shot
from pvpp_addon.blender.render.shots.sheets import plan_picture
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.hall import Door
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.present.plan import FloorPlan

DOOR = Door.named("S3")
# Fewer ghosts than in the demo, and one that is nearly hidden by the piano.
MOVES = dict.fromkeys(("orange-medium-1", "blue-small-1", "red-small-1", "orange-small-1"))
MOVES["green-small-1"] = Pose((1.89, 3.6, 0.0))


def shot_and_plan(folder: Path) -> None:
    layout = read(Path(__file__).with_name("demo.pvpp")).layout.with_poses(MOVES)
    plan = FloorPlan(layout, [DOOR], {DOOR: Shot(layout, DOOR).seen})
    right = finish(plan_picture(Photographer(size=440), plan, "en"))
    left = finish(annotated_shot(Photographer(size=len(right)), layout, DOOR, "en"))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "shot-and-plan.jpg").write_bytes(pixels.encoded(np.hstack([left, right]), "JPEG"))


if __name__ == "__main__":
    shot_and_plan(Path(sys.argv[1]))
    leave(0)
