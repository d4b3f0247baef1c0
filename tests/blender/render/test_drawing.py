"""Marks, lettering and labels."""

import math
from itertools import combinations

import numpy as np
import pytest

from pvpp_addon.blender.render import pixels
from pvpp_addon.blender.render.shots import canvas, sheets
from pvpp_addon.blender.render.shots.lettering import width_of
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.present.labels import LabelSpace
from pvpp_addon.present.marks import Disc, Fill, Stroke, Text, arc
from pvpp_addon.present.plan import FloorPlan, flat
from pvpp_addon.sight.sight import sight_of
from tests.blender.samples import HALL, S3

WHITE = 0xFFFFFF


def inked(*marks, scale=1.0):
    picture = canvas.blank(100, 60, 0)
    canvas.draw(picture, marks, scale)
    return picture[..., 0]


@pytest.mark.parametrize(
    ("mark", "area"),
    [
        (Fill(np.array([(10.5, 10), (30, 10), (10.5, 30.25)]), WHITE), 19.5 * 20.25 / 2),
        (Disc((50, 30), 20, WHITE), math.pi * 400),
        (Disc((0, 60), 20, WHITE), math.pi * 100),
        (Disc((-50, 30), 20, WHITE), 0),
        (Stroke(arc((50, 30), 20), 8, WHITE, 0.5), math.tau * 20 * 8 / 2),
    ],
)
def test_a_mark_covers_its_area(mark, area):
    assert inked(mark).sum() == pytest.approx(area, rel=0.04)


def test_text_is_upright_centred_and_keeps_its_holes():
    letter = inked(Text((25, 15), "O", 25, WHITE), scale=2)
    assert letter[30, 50] < 0.01 and min(letter[30, :50].max(), letter[30, 50:].max()) > 0.99
    letter = inked(Text((50, 30), "T", 50, WHITE))
    assert letter[:30].sum() > 2 * letter[30:].sum() > 0
    assert width_of("") == width_of(" \n") == 0 < width_of("é") < width_of("éé")


def test_the_labels_of_a_whole_box_of_ghosts_cover_nothing():
    room, half, ring = LabelSpace((640, 640)), np.array([45, 9]), np.array([320, 330])
    room.take(ring, (60, 60))
    places = [room.place(ring, half) for _ in range(28)]
    assert all((np.abs(a - b) >= 2 * half).any() for a, b in combinations(places, 2))
    assert all((np.abs(place - ring) >= half + 60).any() for place in places)
    assert all((half <= place).all() and (place <= 640 - half).all() for place in places)


def test_a_plan_has_north_up_and_draws_each_proof():
    seen = sight_of(HALL.layout).look(S3, HALL.layout.ghosts)
    marks = list(FloorPlan(HALL.layout, [S3], {S3: seen}).marks())
    names = {mark.text: mark.centre for mark in marks if isinstance(mark, Text)}
    assert names["N1"][1] < names["Mirror"][1] < names["Piano"][1] < names["S3"][1]
    assert names["W1"][0] < names["Piano"][0] < names["Mirror"][0] < names["E1"][0]
    assert {"1", "2", "3"} <= set(names) and "4" not in names
    lines = [mark.points.tolist() for mark in marks if isinstance(mark, Stroke)]
    assert all(flat(sighting.ray).tolist() in lines for sighting in seen.values())


def test_a_ghost_on_a_table_does_not_cover_the_one_under_it():
    layout = HALL.layout.with_poses({"open": Pose((2, 2, 0.54))})
    at = {mark.text: mark.centre for mark in FloorPlan(layout).marks() if isinstance(mark, Text)}
    assert np.linalg.norm(at["1"] - at["3"]) > 0.25


def test_a_contact_sheet_has_a_side_to_a_row_and_survives_a_png(tmp_path):
    shots = [(str(number), canvas.blank(24, 24, 0x0A0000 * number)) for number in range(24)]
    pixels.save(finish(sheets.contact_sheet("", shots)), tmp_path / "sheet.png")
    reds = pixels.load(tmp_path / "sheet.png")[12::27, 12::25, 0]
    assert (reds * 25.5).round().tolist() == np.arange(24).reshape(4, 6).tolist()
    assert sheets.thumbnail(canvas.blank(1280, 720, 0), 24).shape == (360, 640, 4)
