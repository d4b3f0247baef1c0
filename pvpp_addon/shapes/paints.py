"""The colours that faces name in `Appearance.paints`. They have no part in sight."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ..model.appearance.material import from_srgb

GLASS = "glass"
PLAIN = "plain"
COVER = "cover"


class Finish(Enum):
    MATT = auto()
    SATIN = auto()  # Too rough to show an image: only the mirror may.
    LUMINOUS = auto()  # Shows its own colour whatever the light, and lights nothing.
    SHADED = auto()  # Luminous, times the shade that the mesh stores at each vertex.
    GHOSTLY = auto()
    MIRROR = auto()


@dataclass(frozen=True)
class Paint:
    """A colour, in sRGB as 0xRRGGBB, and how its surface takes the light."""

    colour: int
    finish: Finish = Finish.MATT
    opacity: float = 1.0

    @property
    def srgb(self) -> tuple[float, ...]:
        return tuple(channel / 255 for channel in self.colour.to_bytes(3))

    @property
    def linear(self) -> tuple[float, float, float]:
        red, green, blue = from_srgb(np.array(self.srgb)).tolist()
        return (red, green, blue)


PAINTS = {
    PLAIN: Paint(0xB9A58C),
    GLASS: Paint(0xDDF1F7, Finish.MIRROR),
    COVER: Paint(0x9C8CB8),
    # Furniture
    "mahogany": Paint(0x96402B, Finish.SATIN),
    "rosewood": Paint(0x6E2B21, Finish.SATIN),
    "oak": Paint(0xC98A48, Finish.SATIN),
    "walnut": Paint(0x8C552E, Finish.SATIN),
    "ebony": Paint(0x211A1E, Finish.SATIN),
    "ivory": Paint(0xFBF4E2),
    "brass": Paint(0xEDB84A, Finish.SATIN),
    "silver": Paint(0xCED6DE, Finish.SATIN),
    "leather": Paint(0x2B6650),
    "velvet": Paint(0x7B3F8F),
    "cushion": Paint(0xA463B5),
    "damask": Paint(0xB83A55),
    "linen": Paint(0xF3ECDD),
    "mint": Paint(0x59B3AB),
    # The lobby
    "light tile": Paint(0xE6D7B8),
    "dark tile": Paint(0x8FA3A0),
    "grout": Paint(0x5A5A55),
    "border": Paint(0x1F3340),
    "carpet": Paint(0x6B2233),
    "mat": Paint(0x932F3C),
    "gilt": Paint(0xE3B55B),
    "wallpaper": Paint(0x2D6468),
    "wainscot": Paint(0x1F474D),
    "trim": Paint(0xE2CFA6),
    "door": Paint(0x35527F),
    "door panel": Paint(0x273E63),
    "felt": Paint(0x2A3A55),
    "red rim": Paint(0xD62F45),
    "orange rim": Paint(0xE8861A),
    "blue rim": Paint(0x2A7FDB),
    "green rim": Paint(0x2BA85E),
    "lamplit wall": Paint(0x5F8A72),
    "lampshade": Paint(0xFFCB7A, Finish.LUMINOUS),
    "lamp trim": Paint(0xD9803A, Finish.LUMINOUS),
    "lamp": Paint(0xFFE3A0, Finish.LUMINOUS),
    # The upper storey, whose light is painted on
    "high wall": Paint(0x24505A, Finish.LUMINOUS),
    "high pillar": Paint(0x356B70, Finish.LUMINOUS),
    "high gilt": Paint(0xC79A4E, Finish.LUMINOUS),
    "high curtain": Paint(0x8A2C3C, Finish.LUMINOUS),
    "high fold": Paint(0x6A2031, Finish.LUMINOUS),
    "night": Paint(0x141C44, Finish.LUMINOUS),
    "dusk": Paint(0x22336B, Finish.LUMINOUS),
    "rib": Paint(0x6B6151, Finish.LUMINOUS),
    "moon": Paint(0xFFF3CF, Finish.LUMINOUS),
    # The keyhole's plate
    "plate wood": Paint(0x33190F, Finish.SHADED),
    "plate brass": Paint(0xDDA64E, Finish.SHADED),
    "plate lip": Paint(0xFFCB70, Finish.SHADED),
    "plate groove": Paint(0x9A6A2C, Finish.SHADED),
    # Ghosts
    "red ghost": Paint(0xFF7078, Finish.GHOSTLY, 0.52),
    "orange ghost": Paint(0xFFB347, Finish.GHOSTLY, 0.52),
    "blue ghost": Paint(0x66B8FF, Finish.GHOSTLY, 0.52),
    "green ghost": Paint(0x74E08C, Finish.GHOSTLY, 0.52),
    "red hem": Paint(0xD62F45, Finish.GHOSTLY, 0.78),
    "orange hem": Paint(0xE8761A, Finish.GHOSTLY, 0.78),
    "blue hem": Paint(0x2A6FDB, Finish.GHOSTLY, 0.78),
    "green hem": Paint(0x239B56, Finish.GHOSTLY, 0.78),
    "ghost ink": Paint(0x1A1428, Finish.GHOSTLY),
    "ghost white": Paint(0xFFFFFF, Finish.GHOSTLY),
    "ghost tongue": Paint(0xFF8FA8, Finish.GHOSTLY),
}
