"""How shots are to be taken: the operators' properties, and the panel's choices for them."""

from contextlib import ExitStack
from typing import Any

from bpy.props import BoolProperty, EnumProperty, IntProperty, PointerProperty
from bpy.types import Context, OperatorProperties, PropertyGroup, Scene

from ...blender.render.photographer import LARGEST, SMALLEST
from ...blender.render.settings import Quality
from ..core import paths
from ..core.handlers import add_property

_AFRESH: set[Any] = {"SKIP_SAVE"}  # A script gets the defaults, not what the last click chose.


def quality_property(**more: Any) -> Any:
    return EnumProperty(
        name="Quality",
        items=[
            ("DRAFT", "Draft", "Quick, and good enough for a screen"),
            ("FINAL", "Final", "Larger and smoother, and takes longer"),
        ],
        options=_AFRESH,
        **more,
    )


def size_property() -> Any:
    return IntProperty(
        name="Size",
        description="A shot's height",
        subtype="PIXEL",
        default=Quality.DRAFT.size,
        min=SMALLEST,
        max=LARGEST,
        options=_AFRESH,
    )


class ShotOptions:
    """A base for the operator, and for the panel's choices."""

    doors: EnumProperty(
        name="Doors",
        description="Which shots to render",
        items=[
            ("DOOR", "Chosen Door", "The door that has the keyhole"),
            ("WATCHING", "Watching Doors", "Each door that watches the puzzle"),
            ("SIDE", "Chosen Side", "The six doors of the side that has the keyhole"),
            ("ALL", "All 24 Doors", "Every door of the hall"),
            ("LOOKS", "The Game's Looks", "Each look of the game so far, as it was taken"),
        ],
        options=_AFRESH,
    )
    framing: EnumProperty(
        name="Framing",
        items=[
            ("KEYHOLE", "Keyhole", "The whole keyhole, in its brass plate"),
            ("CLOSE", "Close-Up", "From the same eye, with the pieces three times as large"),
            ("OVERVIEW", "Overview", "The hall from above, with the keyhole and its view"),
        ],
        options=_AFRESH,
    )
    annotate: BoolProperty(
        name="Annotate",
        description="Name the door, ring and label each seen ghost, and magnify slivers",
        options=_AFRESH,
    )
    plan: BoolProperty(
        name="Plan",
        description="Also draw the hall from above, with the sight lines",
        options=_AFRESH,
    )
    solution: BoolProperty(
        name="Show Solution",
        description="Put a puzzle's free pieces in their places, instead of beside the board",
        options=_AFRESH,
    )
    use_render_settings: BoolProperty(
        name="Use My Render Settings",
        description="Take the engine, samples, resolution, colours and world from this scene",
        options=_AFRESH,
    )


def _follow_quality(choices: Any, _context: Context) -> None:
    choices.size = Quality[choices.quality].size


class PVPP_PG_shots(ShotOptions, PropertyGroup):
    quality: quality_property(update=_follow_quality)
    size: size_property()
    directory: paths.path_property("DIR_PATH")

    def pass_to(self, button: OperatorProperties) -> None:
        for name in (*ShotOptions.__annotations__, "quality", "size", "directory"):
            setattr(button, name, getattr(self, name))


def choices(context: Context) -> PVPP_PG_shots:
    return context.scene.pvpp_shots  # type: ignore[union-attr, no-any-return]


def given(operator: Any, name: str) -> Any:
    """A property's value, or None if the caller has left it alone."""
    return getattr(operator, name) if operator.properties.is_property_set(name) else None


def register(cleanup: ExitStack) -> None:
    add_property(cleanup, Scene, "pvpp_shots", PointerProperty(type=PVPP_PG_shots))
