"""What a user does with Blender's own tools, between the add-on's operators."""

from pathlib import Path

import bmesh
import bpy

from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.blender.scene.tags import ROLE
from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from tests.blender.scenes import add_cube, piece, reopened, select
from tests.ui.modes.design import test_mending as models
from tests.ui.puzzles import ONE
from tests.ui.random_use import arguments
from tests.ui.random_use.belongings import claiming
from tests.ui.random_use.laws import essence
from tests.ui.screen import undo_step

_MODELS = (
    *(models.crate, models.hierarchy, models.pipe, models.instance, models.cone_of_nodes),
    *[lambda: add_cube("model", (0, 0, 0))] * 3,
)


def any_object(chance):
    """Mostly a piece in the hall or an object of the user's, but it may be the root or a wall."""
    objects = sorted(bpy.context.scene.objects, key=lambda obj: obj.name)
    own = [obj for obj in objects if "mine" in obj]
    placed = [o for o in objects if o.get(ROLE) in ("furniture", "ghost") and not o.hide_render]
    return chance.choice(chance.choice((own, own, placed, placed, objects)) or objects)


def _place(chance):
    return chance.uniform(-1, 7), chance.uniform(-1, 7), chance.choice((0, 0, 0.3))


def _select(obj):
    """Whether it could be, as a click could."""
    if can := obj.visible_get() and not obj.hide_select:
        select(obj)
    return can


def add_model(chance, _obj):
    with claiming():
        model = chance.choice(_MODELS)()
    model.name, model.location = chance.choice(arguments.TEXTS), _place(chance)
    _select(model)


def click(chance, obj):
    if obj.visible_get() and chance.random() < 0.3:
        obj.select_set(True)
    else:
        _select(obj)


def move(chance, obj):
    obj.location = _place(chance)


def rotate(chance, obj):
    obj.rotation_euler[chance.choice((0, 1, 2, 2))] = chance.uniform(0, 7)


def scale(chance, obj):
    factor = chance.choice((-1, 0.7, 0.7, 1.5, 1.5, 0, 0.01, 30))
    obj.scale = [size * factor if chance.random() < 0.6 else size for size in obj.scale]


def apply_transform(_chance, obj):
    if _select(obj):
        bpy.ops.object.transform_apply()


def rename(chance, obj):
    block = chance.choice((obj, obj, obj.data or obj, *obj.users_collection[:1]))
    if not block.is_embedded_data:
        block.name = chance.choice(arguments.TEXTS)


def duplicate(chance, obj):
    if _select(obj):
        bpy.ops.object.duplicate(linked=chance.random() < 0.5)
        bpy.context.object.location = _place(chance)


def delete(_chance, obj):
    if _select(obj):
        bpy.ops.object.delete()
    else:
        bpy.data.objects.remove(obj)


def parent(chance, obj):
    other = any_object(chance)
    if other not in (obj, *obj.children_recursive):
        obj.parent = other if chance.random() < 0.8 else None


def hide(chance, obj):
    name = chance.choice(("hide_viewport", "hide_render", "hide_select", ""))
    if name:
        setattr(obj, name, not getattr(obj, name))
    elif obj.name in bpy.context.view_layer.objects:
        obj.hide_set(not obj.hide_get())


def move_to_collection(_chance, obj):
    with claiming():
        collection = bpy.data.collections.new("Things")
    bpy.context.scene.collection.children.link(collection)
    for earlier in obj.users_collection:
        earlier.objects.unlink(obj)
    collection.objects.link(obj)


def exclude_collection(chance, _obj):
    if layers := bpy.context.view_layer.layer_collection.children[:]:
        chance.choice(layers).exclude = chance.random() < 0.4


def edit_mode(chance, obj):
    """Enter it, select some faces, and perhaps dent the mesh."""
    if obj.type == "MESH" and _select(obj):
        bpy.ops.object.mode_set(mode="EDIT")
        edited = bmesh.from_edit_mesh(obj.data)
        for face in edited.faces:
            face.select_set(chance.random() < 0.3)
        if edited.verts and chance.random() < 0.5:
            chance.choice(list(edited.verts)).co.z += 0.2
        bmesh.update_edit_mesh(obj.data)
        obj.update_from_editmode()


def object_mode(_chance, _obj):
    bpy.ops.object.mode_set(mode="OBJECT")


