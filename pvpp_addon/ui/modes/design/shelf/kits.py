"""Kits: a shelf's pieces as a .pvpp file whose furniture all waits."""

from collections.abc import Iterable

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from .....blender.pieces.identity import free_id
from .....blender.pointers import scene_of
from .....blender.scene.build import made_ready
from .....formats.pvpp.keys import SUFFIX
from .....formats.pvpp.reader import read
from .....formats.pvpp.writer import write
from .....model import Document, Furniture, Layout, Message, PvppError, Shape, Work
from .....model.pieces import STOCK_SHAPES
from ....core import paths
from ....core.command import Command, Outcome
from ....core.work import LongCommand
from .entries import ShelfEntry, Whereabouts, entries, is_like, stock_shelf


def kept(context: Context) -> list[ShelfEntry]:
    return [entry for entry in entries(context) if entry.where is not Whereabouts.VISITING]


def kit_of(found: Iterable[ShelfEntry], title: str) -> Document:
    shapes: dict[str, Shape] = {}
    for entry in found:
        key = entry.piece or entry.model.strip().lower() or "furniture"
        shapes[free_id(key, {*shapes, *STOCK_SHAPES})] = entry.shape
    return Document(Layout(tuple(Furniture(key, key) for key in shapes), shapes=shapes), title)


def own_shapes(layout: Layout) -> dict[Shape, str]:
    """Each of a layout's own shapes, with its name or else the id of its first piece."""
    names: dict[Shape, str] = {}
    for key, shape in layout.shapes.items():
        first = next((piece.id for piece in layout.furniture if piece.shape == key), key)
        names.setdefault(shape, shape.traits.name or first)
    return names


class PVPP_OT_save_kit(Command):
    """Save the shelf's pieces as a .pvpp file, to use them in another .blend file"""

    bl_idname, bl_label, bl_options = "pvpp.save_kit", "Save Kit", set()

    filepath: paths.path_property(remembered=True)
    filter_glob: StringProperty(default=f"*{SUFFIX}", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})

    @classmethod
    def refusal(cls, context: Context) -> Message | None:
        try:
            return None if kept(context) else Message("The shelf is empty")
        except PvppError as error:
            return error.message

    def invoke(self, context: Context, event: Event) -> Outcome:
        self.filepath = paths.suggested(self.filepath, f"kit{SUFFIX}")
        return self.open_file_browser()

    def check(self, context: Context) -> bool:
        return paths.complete_name(self, SUFFIX)

    def run(self, context: Context) -> Message:
        path = paths.resolved(paths.with_suffix(self.filepath, SUFFIX))
        write(kit_of(kept(context), path.stem), path)
        return Message("Saved {file}", file=path.name)


class PVPP_OT_add_kit(LongCommand):
    """Put the pieces of a kit, or of any .pvpp file, on the shelf"""

    bl_idname, bl_label = "pvpp.add_kit", "Add Kit"

    filepath: paths.path_property()
    filter_glob: StringProperty(default=f"*{SUFFIX}", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Outcome:
        if self.filepath:
            return self.execute(context)
        self.filepath = paths.last_folder()
        return self.open_file_browser()

    def work(self, context: Context) -> Work[Document]:
        return made_ready(read(paths.resolved(self.filepath)))

    def done(self, context: Context, kit: Document) -> Message:
        path = paths.resolved(self.filepath)
        offered, there = own_shapes(kit.layout), kept(context)
        if not offered:
            raise PvppError(Message("{file} has no furniture of its own", file=path.name))
        new = [shape for shape in offered if not any(is_like(entry, shape) for entry in there)]
        for shape in new:
            stock_shelf(scene_of(context), offered[shape], shape)
        if not new:
            return Message("The shelf has every piece of {file} already", file=path.name)
        return Message("New on the shelf: {names}", names=tuple(offered[shape] for shape in new))
