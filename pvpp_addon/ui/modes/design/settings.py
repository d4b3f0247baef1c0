"""The designer's options, kept in the scene, and the puzzle's details as fields for a panel."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, PointerProperty, StringProperty
from bpy.types import Context, PropertyGroup, Scene

from ....blender.pointers import scene_of
from ....blender.scene import stored
from ....blender.scene.tags import hall_root
from ....formats import limits
from ....model import Document, Puzzle, PuzzleKind, Quote, Side, Size
from ...core import watch
from ...core.handlers import add_property
from ...core.text import translated
from ..solve.choice import LEVEL_ITEMS, UNRATED_ITEM
from ..solve.library import UNRATED
from . import editing

OFF, WATCHING, SHELF = "off", "watching", "shelf"
SIZE_ITEMS = [
    (Size.SMALL.value, "Small", ""),
    (Size.MEDIUM.value, "Medium", ""),
    (Size.LARGE.value, "Large", ""),
]

_KINDS = list(PuzzleKind)


def _redraw(_settings: PropertyGroup, _context: Context) -> None:
    watch.redraw()


def _field(get: Callable[[Document], object], put: Callable[[Context, Any], None]) -> Any:
    """The `get` and `set` of a property that is a view of the draft. Without one, it is inert."""

    def draft(owner: PropertyGroup) -> Document | None:
        snapshot = watch.current(bpy.context) if owner.id_data == bpy.context.scene else None
        is_draft = snapshot and snapshot.stored.puzzle and not snapshot.is_being_solved
        return snapshot.stored if snapshot and is_draft else None

    def set_field(owner: PropertyGroup, value: object) -> None:
        if draft(owner):
            put(bpy.context, value)

    return {
        "get": lambda owner: get(draft(owner) or Document(puzzle=Puzzle())),
        "set": set_field,
        "options": set(),
    }


def _set_author(context: Context, author: str) -> None:
    root = hall_root(scene_of(context))
    stored.store(root, replace(stored.load(root), author=author.strip()))


def _set_bars_doors(context: Context, bars_doors: bool) -> None:
    if editing.current(context).puzzle.kind is PuzzleKind.FREE_HAND:
        editing.change_puzzle(context, bars_doors=bars_doors)


class PVPP_PG_design(PropertyGroup):
    live_sight: BoolProperty(
        name="Live Sight",
        description="Flag each ghost with the watching doors that see it, also during a drag",
        default=True,
        options=set(),
        update=_redraw,
    )
    snap: BoolProperty(
        name="Snap to Cells",
        description="Keep a piece upright on whole cells. Turn it off to lock one in any pose",
        default=True,
        options=set(),
    )
    fit: EnumProperty(
        name="Fit",
        description="The size that Use as Furniture gives a model",
        items=[
            ("1", "1 Cell", "Scale the model to fit one cell"),
            ("2", "2 Cells", "Scale the model to be two cells long. A broad one takes four"),
            ("0", "As Is", "Keep the model's size. One unit is one cell"),
        ],
        options=set(),
    )
    map_size: EnumProperty(
        name="Safe Map",
        description="Show on the floor where a ghost of this size would be hidden",
        items=[(OFF, "Off", ""), *SIZE_ITEMS],
        options=set(),
        update=_redraw,
    )
    map_doors: EnumProperty(
        name="From",
        description="The doors that the safe map counts",
        items=[
            (WATCHING, "Watching Doors", ""),
            (Side.SOUTH.value, "South Side", ""),
            (Side.WEST.value, "West Side", ""),
            (Side.NORTH.value, "North Side", ""),
            (Side.EAST.value, "East Side", ""),
        ],
        options=set(),
        update=_redraw,
    )
    kind: EnumProperty(
        name="Kind",
        items=[
            (PuzzleKind.GRID.value, "Grid", "Free pieces snap to cells, and solutions are counted"),
            (PuzzleKind.FREE_HAND.value, "Free-Hand", "Any legal pose. You record one solution"),
        ],
        **_field(
            lambda document: _KINDS.index(document.required_puzzle.kind),
            lambda context, index: editing.change_kind(context, _KINDS[index]),
        ),
    )
    bars_doors: BoolProperty(
        name="No Plugging a Door",
        description="Keep free furniture off the cell just inside each watching door",
        **_field(lambda document: document.required_puzzle.keeps_doors_clear, _set_bars_doors),
    )
    finish_level: EnumProperty(
        name="Level",
        description="The level that Finish My Puzzle aims for",
        items=[
            ("0", "Any Level", ""),
            ("1", "Level 1", ""),
            ("2", "Level 2", ""),
            ("3", "Level 3", ""),
            ("4", "Level 4", ""),
        ],
        default="2",
        options=set(),
    )
    level: EnumProperty(
        name="Level",
        description="From 1, the easiest, to 4. Check Puzzle measures it for a grid puzzle",
        items=[UNRATED_ITEM, *LEVEL_ITEMS],
        **_field(
            lambda document: document.required_puzzle.level or UNRATED,
            lambda context, level: editing.change_puzzle(context, level=level or None),
        ),
    )
    author: StringProperty(
        name="Author",
        maxlen=limits.NAME_LENGTH,
        **_field(lambda document: document.author, _set_author),
    )
    note: StringProperty(
        name="Note",
        description="A few words that the player sees with the puzzle",
        maxlen=limits.NAME_LENGTH,
        **_field(
            lambda document: translated(Quote(document.required_puzzle.note)),
            lambda context, note: editing.change_puzzle(context, note=note.strip()),
        ),
    )
    generator_level: EnumProperty(
        name="Level", description="From 1, the easiest, to 4", items=LEVEL_ITEMS, options=set()
    )
    generator_furniture: EnumProperty(
        name="Furniture",
        items=[
            ("stock", "Stock Pieces", "Use the hotel's furniture"),
            (SHELF, "Shelf", "Use your own pieces, on the shelf or in the hall"),
        ],
        options=set(),
    )
    generator_seed: IntProperty(
        name="Seed",
        description="The same level and seed always give the same puzzle",
        default=1,
        min=0,
        options=set(),
    )


def settings(context: Context) -> PVPP_PG_design:
    return context.scene.pvpp_design  # type: ignore[union-attr, no-any-return]


def register(cleanup: ExitStack) -> None:
    add_property(cleanup, Scene, "pvpp_design", PointerProperty(type=PVPP_PG_design))
