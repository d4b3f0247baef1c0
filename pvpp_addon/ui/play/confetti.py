"""A short celebration: stars burst over the view, flutter down and are gone."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..overlay.sketch import GLASS, GOOD, LAMP, Ink
from .icons import Icon
from .screen import Screen
from .sounds import Sound
from .tiles import Tile
from .zones import Rect

SECONDS = 3.0

_INKS = (LAMP, GLASS, GOOD, (1.0, 0.55, 0.6, 1.0), (1.0, 0.97, 0.88, 1.0))
_STARS = 48


def confetti(
    screen: Screen, key: Hashable, inks: Sequence[Ink] = _INKS, sound: Sound = Sound.WIN
) -> None:
    """Celebrate once, for as long as frames ask with this key. Call it after the other tiles."""
    screen.sounds["confetti", key] = sound
    share = screen.timeline.progress(("confetti", key), SECONDS)
    if share == 1:
        return
    whole, burst = screen.zones.whole, 1 - (1 - share) ** 6
    for n, (across, up, weight, spin) in enumerate(np.random.default_rng(0).random((_STARS, 4))):
        sway = 0.015 * np.sin(9 * share + n)
        x = whole.width * (0.5 + (across - 0.5) * 0.95 * burst + sway)
        y = whole.height * (0.6 - (0.15 + 0.5 * up) * burst + (0.4 + 0.4 * weight) * share**2)
        star = Rect.around(float(x), float(y), float(22 + 22 * weight))
        ink, opacity, turn = inks[n % len(inks)], min(4 * (1 - share), 1), (spin - 0.5) * 900
        screen.tiles.append(Tile(star, Icon.STAR, ink=ink, opacity=opacity, turn=turn * share))