def modifier(chance, obj):
    if obj.modifiers:
        obj.modifiers.remove(obj.modifiers[0])
    elif obj.type == "MESH":
        obj.modifiers.new("Mine", chance.choice(("ARRAY", "MIRROR", "DISPLACE", "MASK", "WELD")))


def material(chance, obj):
    """Change its material, or give it a new one, which may be clear or have a picture."""
    if obj.type != "MESH":
        return
    if not obj.active_material or chance.random() < 0.6:
        with claiming():
            paint = obj.active_material = bpy.data.materials.new("Paint")
            paint.use_nodes = True
            if chance.random() < 0.4:
                picture = paint.node_tree.nodes.new("ShaderNodeTexImage")
                picture.image = bpy.data.images.new("Picture", 4, 4)
                paint.node_tree.links.new(picture.outputs[0], _shaders(paint)[0].inputs[0])
    for shader in _shaders(obj.active_material):
        shader.inputs["Alpha"].default_value = chance.choice((1, 1, 0.2))
        shader.inputs["Base Color"].default_value = (chance.random(), 0.5, 0.5, 1)


def _shaders(paint):
    nodes = paint.node_tree.nodes if paint.node_tree else ()
    return [node for node in nodes if node.type == "BSDF_PRINCIPLED"]


def keyframe(chance, obj):
    obj.keyframe_insert("location")
    bpy.context.scene.frame_set(chance.randrange(1, 30))


def render_settings(chance, _obj):
    render = bpy.context.scene.render
    render.resolution_x, render.filepath = chance.randrange(100, 2000), "//mine"
    render.film_transparent = chance.random() < 0.5


def sidebar_field(chance, _obj):
    scene, manager = bpy.context.scene, bpy.context.window_manager
    groups = (scene.pvpp_design, scene.pvpp_card, scene.pvpp_shots, manager.pvpp_browser)
    fields = [(group, each) for group in groups for each in arguments.properties_of(group.bl_rna)]
    owner, known = chance.choice([*fields, (scene, scene.bl_rna.properties["pvpp_title"])])
    is_on_show = owner != scene or bpy.ops.pvpp.frame_hall.poll()
    if is_on_show and (value := arguments.value_for(chance, known)) is not None:
        setattr(owner, known.identifier, value)


def undo(chance, _obj):
    undo_step()  # As Blender would have after the last action.
    for step in [bpy.ops.ed.undo] * chance.randint(1, 3) + [bpy.ops.ed.redo] * chance.randrange(3):
        if step.poll():
            step()


def save_and_reopen(_chance, _obj):
    before = essence(watch.current(bpy.context))
    reopened(Path.cwd() / "mine.blend")
    if not bpy.data.actions:  # Or a keyframe may take a piece back.
        assert essence(watch.current(bpy.context)) == before, "The hall was not kept"
    undo_step()


def other_scene(chance, _obj):
    if len(bpy.data.scenes) > 1:
        bpy.context.window.scene = chance.choice(bpy.data.scenes[:])
    else:
        bpy.ops.scene.new(type=chance.choice(("NEW", "LINK_COPY", "FULL_COPY")))


def second_hall(_chance, _obj):
    """Link another scene's hall into this one, as appending would, and click a piece of it."""
    other = bpy.data.scenes.new("Other")
    bpy.context.scene.collection.children.link(build_hall(other, ONE).users_collection[0])
    _select(piece("boo", other))


def purge_orphans(_chance, _obj):
    bpy.data.orphans_purge(do_recursive=True)


def disable_and_enable(_chance, _obj):
    registry.unregister()
    registry.register()


WEIGHTS = {
    **{add_model: 4, click: 8, move: 6, rotate: 3, scale: 3, apply_transform: 1, rename: 3},
    **{duplicate: 2, delete: 3, parent: 2, hide: 3, move_to_collection: 1, edit_mode: 3},
    **{modifier: 2, material: 3, keyframe: 1, render_settings: 1, sidebar_field: 5, undo: 2},
    **{exclude_collection: 0.5, save_and_reopen: 0.6, other_scene: 0.6, purge_orphans: 1},
    **{disable_and_enable: 0.5, second_hall: 0.2},
}
#: These replace or leave the scene, or Blender's steps, so no undo is expected to reverse them.
BEYOND_UNDO = (undo, save_and_reopen, other_scene, edit_mode, object_mode, disable_and_enable)
IN_EDIT_MODE = (object_mode,) * 12 + (undo, save_and_reopen, disable_and_enable, sidebar_field)
