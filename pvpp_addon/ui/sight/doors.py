"""Doors in the interface: a property for one, the chosen one, and a ring of buttons."""

from collections.abc import Collection
from typing import Any

from bpy.props import EnumProperty
from bpy.types import Scene, UILayout

from ...blender.scene.snapshot import HallSnapshot
from ...blender.scene.status import update_status
from ...blender.scene.tags import hall_root
from ...blender.scenery.door_rig import FIRST_DOOR, aim_camera
from ...games.replay import state_of
from ...model import DOORS, WIDTH, Door, Message, Side
from ..core.text import label

_ITEMS = [(door.name, door.name, "") for door in DOORS]


def door_property() -> Any:
    """An operator's `door` property, whose value is for `Door.named`."""
    return EnumProperty(name="Door", items=_ITEMS, default=FIRST_DOOR.name, options={"SKIP_SAVE"})


def chosen_door(snapshot: HallSnapshot) -> Door:
    chosen = next((door for door in DOORS if door.name == snapshot.status.door), None)
    if chosen is None and snapshot.stored.game:
        return Door(state_of(snapshot.stored).side, FIRST_DOOR.number)
    puzzle = snapshot.stored.puzzle
    return chosen or (puzzle.doors[0] if puzzle and puzzle.doors else FIRST_DOOR)


def choose_door(scene: Scene, door: Door) -> None:
    aim_camera(scene, door)
    update_status(hall_root(scene), door=door.name)


def door_ring(layout: UILayout, operator: str, pressed: Collection[Door], text: Message) -> None:
    """Draw the doors round a text, north at the top, as buttons that set the operator's `door`."""

    def buttons(line: UILayout, doors: Collection[Door]) -> None:
        for door in doors:
            text, depress = str(door.number), door in pressed
            line.operator(operator, text=text, depress=depress, translate=False).door = door.name

    def band() -> tuple[UILayout, UILayout, UILayout]:
        first = ring.split(factor=1 / (WIDTH + 2), align=True)
        west, rest = first.column(align=True), first.split(factor=WIDTH / (WIDTH + 1), align=True)
        return west, rest.column(align=True), rest.column(align=True)

    ring = layout.column(align=True)
    _, north, _ = band()
    buttons(north.row(align=True), Side.NORTH.doors[::-1])
    west, middle, east = band()
    buttons(west, Side.WEST.doors)
    buttons(east, Side.EAST.doors[::-1])
    _, south, _ = band()
    buttons(south.row(align=True), Side.SOUTH.doors)
    for line, height in ((Side.NORTH.label, 1), (text, 4), (Side.SOUTH.label, 1)):
        row = middle.row()
        row.alignment, row.scale_y, row.active = "CENTER", height, line is text
        label(row, line)
