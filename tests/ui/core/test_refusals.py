"""A refused operator has changed nothing, however far it had come."""

from contextlib import contextmanager

import bpy
import pytest

from pvpp_addon import api
from pvpp_addon.blender.scene.scratch import blocks_of
from pvpp_addon.formats import limits
from pvpp_addon.model.text.message import Message, PvppError
from tests.blender.scenes import add_cube, piece, select
from tests.ui import tour


def plain(value):
    if hasattr(value, "to_dict"):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, bpy.types.bpy_struct):
        return getattr(value, "name", "")
    is_sequence = hasattr(value, "__len__") and not isinstance(value, str | set)
    return [plain(item) for item in value] if is_sequence else value


def settings(owner):
    names = (p.identifier for p in owner.bl_rna.properties if not p.is_readonly)
    return {name: plain(getattr(owner, name)) for name in names if name != "tag"}


def whole_file():
    """Every data-block, and every setting of every object: not only those that we mean to keep."""
    bpy.context.view_layer.update()
    return {
        "blocks": sorted(map(repr, blocks_of(bpy.data))),
        "active": plain(bpy.context.object),
        **{
            obj.name: {
                **settings(obj),
                **{key: plain(value) for key, value in obj.items()},
                "state": (obj.select_get(), obj.hide_get(), plain(obj.users_collection)),
                "stack": [settings(each) for each in (*obj.modifiers, *obj.constraints)],
                "slots": [(slot.link, plain(slot.material)) for slot in obj.material_slots],
                "lens": settings(obj.data) if obj.type == "CAMERA" else None,
            }
            for obj in bpy.context.scene.objects
        },
    }


@contextmanager
def refusing_at_the_end(operator, error=None):
    run = operator.run

    def run_and_refuse(self, context):
        run(self, context)
        raise error or PvppError(Message("Too late"))

    with pytest.MonkeyPatch.context() as patch, pytest.raises(RuntimeError, match="Too late"):
        patch.setattr(operator, "run", run_and_refuse)
        yield


@pytest.mark.parametrize("part", tour.PARTS)
def test_every_operator_that_changes_the_file_takes_all_of_it_back(addon, tmp_path, part):
    operators, tried = tour.operators(), 0
    if part is not tour.the_hall:
        addon.build_hall()
        add_cube("Trunk", (1, 1, 0.5))
        addon.use_as_furniture()
        addon.save_kit(filepath=str(tmp_path / "kit.pvpp"))
        addon.save(filepath=str(tmp_path / "hall.pvpp"))
    for name, properties in part(tmp_path):
        if name.startswith("mark_"):  # It edits a mesh, and nothing after that can be refused.
            bpy.ops.object.mode_set(mode="OBJECT")
        elif tour.is_undo_step(operators[name]):
            before, tried = whole_file(), tried + 1
            with refusing_at_the_end(operators[name]):
                getattr(addon, name)(**properties)
            assert whole_file() == before, name
            if name == "keep_searching":  # A search is no part of the file, and has ended.
                addon.check_puzzle(steps=1)
            getattr(addon, name)(**properties)
        elif name in ("hint", "make_pack", "finish_puzzle"):  # The next steps need these.
            getattr(addon, name)(**properties)
    assert tried > 5


@pytest.mark.parametrize("error", [None, ValueError("Too late")], ids=["refused", "crashed"])
def test_what_the_user_did_to_pieces_outlasts_a_refused_rebuild(addon, error):
    addon.build_hall()
    add_cube("Vase", (3, 3, 2)).parent = piece("table")
    piece("piano").modifiers.new("Twice", "ARRAY")
    piece("desk").constraints.new("LIMIT_LOCATION")
    piece("mirror").keyframe_insert("location")
    trunk = add_cube("Trunk", (1, 1, 0.5))
    trunk.rotation_euler.x = 1.5
    addon.use_as_furniture()
    before = whole_file()
    for name, properties in (("new_game", {"covered_mirror": True}), ("new_puzzle", {})):
        with refusing_at_the_end(tour.operators()[name], error):
            getattr(addon, name)(**properties)
        assert whole_file() == before and trunk["pvpp_role"] == "furniture"
    piece("mirror").location.x = 0
    bpy.context.scene.frame_set(2)
    assert piece("mirror").location.x > 0, "Its animation plays again"


def test_one_piece_too_many_leaves_the_users_object_their_own(addon, monkeypatch):
    addon.new_puzzle()
    addon.add_furniture()
    monkeypatch.setattr(limits, "PIECES", 1)
    add_cube("One too many", (30, 0, 0))
    before = whole_file()
    with pytest.raises(RuntimeError, match="limit of 1 pieces"):
        addon.use_as_furniture()
    assert whole_file() == before


def test_an_object_whose_name_is_blank_can_be_furniture(addon):
    addon.build_hall()
    add_cube(" ", (0.5, 0.5, 0.5))
    addon.use_as_furniture()
    assert api.read_scene()["furniture"][-1]["id"] == "furniture"


def test_attached_decor_can_be_furniture(addon):
    addon.build_hall()
    crate = add_cube("Crate", (0.5, 0.5, 0.5))
    addon.attach_to_hall()
    select(crate)
    addon.use_as_furniture()
    assert api.read_scene()["furniture"][-1]["id"] == "crate"


def test_a_report_cannot_steer_the_terminal(addon, tmp_path):
    with pytest.raises(RuntimeError, match=r"\\x1b\[2Jgone"):
        addon.open(filepath=str(tmp_path / "\x1b[2Jgone.pvpp"))
