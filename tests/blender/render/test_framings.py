"""The close and the overview framings, and a pack's cover."""

import json
from dataclasses import replace

import numpy as np
import pytest

from pvpp_addon import api
from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.overview import Overview
from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.shots import canvas, sheets
from pvpp_addon.blender.render.shots.album import cover_shot, door_shots
from pvpp_addon.blender.render.shots.annotation import cropped_shot
from pvpp_addon.blender.render.shots.framing import close_crop, whole_crop
from pvpp_addon.cli.main import run
from pvpp_addon.formats.packs.pack import Pack, write_pack
from pvpp_addon.model import Door, Layout, PvppError, finish
from pvpp_addon.shapes.catalogue import shape_set
from pvpp_addon.sight.field_of_view import field_of
from pvpp_addon.sight.sight import sight_of
from tests.blender.samples import HALL, PUZZLE, S3, TWIN, W2
from tests.blender.scenes import empty_scene
from tests.sight.crowded import crowded_hall
from tests.sight.scenes import KEYHOLE, ghost_at, hall_of, screen, sheet

SQUARE = (640, 640)
GLASS_OVERHEAD = sheet((0, 0.2, 2.9), (0, 6, 2.9), (6, 6, 2.9), (6, 0.2, 2.9), mirror=True)
HALLS = {
    "a mirror": (HALL.layout, S3),
    "crowded": (crowded_hall(1), W2),
    "tumbled": (crowded_hall(4, tumbled=True), Door.named("E4")),
    "high up": (hall_of(ghost_at(2.5, 0.6, 1.9)), S3),
    "in glass overhead": (hall_of(ghost_at(2.5, 4), screen(3, top=1.2), GLASS_OVERHEAD), S3),
}


@pytest.fixture(autouse=True)
def stock_paints():
    empty_scene()


@pytest.mark.parametrize("name", HALLS)
def test_close_holds_every_proof_three_times_as_large_between_brass(name):
    layout, door = HALLS[name]
    close, whole = close_crop(layout, door, SQUARE), whole_crop(layout, door, SQUARE)
    seen = sight_of(layout).look(door, layout.ghosts)
    rays = np.array([np.subtract(each.ray[1], each.ray[0]) for each in seen.values()])
    rays = rays @ KEYHOLE.axes(door).T
    proofs = close.view.pixels(rays[:, :2] / rays[:, 2:], close.size)
    assert (proofs > 8).all() and (proofs < np.subtract(close.size, 8)).all()
    opening, whole_opening = (
        c.view.pixels(np.array(KEYHOLE.outline), c.size) for c in (close, whole)
    )
    assert (np.ptp(opening, axis=0) >= 3 * np.ptp(whole_opening, axis=0)).all()
    assert 40 < opening[:, 0].min() < opening[:, 0].max() < close.size[0] - 40
    assert (close.size == (1440, 640)) == (name not in ("high up", "in glass overhead"))


def test_a_rendered_ghost_is_three_times_as_tall_in_close():
    layout, door = HALLS["high up"]
    without = layout.with_poses({layout.ghosts[0].id: None})

    def height(crop):
        shots = [
            finish(cropped_shot(Photographer(samples=2), it, crop)) for it in (layout, without)
        ]
        return np.ptp(np.nonzero(np.abs(shots[0] - shots[1]).max(axis=2) > 0.1)[0]) + 1

    close, whole = (height(crop(layout, door, (64, 64))) for crop in (close_crop, whole_crop))
    assert whole > 3 and close == pytest.approx(3.04 * whole, abs=5)  # The edges blur by a pixel.


def test_a_sheet_takes_shots_of_different_heights():
    shots = [("S1", canvas.blank(54, 24, 0xFF0000)), ("S2", canvas.blank(54, 40, 0x00FF00))]
    sheet = finish(sheets.contact_sheet("", shots))[..., :3]
    assert [(sheet == colour).all(axis=2).sum() for colour in np.eye(3)[:2]] == [54 * 24, 54 * 40]


def test_the_overview_tints_the_field_of_view_of_a_door_and_nothing_else():
    size, door = (120, 80), Door.named("N6")
    views = Overview(Door.named("S6")), Overview(Door.named("S6"), (door,))
    plain, tinted = (finish(Photographer(samples=4).take(Layout(), view, size)) for view in views)
    left, right = (edge[[0, -1], :2] for edge in field_of(shape_set(), door).edges)
    inside, outside = [(0.5, 4.5, 0), (1.5, 2.5, 0)], [(3.5, 5.5, 0), (5.5, 4.5, 0)]
    assert max(left[1, 0], right[1, 0]) > 4, "It widens eastward"
    x, y = views[0].pixels(np.array(inside + outside), size).astype(int).T
    assert (np.abs(tinted - plain)[y, x].max(axis=1) > 0.015).tolist() == [True, True, False, False]


def test_a_packs_cover_shows_its_solution_only_if_asked(tmp_path):
    first, twin = write_pack(tmp_path / "a", [PUZZLE]), write_pack(tmp_path / "b", [TWIN])
    assert cover_shot(first) == cover_shot(twin) != cover_shot(twin, solution=True)


def test_the_command_gives_a_pack_an_overview_with_the_pieces_to_place(tmp_path, capfd):
    pack = write_pack(tmp_path, [replace(PUZZLE, puzzle=replace(PUZZLE.puzzle, free=("hidden",)))])
    flags = ["--out", str(tmp_path), "--size", "64", "--json", "--annotate"]
    assert run(["shots", str(pack.folder), *flags]) == 0
    (shot,) = json.loads(capfd.readouterr().out.splitlines()[-1])["shots"]
    assert shot == {
        "door": "S3",
        "file": str(tmp_path / "cover.png"),
        "seen": ["open", "reflected"],
    }
    cover = pixels.load(tmp_path / "cover.png")
    red, green, _, _ = cover[57, 89]
    assert cover.shape == (64, 96, 4) and red > 0.6 and red > green + 0.1, (
        "The red ghost's portrait"
    )


def test_what_cannot_be_framed_is_refused(tmp_path):
    pack = write_pack(tmp_path, [PUZZLE])
    assert cover_shot(pack, [W2]) == replace(door_shots(PUZZLE, [W2])[0], is_cover=True)
    assert run(["shots", str(tmp_path), "--out", str(tmp_path), "--looks"]) == 2
    with pytest.raises(PvppError, match="no puzzle"):
        cover_shot(Pack(tmp_path))
    with pytest.raises(PvppError, match="keyhole, close, overview"):
        api.shots(pack.puzzles[0], tmp_path, framing="wide")
    (shot,) = api.shots(pack.puzzles[0], tmp_path, size=32, framing="close")
    assert pixels.load(shot).shape == (32, 72, 4)
