"""Small puzzles in the scene, and what the sidebar says of them."""

from functools import cache
from types import SimpleNamespace

import bpy
import pytest

from pvpp_addon.blender.scene.build import build_hall
from pvpp_addon.model.document import Document
from pvpp_addon.model.hall import Cell
from pvpp_addon.model.puzzle import PuzzleKind
from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from tests.puzzle.drafts import draft, ghost, on, piece
from tests.sight.scenes import box

_ICONS = {*bpy.types.UILayout.bl_rna.functions["label"].parameters["icon"].enum_items.keys()}


def document(doors, *pieces, title="", **options):
    made = draft(doors, *pieces, **options)
    return Document(made.layout, title, puzzle=made.puzzle)


# The crate hides the ghost from both doors only by standing on it.
ONE = document("S3 W4", piece("crate"), ghost("boo", pose=on("c3")), title="One")
# Any of three cells will do.
THREE = document("S3", piece("crate"), ghost("boo", pose=on("c4")), title="Three")
# The tip of the ghost pokes out of it.
LOW = {"crate": box((-0.45, -0.45, 0), (0.45, 0.45, 0.43))}
SLIVER = document("S3 W4", piece("crate"), ghost("boo", pose=on("c3")), shapes=LOW)
FREE_HAND = document(
    "S3",
    piece("crate", pose=on("c2", 30)),
    ghost("boo", pose=on("c4")),
    free=["crate"],
    kind=PuzzleKind.FREE_HAND,
)


def designing(what):
    build_hall(bpy.context.scene, what)


def solving(what):
    build_hall(bpy.context.scene, what, solving=True)


def reading():
    return watch.required(bpy.context)


def pose_of(piece_id):
    return reading().layout.piece(piece_id).pose


def put(piece_id, cell, turn=0):
    x, y, _ = Cell.named(cell).centre
    bpy.ops.pvpp.place_piece(piece=piece_id, location=(x, y), rotation=(0, 0, turn))


def refused(reason):
    """Whether by its poll or when it runs."""
    return pytest.raises(RuntimeError, match=reason)


def sidebar(features=("design", "solve")):
    """All that these features' panels say, unfolded, on one line. None is for every panel."""
    context, layout = _WithSidebar(), _Layout()
    for cls in _panels(features and tuple(features)):
        if getattr(cls, "poll", bool)(context):
            panel = SimpleNamespace(layout=layout)
            panel.draw_hall = lambda *given, cls=cls: cls.draw_hall(None, *given)
            cls.draw(panel, context)
    return " ".join(filter(None, layout.said))


@cache
def _panels(features):
    return [
        cls
        for module in registry.modules()
        if features is None or not set(features).isdisjoint(module.__name__.split(".")[2:-1])
        for cls in registry.classes(module)
        if issubclass(cls, bpy.types.Panel)
    ]


class _WithSidebar:
    region = SimpleNamespace(width=10_000)

    def __getattr__(self, name):
        return getattr(bpy.context, name)


class _Layout:
    """Notes what is drawn, and refuses operators, properties and icons that don't exist."""

    def __init__(self):
        self.said = []

    def __getattr__(self, name):
        assert name in bpy.types.UILayout.bl_rna.functions
        return lambda *_, **__: self

    def label(self, text="", icon="NONE", **_):
        assert icon in _ICONS
        self.said.append(text)

    def operator(self, idname, text=None, icon="NONE", **_):
        group, name = idname.split(".")
        known = getattr(getattr(bpy.ops, group), name).get_rna_type()
        self.label(known.name if text is None else text, icon)
        return type("Button", (), {"__slots__": known.properties.keys()})()

    def prop(self, owner, name, **_):
        self.said.append(str(getattr(owner, name)))
