"""All that is the user's, and what of it an operator has lost or changed without being asked to.

The user's data-blocks have the custom property "mine", which copies, undo and files keep.
"""

import os
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from pvpp_addon.blender.own_models.backup import BACKED_UP, IN_BACKUP
from pvpp_addon.blender.pieces.cloth import is_glass
from pvpp_addon.blender.pieces.shelf import is_shelved
from pvpp_addon.blender.scene.tags import ROLE

_KINDS = (
    *("objects", "meshes", "curves", "lights", "cameras"),
    *("materials", "images", "node_groups", "collections", "worlds"),
)
_RENDER = (
    *("engine", "resolution_x", "resolution_y", "resolution_percentage", "filepath"),
    *("film_transparent", "use_border", "use_compositing", "use_persistent_data", "fps"),
)
_WRITERS = {"save", "save_kit", "export", "export_booklet"}
_WRITTEN = (".pvpp", ".html", ".blend", ".glb")
_RENDERERS = {"render_shots", "export", "export_booklet"}


def _blocks():
    return (block for kind in _KINDS for block in getattr(bpy.data, kind))


def claim(blocks=None):
    for block in _blocks() if blocks is None else blocks:
        block["mine"] = True


@contextmanager
def claiming():
    """What is made inside is the user's."""
    before = set(_blocks())
    yield
    claim(set(_blocks()) - before)


@dataclass
class Belongings:
    #: By block: its name, and its facts by their names.
    blocks: dict
    #: By object, of those that the add-on has no business moving.
    places: dict
    settings: dict
    files: dict

    @staticmethod
    def now():
        own = [block for block in _blocks() if "mine" in block and IN_BACKUP not in block]
        objects = (block for block in own if block.id_type == "OBJECT")
        return Belongings(
            {block.session_uid: _facts(block) for block in own},
            {obj.session_uid: _place(obj) for obj in objects if not _is_entrusted(obj)},
            {scene.session_uid: _settings(scene) for scene in bpy.data.scenes},
            dict(_files(".")),
        )

    def harm(self, after, operator="", properties=None):
        """What is wrong with `after`, if only this operator has run, and was not refused."""
        for key, facts in self.blocks.items():
            if key not in after.blocks:
                yield f"{facts['name']!r} is gone"
            elif facts != after.blocks[key] and (changed := self._changes(key, after, operator)):
                yield f"{facts['name']!r} has changed: {changed}"
        for key in self.places.keys() & after.places.keys():
            (matrix, rest), (new_matrix, new_rest) = self.places[key], after.places[key]
            if operator in _RENDERERS and self.blocks[key]["is animated"]:
                continue  # Any render of Blender's takes back a move that has no keyframe.
            if rest != new_rest or not np.allclose(matrix, new_matrix, rtol=1e-3, atol=1e-3):
                yield f"{self.blocks[key]['name']!r} was moved or hidden"
        if self.settings != after.settings:
            yield f"The scenes' settings were {self.settings}, and are {after.settings}"
        for path in sorted({path for path, _ in self.files.items() ^ after.files.items()}):
            if path not in after.files or not _may_write(Path(path), operator, properties):
                yield f"The file {path} was written or removed"

    def _changes(self, key, after, operator):
        old, new = self.blocks[key], after.blocks[key]
        changed = {name: (old[name], new[name]) for name in old if old[name] != new[name]}
        if operator == "mark_mirror":
            changed.pop("materials", None)
        if changed.keys() <= {"data", "modifiers", "materials", "hidden"} and old.get("in play"):
            return {} if self._is_kept_as_a_copy(old, after) else changed
        changed.pop("in play", None)
        return changed

    def _is_kept_as_a_copy(self, old, after):
        """Mending gives a model the game's shape again, and must put the edit on the shelf."""

        def shape(facts, among):
            vertices = among.blocks.get(facts["data"], {}).get("vertices")
            return vertices, facts["modifiers"]

        objects = (facts for facts in after.blocks.values() if "modifiers" in facts)
        return shape(old, self) in (shape(facts, after) for facts in objects)


def _facts(block):
    facts = {"name": block.name}
    match block.id_type:
        case "OBJECT":
            paints = (slot.material for slot in block.material_slots)
            facts |= {
                "data": block.data and block.data.session_uid,
                "modifiers": [(each.name, each.show_viewport) for each in block.modifiers],
                "materials": [each and (is_glass(each) or each.session_uid) for each in paints],
                "collections": sorted(each.session_uid for each in block.users_collection),
                "hidden": block.hide_viewport,
                "is animated": bool(block.animation_data),
                "in play": BACKED_UP in block,
            }
        case "MESH":
            vertices = np.empty(3 * len(block.vertices), np.float32)
            block.vertices.foreach_get("co", vertices)
            facts |= {
                "vertices": (hash(vertices.tobytes()), len(block.polygons)),
                "materials": [each and each.session_uid for each in block.materials],
                "shape keys": block.shape_keys and block.shape_keys.key_blocks.keys(),
            }
        case "MATERIAL" if block.node_tree:
            nodes = block.node_tree.nodes
            shaders = (node.inputs for node in nodes if node.type == "BSDF_PRINCIPLED")
            facts |= {
                "nodes": (nodes.keys(), len(block.node_tree.links)),
                "look": [(s[0].default_value[:], s["Alpha"].default_value) for s in shaders],
            }
        case "IMAGE" if block.source != "VIEWER":
            facts |= {"pixels": block.pixels[:], "file": (block.filepath, block.source)}
        case "COLLECTION":
            facts["is used"] = block.users > 0
    return facts


def _is_entrusted(obj):
    """Whether it is or hangs from something that the add-on moves: a piece, or a shelved model."""
    return obj is not None and (
        obj.get(ROLE, "hall") != "hall" or is_shelved(obj) or _is_entrusted(obj.parent)
    )


def _world(obj):
    """Blender's own `matrix_world` is stale while an object is disabled."""
    above = _world(obj.parent) @ obj.matrix_parent_inverse if obj.parent else Matrix()
    return above @ obj.matrix_basis


def _place(obj):
    return np.array(_world(obj)), obj.hide_render


def _settings(scene):
    render, camera = scene.render, scene.camera
    return (
        [getattr(render, name) for name in _RENDER],
        (render.image_settings.file_format, scene.view_settings.view_transform),
        (scene.name, scene.frame_current, scene.world and scene.world.name),
        camera.name if camera and "mine" in camera else None,
    )


def _files(folder):
    for entry in os.scandir(folder):
        if entry.is_dir():
            yield from _files(entry.path)
        else:
            status = entry.stat()
            yield entry.path, (status.st_mtime_ns, status.st_size, status.st_ino)


def _may_write(path, operator, properties):
    if path.parts[0] == "home":
        return bool(operator)
    if operator in ("make_pack", "move_in_pack"):
        return path.name == "pack.json"
    if operator == "render_shots":
        folder = Path(properties["directory"].removeprefix("//"))
        return path.is_relative_to(folder) and path.suffix in (".png", ".svg", ".json")
    if operator in _WRITERS:
        given = Path(properties["filepath"].removeprefix("//"))
        return path.suffix in _WRITTEN and given in (path, path.with_suffix(""))
    return False
