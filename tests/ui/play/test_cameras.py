import numpy as np
import pytest

from pvpp_addon.model import DOORS, Door, Layout, Pose
from pvpp_addon.shapes.catalogue import body_of
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.ui.play.cameras import between, close_up_camera, peek_camera, project, ray_at
from pvpp_addon.ui.play.painting.lens import Lens
from pvpp_addon.ui.play.stage import Camera, Peek, Stage
from pvpp_addon.ui.play.zones import Rect
from tests.sight.crowded import crowded_hall

RECT = Rect(30, 20, 224, 130)
ASPECT = RECT.width / RECT.height
CAMERAS = [Camera((1, -5, 9), (3, 3, 0), 0.4, (0.1, -0.2)), Camera((3, 3, 9), (3, 3, 0), 0.5)]


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_point_is_drawn_and_picked_where_it_is_projected(camera):
    point = np.array([4.5, 2, 0.7])
    x, y = project(camera, RECT, point)
    eye, way = ray_at(camera, RECT, x, y)
    assert eye + way * np.linalg.norm(point - eye) == pytest.approx(point)
    across, up, _, depth = Lens.of(camera, ASPECT).to_picture @ [*point, 1]
    drawn = RECT.centre + np.array([across * RECT.width, -up * RECT.height]) / depth / 2
    assert drawn == pytest.approx((x, y))
    assert project(camera, RECT, 2 * eye - point) is None


def test_a_flight_starts_and_ends_at_its_cameras():
    assert [between(*CAMERAS, share) for share in (0, 1)] == CAMERAS


@pytest.mark.parametrize("rect", [RECT, Rect(0, 0, 900, 200), Rect(0, 0, 200, 400)])
def test_a_peek_crops_away_no_ghost_that_is_seen(rect):
    layout = crowded_hall(1)
    high_up = {ghost.id: Pose((n + 0.5, 0.5, 1.6)) for n, ghost in enumerate(layout.ghosts[:6])}
    layout = layout.with_poses(high_up)
    for door, seen in sight_of(layout).looks(DOORS, layout.ghosts).items():
        camera = peek_camera(Peek(Stage(layout), door), rect.width / rect.height)
        assert seen
        assert all(rect.holds(*project(camera, rect, each.ray[1])) for each in seen.values())


def test_the_floor_takes_up_much_of_a_peek():
    camera = peek_camera(Peek(Stage(Layout()), Door.named("S3")), ASPECT)
    (_, near), (_, far) = (project(camera, RECT, (2.5, y, 0)) for y in (0, 6))
    assert near - far > 0.5 * RECT.height
    assert near < RECT.bottom


def test_a_close_up_is_from_the_eye_and_has_room_for_the_whole_ghost():
    layout, door = crowded_hall(1), Door.named("S3")
    sight = sight_of(layout)
    seen, shares = sight.look(door, layout.ghosts), sight.shares(door, layout.ghosts)
    hairline = layout.piece(min(seen, key=shares.get))
    sliver = layout.piece(min((key for key in seen if shares[key] > 0.01), key=shares.get))
    close = close_up_camera(layout, door, sliver, seen[sliver.id])
    assert close.eye == pytest.approx(peek_camera(Peek(Stage(layout), door), 1).eye)
    assert project(close, RECT, seen[sliver.id].ray[1]) == pytest.approx(RECT.centre)
    corners = body_of(layout, sliver).bounds
    assert all(RECT.holds(*project(close, RECT, corner)) for corner in corners)
    assert close_up_camera(layout, door, hairline, seen[hairline.id]).slope < close.slope
