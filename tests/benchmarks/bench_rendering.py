"""24 draft shots and the printed booklet against the release, and how true a draft is.

`python -m tests.benchmarks.bench_rendering [--sample N] [--hall FILE] [PART ...]`. The release
takes a quarter of an hour for the booklet, so it prints only N puzzles, evenly spread, and then the
first of those alone. A line through those two times, by the number of shots, gives the whole with
its start-up counted once. Times are CPU time.
"""

import shutil
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.areas import Area
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.settings import Quality
from pvpp_addon.blender.render.shots.annotation import plain_shot
from pvpp_addon.blender.render.views import KeyholeView
from pvpp_addon.cli.main import leave
from pvpp_addon.formats.packs import presets
from pvpp_addon.formats.pvpp.reader import read
from pvpp_addon.formats.pvpp.writer import write
from pvpp_addon.model import Document, Pose, finish
from tests.benchmarks.baseline import MOST_MEGABYTES, first_release, pvpp
from tests.blender.samples import HALL, S3, plain_render
from tests.sight.crowded import crowded_hall
from tests.sight.scenes import KEYHOLE

LEAST_FOR_SHOTS, LEAST_FOR_BOOKLET = 3, 5
MOST_ERROR = 1.15  # Times that of the release's settings.
RELEASE_SAMPLES, TRUE_SAMPLES = 16, 96
MIDDLE = Area(200, 260, 440, 410)  # Where the pieces stand: the hardest part of a shot.


def shots(folder, _):
    write(Document(crowded_hall(1)), hall := folder / "hall.pvpp")
    today = pvpp("shots", hall, "--out", folder / "today")
    release = pvpp("shots", hall, "--out", folder / "release", code=first_release())
    return _compare("24 draft shots", today, release.seconds, LEAST_FOR_SHOTS)


def booklet(folder, options):
    pack, count = presets.puzzles(), options.sample
    today = pvpp("export", pack.folder, folder / "today.html")
    sample = [pack.puzzles[int((n + 0.5) * len(pack.puzzles) / count)] for n in range(count)]
    one, some = (_release_prints(puzzles, folder) for puzzles in (sample[:1], sample))
    in_one, in_some, in_all = map(_shots_in, (sample[:1], sample, pack.puzzles))
    print(f"The release: {one:.1f} s with {in_one} shots, {some:.1f} s with {in_some} of {in_all}")
    whole = one + (some - one) * (in_all - in_one) / (in_some - in_one)
    return _compare("The booklet", today, whole, LEAST_FOR_BOOKLET)


def error(folder, options):
    """The mean difference from a render of many samples, in levels of 255."""
    near_mirror = HALL.layout.with_poses({"piano": None, "mirror": Pose((3, 1.5, 0), (0, 0, -25))})
    halls = {"stock": crowded_hall(1), "mirror": near_mirror}
    halls |= {path.stem: read(path).layout for path in options.hall}
    view, size, ratios = KeyholeView.whole(KEYHOLE, S3), (Quality.DRAFT.size,) * 2, []
    for name, layout in halls.items():
        pictures = [
            plain_render(layout, view, size, n, MIDDLE) for n in (TRUE_SAMPLES, RELEASE_SAMPLES)
        ]
        pictures.append(finish(plain_shot(Photographer(), layout, S3)))
        truth, *others = middles = [picture[MIDDLE.index][1:-1, 1:-1, :3] for picture in pictures]
        release, today = (255 * np.abs(other - truth).mean() for other in others)
        print(f"Error, {name}: {today:.2f} against {release:.2f} at the release's settings")
        pixels.save(np.insert(np.hstack(middles), 3, 1, axis=2), folder / f"{name}.png")
        ratios.append(today / release)
    return max(ratios) <= MOST_ERROR


def _release_prints(puzzles, folder):
    (pack := folder / f"pack-of-{len(puzzles)}").mkdir(exist_ok=True)
    for path in puzzles:
        shutil.copy(path, pack)
    return pvpp("export", pack, pack.with_suffix(".html"), code=first_release()).seconds


def _shots_in(puzzles):
    return sum(len(read(path).puzzle.doors) for path in puzzles)


def _compare(work, today, release, least):
    print(
        f"{work}: {today.seconds:.0f} s against {release:.0f} s, "
        f"{release / today.seconds:.2f} times faster, in at most {today.megabytes:.0f} MB"
    )
    return release / today.seconds >= least and today.megabytes < MOST_MEGABYTES


def main():
    parts = {part.__name__: part for part in (shots, booklet, error)}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--sample", type=int, default=6, choices=range(2, 61), metavar="N")
    parser.add_argument("--hall", type=Path, action="append", default=[], help="one more for error")
    parser.add_argument("--keep", type=Path, help="a folder for the pictures and the pages")
    options = parser.parse_args()
    with TemporaryDirectory() as passing:
        (folder := (options.keep or Path(passing)).absolute()).mkdir(exist_ok=True)
        results = [parts[name](folder, options) for name in options.parts]
    return int(not all(results))


if __name__ == "__main__":
    leave(main())
