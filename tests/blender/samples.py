"""Documents and helpers for the tests of shots and exports."""

from dataclasses import replace

import bpy
import numpy as np

from pvpp_addon.blender.render.photographer import Photographer
from pvpp_addon.blender.render.rendering import render_whole
from pvpp_addon.blender.render.settings import Quality, set_size, use_our_settings
from pvpp_addon.blender.render.studio.studio import picture_studio
from pvpp_addon.blender.render.views import KeyholeView
from pvpp_addon.blender.scene.scratch import blocks_of
from pvpp_addon.games.bonus.moves import Pass, Roll
from pvpp_addon.games.replay import new_game, state_of
from pvpp_addon.model.document import Document
from pvpp_addon.model.hall import Door
from pvpp_addon.model.layout import Layout
from pvpp_addon.model.pieces import Colour, Furniture, Ghost, Size
from pvpp_addon.model.pose import Pose
from pvpp_addon.model.progress import finish
from pvpp_addon.model.puzzle import Puzzle
from tests.games.bonus.games import BLUE, RED, TWO, after, hide

S3, W2 = Door.named("S3"), Door.named("W2")
HOSTILE = '</title><script>document.title="run"</script><img src=x onerror="alert(1)">../../é'


def ghost(name, x, y, size=Size.SMALL, colour=Colour.RED):
    return Ghost(name, colour, size, Pose((x, y, 0.0)))


# From S3, the piano hides two ghosts, and the mirror shows one of them.
HALL = Document(
    Layout(
        (
            Furniture("piano", "piano", Pose((2.5, 1.0, 0.0))),
            Furniture("mirror", "mirror", Pose((5.5, 4.0, 0.0), (0.0, 0.0, -60.0))),
        ),
        (
            ghost("open", 4.6, 1.2, Size.MEDIUM, Colour.BLUE),
            ghost("reflected", 3.2, 3.6, Size.LARGE, Colour.GREEN),
            ghost("hidden", 2.0, 2.0),
            Ghost("waiting", Colour.ORANGE, Size.SMALL),
        ),
    ),
    title="Behind the piano",
)
PUZZLE = replace(HALL, puzzle=Puzzle((S3,), ("piano", "hidden"), level=2, note="Mind the mirror"))
# The same challenge, with another answer.
TWIN = replace(
    PUZZLE,
    layout=PUZZLE.layout.with_poses(
        {"piano": Pose((1.0, 4.5, 0.0), (0.0, 0.0, 180.0)), "hidden": Pose((0.5, 5.5, 0.0))}
    ),
)


def game():
    """After the first look, from S3, which caught Red's ghost and missed Blue's."""
    document = new_game(replace(HALL.layout, furniture=HALL.layout.furniture[:1]), TWO)
    hiding = hide(RED, large_1=(5, 1.5, 0)), hide(BLUE, small_1=(2, 2, 0), small_2=(3, 2, 0))
    state = after(state_of(document), Pass(RED), Pass(BLUE), *hiding, Roll(RED, 3))
    return state.saved_in(document)


def strip(layout, door=S3, style=None, **options):
    """The band of a shot in which all ghosts stand: quick to render."""
    photographer = Photographer(style=style, **options)
    return finish(photographer.take(layout, KeyholeView(door, (0, -0.3), 0.9), (112, 42)))


def plain_render(layout, view, size, samples, area=None):
    """What Cycles gives in one call, in the Standard view. Outside `area` it is black."""
    with picture_studio(Document(layout), None) as scene:
        use_our_settings(scene, Quality.DRAFT)
        set_size(scene, *size)
        view.set_up(scene)
        render, scene.cycles.samples = scene.render, samples
        if area:
            render.use_border = True
            render.border_min_x, render.border_max_x = area.left / size[0], area.right / size[0]
            render.border_min_y = 1 - area.bottom / size[1]
            render.border_max_y = 1 - area.top / size[1]
        return render_whole(scene)


def changed_pixels(first, second):
    """Those that differ by more than the grain of a draft."""
    return int((np.abs(first - second).max(axis=2) > 0.1).sum())


def users_file():
    """All that a render or an export could disturb."""
    scene, layer = bpy.context.scene, bpy.context.view_layer

    def settings(owner):
        simple = (p for p in owner.bl_rna.properties if p.type not in ("POINTER", "COLLECTION"))
        return {p.identifier: repr(getattr(owner, p.identifier)) for p in simple}

    layer.update()
    return (
        sorted(repr(block) for block in blocks_of(bpy.data)),
        [settings(owner) for owner in (scene.render, scene.render.image_settings, scene.cycles)],
        (scene.name, scene.camera, scene.world, scene.frame_current, len(scene.timeline_markers)),
        (layer.objects.active, [obj.name for obj in layer.objects.selected]),
        {
            obj.name: (np.array(obj.matrix_world).tolist(), obj.hide_render, obj.visible_shadow)
            for obj in scene.objects
        },
    )
