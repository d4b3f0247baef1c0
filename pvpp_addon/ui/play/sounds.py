"""Plays a frame's sounds on Blender's own sound device. Without one, it is silent.

>>> screen.sounds["solved", puzzle.title] = Sound.WIN
"""

import sys

import numpy as np

from ...blender.pointers import preferences as blender_preferences
from .. import preferences
from ..core.session import session
from .screen import Screen
from .tones import RATE, Sound, samples

__all__ = ["Sound", "play"]


def play(screen: Screen) -> None:
    """Play the sounds whose keys the last frame didn't have. Those missed while muted are gone."""
    new = {Sound(name) for key, name in screen.sounds.items() if key not in session.sound_keys}
    session.sound_keys = set(screen.sounds)
    if new and preferences.get().sound and _may_have_device():
        _start(new)


def _may_have_device() -> bool:
    is_off = "-noaudio" in sys.argv or blender_preferences().system.audio_device == "None"
    return not (is_off or session.lacks_sound_device)


def _start(sounds: set[Sound]) -> None:
    try:
        import aud
    except ModuleNotFoundError:  # Blender can be built without it.
        session.lacks_sound_device = True
        return
    try:
        device = aud.Device()  # Not kept: Blender replaces it when its own preferences change.
    except aud.error:  # type: ignore[misc]
        session.lacks_sound_device = True  # Each new try might stall, and write to the console.
        return
    for sound in sounds:
        device.play(aud.Sound.buffer(samples(sound).astype(np.float32)[:, None], RATE))
