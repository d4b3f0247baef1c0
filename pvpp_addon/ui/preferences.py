"""The add-on's preferences, which Blender keeps from one start to the next.

>>> preferences.change(sound=not preferences.get().sound)
"""

import json
from dataclasses import dataclass, fields, replace
from typing import Any

from bpy.props import BoolProperty, StringProperty
from bpy.types import AddonPreferences, Context

from ..blender.pointers import preferences
from .core.session import session

# Installed, this package is bl_ext.<repository>.pvpp.pvpp_addon.ui.
_ADDON = ".".join(__package__.split(".")[:3])
_PLAYERS_VERSION = 1


@dataclass(frozen=True)
class Preferences:
    motion: bool = True
    sound: bool = True
    covered_keyholes: bool = False
    #: JSON. Use `last_players` and `remember_players`.
    stored_players: str = ""


class PVPP_Preferences(AddonPreferences):
    bl_idname = _ADDON

    motion: BoolProperty(
        name="Motion",
        description="In the play view, the die tumbles, the view flies and pieces glide",
        default=Preferences.motion,
    )
    sound: BoolProperty(
        name="Sound", description="Play soft sounds in the play view", default=Preferences.sound
    )
    covered_keyholes: BoolProperty(
        name="Covered Keyholes",
        description="While you solve a puzzle, cover its keyholes until you ask Am I Hidden?",
        default=Preferences.covered_keyholes,
    )
    stored_players: StringProperty(options={"HIDDEN"})

    def draw(self, context: Context) -> None:
        for name in ("motion", "sound", "covered_keyholes"):
            self.layout.prop(self, name)


def get() -> Preferences:
    if (saved := _saved()) is None:
        return Preferences(**session.preferences)
    return Preferences(**{each.name: getattr(saved, each.name) for each in fields(Preferences)})


def change(**values: Any) -> None:
    """Set some preferences. Where we are not installed, they last as long as the session."""
    if replace(before := get(), **values) == before:
        return
    if (saved := _saved()) is None:
        session.preferences.update(values)
        return
    for name, value in values.items():
        setattr(saved, name, value)
    preferences().is_dirty = True  # Blender only saves them at exit if it knows of a change.


def last_players() -> Any:
    """What `remember_players` was given, or None if it wasn't, or by a release that differs."""
    try:
        stored = json.loads(get().stored_players)
    except json.JSONDecodeError:
        return None
    is_ours = isinstance(stored, dict) and stored.get("version") == _PLAYERS_VERSION
    return stored.get("players") if is_ours else None


def remember_players(players: Any) -> None:
    """Keep New Game's choices, as any value that JSON can hold."""
    change(stored_players=json.dumps({"version": _PLAYERS_VERSION, "players": players}))


def _saved() -> AddonPreferences | None:
    addon = preferences().addons.get(_ADDON)
    return addon.preferences if addon else None
