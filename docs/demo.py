"""`make demo`: build a hall, say who is seen, and leave pictures, a .blend and a page to play."""

import sys
from pathlib import Path

from pvpp_addon.blender.exports.export import export, export_playable
from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.overview import Overview
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.settings import Quality
from pvpp_addon.blender.render.shots.annotation import plain_shot
from pvpp_addon.cli.main import leave, run
from pvpp_addon.cli.quiet import private_output
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.model.hall import Door
from pvpp_addon.model.progress import finish

HALL = Path(__file__).with_name("demo.pvpp")
DOOR = Door.named("S3")


def main(folder: Path) -> int:
    status = run(["check", str(HALL), "--door", DOOR.side])
    document = read(HALL)
    shot, overview, blend = folder / "keyhole.png", folder / "overview.png", folder / "hall.blend"
    page = folder / "play.html"
    with private_output() as output:
        print("Rendering, which takes up to a minute", file=output, flush=True)
        photographer = Photographer(Quality.FINAL, size=800)
        pixels.save(finish(plain_shot(photographer, document.layout, DOOR)), shot)
        pixels.save(finish(Photographer().take(document.layout, Overview(), (720, 480))), overview)
        finish(export(document, blend, Photographer(Quality.FINAL)))
        finish(export_playable(presets.puzzles(), page))
    print(shot, overview, blend, page, sep="\n")
    return status


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python docs/demo.py FOLDER")
    leave(main(Path(sys.argv[1])))
