"""Messages on screen, in Blender's language."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from typing import Any

import blf
import bpy
from bpy.types import Context, OperatorProperties, UILayout

from ...blender.pointers import not_none, preferences, scene_of, window_manager
from ...blender.scene.snapshot import HallSnapshot
from ...model import Message
from ...model.text.language import ENGLISH, catalogue, po_files
from .session import session

#: In Blender's own contexts its words come first, and its "Pass" or "Play" is not a game's.
CONTEXT = "pvpp"

_FONT = 0
# In pixels at a scale of 1: the sidebar's tabs with the margins of a panel and a box, and an icon.
_MARGINS = 62
_ICON = 24


def language() -> str:
    is_on = preferences().view.use_translate_interface
    return (bpy.app.translations.locale or ENGLISH) if is_on else ENGLISH


def translated(message: Message, *, in_play: bool = False) -> str:
    """The text in Blender's language. Draw it with `translate=False`, to spare the user's words.

    In the play view a glow shows which piece is meant, so it is only “the small blue ghost”.
    """
    known = session.halls.get(scene_of(bpy.context).session_uid) if session.halls else None
    hall = known and known.hall  # As last read: a text may be asked for where reading is unsafe.
    if not isinstance(hall, HallSnapshot):
        return message.text(language())
    return message.text(language(), hall.phrases if in_play else hall.names)


def label(layout: UILayout, message: Message, icon: Any = "NONE") -> None:
    """Draw one line. For a sentence, use `paragraph`."""
    layout.label(text=translated(message), icon=icon, translate=False)


def button(layout: UILayout, operator: str, text: Message, **options: Any) -> OperatorProperties:
    """An operator's button with a text of ours, or of the user's, which Blender leaves alone."""
    return layout.operator(operator, text=translated(text), translate=False, **options)


@cache
def enum_items(*items: tuple[str, str, str]) -> tuple[tuple[str, str, str], ...]:
    """The same items, kept alive: Blender holds pointers into the strings of a dynamic enum."""
    return items


def paragraph(
    layout: UILayout,
    context: Context,
    message: Message,
    icon: Any = "NONE",
    width: float = 0,
    least_lines: int = 1,
) -> None:
    """Draw text wrapped to the sidebar's width, or to a dialog's `width`."""
    scale = preferences().system.ui_scale or 1.0
    room = width * scale if width else not_none(context.region).width - _MARGINS * scale
    blf.size(_FONT, preferences().ui_styles[0].widget.points * scale)
    column = layout.column(align=True)
    column.scale_y = 0.8
    indent: Any = "NONE" if icon == "NONE" else "BLANK1"
    lines = wrapped(translated(message), room - (icon != "NONE") * _ICON * scale, text_width)
    for number, line in enumerate(lines + [""] * (least_lines - len(lines))):
        column.label(text=line, icon=indent if number else icon, translate=False)


def show_status(message: Message | None) -> None:
    """Write in every window's status bar. None gives it back to Blender."""
    for window in window_manager().windows:
        with bpy.context.temp_override(window=window):
            window.workspace.status_text_set(message and translated(message))


def text_width(text: str) -> float:
    """The width in pixels, at the font size that was last set."""
    return float(blf.dimensions(_FONT, text)[0])


def wrapped(text: str, room: float, measure: Callable[[str], float]) -> list[str]:
    """The lines that fit. Only plain spaces break, so French punctuation stays with its word."""
    lines: list[str] = []
    for given_line in text.splitlines():
        first, *words = given_line.split(" ")
        lines.append(first)
        for word in words:
            if measure(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


def register(cleanup: ExitStack) -> None:
    """Blender looks up tooltips and plain labels in its default context, and the rest in ours."""
    translations = {
        name: {
            (context, english): foreign
            for (kind, english), foreign in catalogue(name).items()
            if not kind
            for context in (CONTEXT, bpy.app.translations.contexts.default)
        }
        for name in po_files()
    }
    bpy.app.translations.register(__name__, translations)
    cleanup.callback(bpy.app.translations.unregister, __name__)
