"""The play view's pictures against sight. A ghost's pixels are those that change without it.

The halls come from the other tests' helpers, so this paints with the source, not with the zip.
"""

import os
from dataclasses import replace

import bpy
import gpu
import numpy as np

from pvpp_addon.model import CELLS, DOORS, Colour, Furniture, Ghost, Pose, Size
from pvpp_addon.shapes.kit import join, lathe
from pvpp_addon.shapes.paints import GLASS, PAINTS
from pvpp_addon.sight.sight import sight_of
from pvpp_addon.sight.sighting import Via
from pvpp_addon.ui.overlay.sketch import Sketch
from pvpp_addon.ui.play.cameras import close_up_camera, peek_camera
from pvpp_addon.ui.play.painting import store
from pvpp_addon.ui.play.painting.layers import Frame, board_layers, peek_layers
from pvpp_addon.ui.play.painting.pictures import paint_peek
from pvpp_addon.ui.play.stage import Camera, Peek, Stage
from tests.sight.crowded import crowded_hall
from tests.sight.see_through import see_through_halls
from tests.windowed.patches import pixels

SEEDS = range(int(os.environ.get("PVPP_PEEK_SEEDS", "1")))
FRAME = Frame((300, 200))
CLEARLY = 0.05  # Of a ghost's picture.


def scenario(window):
    counts = dict.fromkeys(["hidden", *Via], 0)
    for seed in SEEDS:
        for layout in halls(seed):
            check_peek(*with_ghosts_in_the_mirror(layout), counts)
            yield
    print("Ghosts checked:", counts)
    assert min(counts.values()) >= 3
    check_board(crowded_hall(0))
    yield from check_colours(window)
    store.release()


def halls(seed):
    plain = crowded_hall(seed)
    second = Furniture("second", "mirror", Pose((3, 5.6, 0)))
    column = join(lathe([(0.5, 0), (0.5, 1.5)], GLASS, 40))
    yield replace(plain, furniture=(*plain.furniture, second))
    yield replace(plain, shapes={"mirror": column})
    yield replace(crowded_hall(seed, tumbled=True), covered_mirror=seed % 2 == 0)
    yield see_through_halls(seed, cut_outs=True)[1]


def with_ghosts_in_the_mirror(layout):
    """The hall with a few more ghosts that only its mirrors would show, and the door for that."""
    sight = sight_of(replace(layout, covered_mirror=False))
    more = [Ghost(cell.name, Colour.BLUE, Size.SMALL, Pose(cell.centre)) for cell in CELLS]
    mirrored = {
        door: [ghost for ghost in more if ghost.id in seen and seen[ghost.id].via is Via.MIRROR]
        for door, seen in sight.looks(DOORS[::2], more).items()
    }
    door = max(mirrored, key=lambda door: len(mirrored[door]))
    return replace(layout, ghosts=(*layout.ghosts[::2], *mirrored[door][:3])), door


def differing(first, second):
    return int((np.abs(first - second).max(axis=1) > 0).sum())


def without(layout, ghost):
    return layout.with_poses({ghost.id: None})


def check_peek(layout, door, counts):
    def picture(shown, camera):
        return pixels(peek_layers(Peek(Stage(shown), door, camera), Sketch(), FRAME, "test")[1])

    sight, whole = sight_of(layout), peek_camera(Peek(Stage(layout), door), FRAME.aspect)
    seen, shares = sight.look(door, layout.ghosts), sight.shares(door, layout.ghosts)
    hidden = tuple(ghost for ghost in layout.ghosts if ghost.id not in seen)
    empty = picture(replace(layout, ghosts=()), whole)
    assert differing(picture(replace(layout, ghosts=hidden), whole), empty) == 0, door
    counts["hidden"] += len(hidden)

    # Those in the mirror first, and then the hardest to see. All the other ghosts stay.
    order = sorted(seen, key=lambda name: (seen[name].via is Via.DIRECT, shares[name]))
    clear = [name for name in order if shares[name] >= CLEARLY]
    crowd = picture(layout, whole)
    for ghost in map(layout.piece, clear[:4]):
        assert differing(crowd, picture(without(layout, ghost), whole)) > 0, (door, ghost)
        counts[seen[ghost.id].via] += 1
    for ghost in map(layout.piece, {order[0], min(seen, key=shares.get)}):
        close = close_up_camera(layout, door, ghost, seen[ghost.id])
        changed = differing(picture(layout, close), picture(without(layout, ghost), close))
        assert changed > 40, (door, ghost, shares[ghost.id], changed)


def check_board(layout):
    """A ghost in the middle of each piece, seen from its back too, shows at its full size."""

    def picture(shown, camera):
        drawn = pixels(board_layers(Stage(shown), camera, Sketch(), FRAME)[1])
        return drawn * (drawn[:, 3:] > 200)  # Without shadows.

    for piece in layout.furniture:
        place = piece.pose.location
        furnished = replace(layout, ghosts=())
        ghosts = (layout.ghosts[6].at(Pose(place)),)
        camera = Camera(tuple(piece.pose.to_hall(np.array([0, 6.0, 8]))), place, 0.1)
        bare = replace(furnished, furniture=())
        in_the_open, covered = (
            differing(picture(replace(hall, ghosts=ghosts), camera), picture(hall, camera))
            for hall in (bare, furnished)
        )
        assert covered > 0.7 * in_the_open > 0, piece


def check_colours(window):
    """What reaches the viewport is neither paler nor darker than the canvas."""
    hall, found = replace(crowded_hall(0), furniture=(), ghosts=()), []
    peek = Peek(Stage(hall), DOORS[2])

    def draw():
        paint_peek(peek, "test", (0, 0, *FRAME.size)).draw()
        values = gpu.state.active_framebuffer_get().read_color(150, 50, 1, 1, 4, 0, "UBYTE")
        found.append(np.array(values).ravel())

    handle = bpy.types.SpaceView3D.draw_handler_add(draw, (), "WINDOW", "POST_PIXEL")
    window.area.tag_redraw()
    yield from window.wait_until(lambda: found)
    bpy.types.SpaceView3D.draw_handler_remove(handle, "WINDOW")
    tile = np.multiply(PAINTS["dark tile"].srgb, 255)
    assert np.abs(found[0][:3] - tile).max() < 25, found
