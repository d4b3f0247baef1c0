"""The sounds are soft and clean, play once, and do without a device."""

import sys
from types import SimpleNamespace

import bpy
import numpy as np
import pytest

from pvpp_addon.ui import preferences
from pvpp_addon.ui.play import sounds
from pvpp_addon.ui.play.tones import RATE, Sound, samples


def play(**frame):
    sounds.play(SimpleNamespace(sounds=frame))


def stand_in_for_aud():
    sound = SimpleNamespace(buffer=lambda wave, _rate: SimpleNamespace(length=len(wave)))
    return SimpleNamespace(Sound=sound, Device=None, error=type("error", (Exception,), {}))


@pytest.fixture
def device(addon, monkeypatch):
    """A sound device that notes each time it is opened, and the length of what it plays."""
    if not bpy.app.build_options.audaspace:  # As in the wheel of 4.2.
        monkeypatch.setitem(sys.modules, "aud", stand_in_for_aud())
    import aud

    noted = SimpleNamespace(openings=0, lengths=[], error=None)

    def opened():
        noted.openings += 1
        if noted.error:
            raise noted.error
        return SimpleNamespace(play=lambda sound: noted.lengths.append(sound.length))

    settings = SimpleNamespace(system=SimpleNamespace(audio_device="Speakers"))
    monkeypatch.setattr(sounds, "blender_preferences", lambda: settings)
    monkeypatch.setattr(aud, "Device", opened)
    return noted


@pytest.mark.parametrize("sound", Sound)
def test_each_is_short_soft_and_without_a_click(sound):
    wave = samples(sound)
    assert 0.1 < len(wave) / RATE < 2 and 0.1 < np.abs(wave).max() < 0.3
    assert np.abs(wave[[0, -1]]).max() < 1e-6 and abs(wave.mean()) < 0.005
    assert np.abs(np.diff(wave, 2)).max() < 0.03  # A jump would be as large as the wave.
    power = np.abs(np.fft.rfft(wave)) ** 2
    assert power[np.fft.rfftfreq(len(wave), 1 / RATE) > 5000].sum() < 1e-4 * power.sum()


def test_a_sound_plays_once_for_as_long_as_its_key_stays(device):
    play(a=Sound.DIE)
    play(a=Sound.DIE, b=Sound.WIN, c=Sound.WIN)
    play()
    play(a=Sound.DIE)
    assert device.lengths == [len(samples(each)) for each in (Sound.DIE, Sound.WIN, Sound.DIE)]


def test_what_was_muted_is_not_played_later(device):
    preferences.change(sound=False)
    play(a=Sound.DIE)
    preferences.change(sound=True)
    play(a=Sound.DIE)
    assert device.openings == 0


def test_a_device_that_fails_is_tried_once_and_other_errors_are_raised(device):
    device.error = ValueError("a fault of ours")
    with pytest.raises(ValueError, match="ours"):
        play(a=Sound.DIE)
    device.error = sys.modules["aud"].error("no device")
    play(b=Sound.DIE)
    play(c=Sound.DIE)
    assert device.openings == 2


def test_it_is_silent_with_noaudio_and_without_aud(device, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["blender", "-noaudio"])
        play(a=Sound.DIE)
    monkeypatch.setitem(sys.modules, "aud", None)
    play(b=Sound.DIE)
    assert device.openings == 0
