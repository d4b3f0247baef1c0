"""The play view's sounds, as samples: a music box, and wood on felt."""

from collections.abc import Sequence
from enum import StrEnum, auto

import numpy as np

from ...model import Floats, int_range

RATE = 44100

_MIDDLE_A = 440.0
_ATTACK = 0.006  # Seconds. A sound that starts or ends at once clicks.
# Overtones, each as a multiple of the pitch and a strength.
_BELL = ((1.0, 1.0), (2.0, 0.25), (3.0, 0.06))
_WOOD = ((1.0, 1.0), (2.4, 0.4), (4.1, 0.15))


class Sound(StrEnum):
    PICK_UP = auto()
    PUT_DOWN = auto()
    CUE = auto()
    DIE = auto()
    SLIDE = auto()
    SPOTTED = auto()
    CAUGHT = auto()
    SAFE = auto()
    WIN = auto()


def samples(sound: Sound) -> Floats:
    """One channel, at `RATE`. Pitches are semitones from the A above middle C."""
    match sound:
        case Sound.PICK_UP:
            return _at_volume(0.14, _swoop(-2, 7, 0.11))
        case Sound.PUT_DOWN:
            return _at_volume(0.22, _note(-9, 0.14, _WOOD))
        case Sound.CUE:
            return _at_volume(0.14, _tune((-2, -5), 0.11, 0.25))
        case Sound.DIE:
            knocks = ((0.0, 2), (0.2, 5), (0.38, 0), (0.53, 4), (0.65, 1), (0.74, 3), (0.8, 2))
            bounces = [(at, _note(pitch, 0.07, _WOOD) * (1 - at)) for at, pitch in knocks]
            return _at_volume(0.22, _mixed(bounces))
        case Sound.SLIDE:
            return _at_volume(0.12, _mixed([(0, _brush(0.55)), (0.5, _note(-4, 0.1, _WOOD))]))
        case Sound.SPOTTED:
            return _at_volume(0.2, _tune((10, 15), 0.08, 0.4))
        case Sound.CAUGHT:
            return _at_volume(0.17, _mixed([(0, _swoop(3, 10, 0.16)), (0.14, _swoop(10, -4, 0.4))]))
        case Sound.SAFE:
            return _at_volume(0.2, _tune((3, 7, 10), 0.13, 0.7))
        case Sound.WIN:
            chord = _tune((3, 10, 15, 19), 0.02, 1.1)
            return _at_volume(0.28, _mixed([(0, _tune((-2, 3, 7, 10), 0.13, 0.5)), (0.6, chord)]))


def _times(seconds: float) -> Floats:
    return int_range(round(seconds * RATE)) / RATE


def _hertz(pitch: float | Floats) -> float | Floats:
    return _MIDDLE_A * 2.0 ** (pitch / 12)


def _swelling(wave: Floats) -> Floats:
    """The wave, rising from silence and sinking back into it."""
    return wave * np.hanning(len(wave))


def _note(pitch: float, seconds: float, overtones: Sequence[tuple[float, float]]) -> Floats:
    """Something struck, whose higher overtones die first."""
    times = _times(seconds)
    left = 1 - times / times[-1]
    waves = [
        strength * np.sin(2 * np.pi * multiple * _hertz(pitch) * times) * left ** (2 + multiple)
        for multiple, strength in overtones
    ]
    note: Floats = np.sum(waves, axis=0) * np.minimum(times / _ATTACK, 1)
    return note


def _tune(pitches: Sequence[float], beat: float, ring: float) -> Floats:
    return _mixed([(n * beat, _note(pitch, ring, _BELL)) for n, pitch in enumerate(pitches)])


def _swoop(start: float, end: float, seconds: float) -> Floats:
    """A soft whistle from one pitch to another."""
    times = _times(seconds)
    phases = np.cumsum(_hertz(start + (end - start) * times / seconds)) * 2 * np.pi / RATE
    return _swelling(np.sin(phases))


def _brush(seconds: float) -> Floats:
    """Noise without its hiss."""
    times, window = _times(seconds), np.hanning(60)
    noise = np.convolve(np.random.default_rng(0).normal(size=len(times)), window, "same")
    return _swelling(noise / window.sum())


def _mixed(parts: Sequence[tuple[float, Floats]]) -> Floats:
    """Sounds together, each from its own second on."""
    delayed = [np.pad(part, (round(start * RATE), 0)) for start, part in parts]
    mix = np.zeros(max(map(len, delayed)))
    for part in delayed:
        mix[: len(part)] += part
    return mix


def _at_volume(peak: float, sound: Floats) -> Floats:
    scaled: Floats = sound * peak / np.abs(sound).max()
    return scaled
