"""The sidebar tab. Panels only read."""

from collections.abc import Collection
from enum import IntEnum
from typing import Any, ClassVar

from bpy.types import Context, OperatorProperties, Panel, UILayout

from ..blender.reading import Reading, Use
from ..model.pieces import Colour
from ..rules.game import state_of
from . import watch, work
from .text import shown

TAB = "Pas vu pas pris"
TALL = 1.6
COLOUR_ICONS: dict[Colour, Any] = {
    Colour.RED: "COLORSET_01_VEC",
    Colour.ORANGE: "COLORSET_02_VEC",
    Colour.GREEN: "COLORSET_03_VEC",
    Colour.BLUE: "COLORSET_04_VEC",
}


class Order(IntEnum):
    """Values for `bl_order`, from the top down: the next thing to do comes first."""

    PROGRESS = 0
    NEXT_STEP = 10  # The turn in a game, the puzzle being solved or designed, or Build Hall.
    NOTICES = 20
    SIGHT = 30
    PLAY = 40  # Starting a game.
    PUZZLES = 50  # Choosing a puzzle, or starting a design.
    SHARE = 60
    HALL = 70


class TabPanel(Panel):
    """A panel of the tab, with or without a hall."""

    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", TAB


class PastimePanel(TabPanel):
    """It offers something else to do, and so keeps out of the way of a game in progress."""

    @classmethod
    def poll(cls, context: Context) -> bool:
        reading = watch.current(context)
        return not (reading and reading.stored.game and state_of(reading.stored).to_play)


class HallPanel(TabPanel):
    """Shown while there is a hall that is in one of `uses`. A subclass writes `draw_hall`."""

    uses: ClassVar[Collection[Use]] = tuple(Use)
    shows_sight: ClassVar[bool] = False

    @classmethod
    def poll(cls, context: Context) -> bool:
        reading = watch.current(context)
        if reading is None or reading.use not in cls.uses:
            return False
        return reading.allows_sight or not cls.shows_sight

    def draw(self, context: Context) -> None:
        self.draw_hall(self.layout, context, watch.required(context))

    def draw_hall(self, layout: UILayout, context: Context, reading: Reading) -> None:
        raise NotImplementedError


def main_button(layout: UILayout, operator: str, **options: Any) -> OperatorProperties:
    """The tall button for the next thing to do."""
    row = layout.row()
    row.scale_y = TALL
    return row.operator(operator, **options)


class PVPP_PT_progress(TabPanel):
    bl_label, bl_order, bl_options = "Progress", Order.PROGRESS, {"HIDE_HEADER"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return work.progress() is not None

    def draw(self, context: Context) -> None:
        if progress := work.progress():
            row = self.layout.row(align=True)
            row.progress(text=shown(progress.doing), factor=progress.fraction, translate=False)
            row.operator("pvpp.stop", text="", icon="X")
