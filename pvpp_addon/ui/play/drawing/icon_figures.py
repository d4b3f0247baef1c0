"""What each icon looks like. All fit the square from -1-1j to 1+1j."""

from ..icons import Icon
from .figures import Figure, arc, arrow, box, disc, line, polar, polygon

_SPEAKER = polygon(
    -0.85 - 0.25j, -0.5 - 0.25j, -0.05 - 0.65j, -0.05 + 0.65j, -0.5 + 0.25j, -0.85 + 0.25j
)
_CROSS = line(-0.6 - 0.6j, 0.6 + 0.6j, reach=0.18).paired()
_NEXT = arrow(-0.7, 0.2, head=0.6) | line(-0.68, 0.2, reach=0.2)
_TURN_LEFT = arrow(*arc(0.08 - 0.1j, 0.62, -110, 165))
_CUBE = box(-0.38 - 0.38j, 0.38 + 0.38j)
_FLOOR = line(-0.88 - 0.85j, 0.88 - 0.85j, reach=0.08)
_VIEW_LEFT = arrow(*arc(0.45j, 1.05, -40, -122), head=0.3) | polygon(
    -0.55 + 0.3j, -0.02j, 0.55 + 0.3j, 0.62j
)
_LIDS = polygon(*arc(-0.5j, 1.04, 29, 151), *arc(0.5j, 1.04, 209, 331)[1:-1], rounding=0.05)
_LASH = line(-0.3j, -0.6j, reach=0.09)
_STAR = polygon(*(polar(0.42 if n % 2 else 0.9, 90 + 36 * n) - 0.07j for n in range(10)))
_HEM = [complex(-0.62 + 1.24 * n / 6, -0.62 if n % 2 else -0.85) for n in range(7)]
_GHOST = polygon(*arc(0.24j, 0.62, 0, 180), *_HEM, rounding=0.09) - (
    line(0.27 + 0.34j, 0.27 + 0.2j, reach=0.13).paired() | disc(-0.17j, 0.12)
)
_SMILE = line(*arc(-0.08j, 0.38, 215, 325), reach=0.07)

FIGURES: dict[Icon, Figure] = {
    Icon.LEAVE: line(
        0.05 + 0.5j, 0.05 + 0.8j, 0.8 + 0.8j, 0.8 - 0.8j, 0.05 - 0.8j, 0.05 - 0.5j, reach=0.1
    )
    | arrow(0.35, -0.48),
    Icon.SOUND: _SPEAKER
    | line(*arc(0, 0.42, -45, 45), reach=0.09)
    | line(*arc(0, 0.82, -50, 50), reach=0.09),
    Icon.MUTED: _SPEAKER | _CROSS.moved(0.58, 0.45),
    Icon.MENU: line(-0.7, 0.7) | line(-0.7 + 0.55j, 0.7 + 0.55j) | line(-0.7 - 0.55j, 0.7 - 0.55j),
    Icon.TICK: line(-0.72, -0.24 - 0.52j, 0.74 + 0.56j, reach=0.2),
    Icon.CROSS: _CROSS,
    Icon.PLAY: polygon(-0.48 - 0.68j, 0.72, -0.48 + 0.68j, rounding=0.14),
    Icon.NEXT: _NEXT,
    Icon.BACK: _NEXT.mirrored(),
    Icon.SKIP: polygon(-0.8 - 0.55j, -0.1, -0.8 + 0.55j) | polygon(0.1 - 0.55j, 0.8, 0.1 + 0.55j),
    Icon.UNDO: arrow(-0.35 - 0.65j, *arc(0.25 - 0.13j, 0.52, -90, 90), -0.45 + 0.39j),
    Icon.AGAIN: arrow(*arc(0, 0.66, 170, 45), head=0.3) | arrow(*arc(0, 0.66, -10, -135), head=0.3),
    Icon.TURN_LEFT: _TURN_LEFT,
    Icon.TURN_RIGHT: _TURN_LEFT.mirrored(),
    Icon.TIP_BACK: polygon(-0.7 - 0.8j, 0.7 - 0.8j, 0.42 - 0.25j, -0.42 - 0.25j)
    | arrow(0.1j, 0.52j),
    Icon.TIP_SIDEWAYS: _FLOOR
    | _CUBE.moved(-0.15 - 0.26j, degrees=-30)
    | arrow(*arc(-0.1 - 0.2j, 0.92, 115, 42), head=0.26),
    Icon.LEAN: _FLOOR
    | line(-0.7 - 0.62j, 0.3 + 0.7j, reach=0.16)
    | _GHOST.moved(0.48 - 0.3j, 0.52),
    Icon.ON_TOP: _GHOST.moved(0.38j, 0.6)
    | line(-0.8 - 0.36j, 0.8 - 0.36j, reach=0.11)
    | line(0.55 - 0.4j, 0.55 - 0.85j, reach=0.1).paired(),
    Icon.SET_DOWN: _FLOOR | arrow(0.75j, -0.05j, head=0.45),
    Icon.VIEW_LEFT: _VIEW_LEFT,
    Icon.VIEW_RIGHT: _VIEW_LEFT.mirrored(),
    Icon.HOME: polygon(-0.86 + 0.1j, 0.86 + 0.1j, 0.84j)
    | box(-0.6 - 0.8j, 0.6 + 0.2j) - box(-0.18 - 1j, 0.18 - 0.2j),
    Icon.EYE: _LIDS - disc(0, 0.42) | disc(0, 0.26) - disc(0.12 + 0.12j, 0.09),
    Icon.CLOSED_EYE: line(*arc(0.75j, 1, 215, 325), reach=0.11)
    | _LASH
    | _LASH.moved(0.3 + 0.12j, degrees=32).paired(),
    Icon.KEYHOLE: disc(0.42j, 0.5) | polygon(0.4j, -0.42 - 0.84j, 0.42 - 0.84j),
    Icon.MAGNIFIER: disc(-0.22 + 0.22j, 0.56).outline(0.11)
    | line(0.26 - 0.26j, 0.74 - 0.74j, reach=0.17),
    Icon.MIRROR: line(0.35j, 0.05j, reach=0.58)
    - (line(-0.3 + 0.2j, 0.08 + 0.6j, reach=0.06) | line(-0.2 - 0.1j, 0.3 + 0.42j, reach=0.06))
    | line(-0.5j, -0.85j, reach=0.09)
    | line(-0.42 - 0.86j, 0.42 - 0.86j, reach=0.09),
    Icon.BULB: disc(0.34j, 0.6)
    | polygon(-0.4 + 0.05j, -0.22 - 0.38j, 0.22 - 0.38j, 0.4 + 0.05j)
    | line(-0.2 - 0.63j, 0.2 - 0.63j, reach=0.08)
    | line(-0.1 - 0.86j, 0.1 - 0.86j, reach=0.08),
    Icon.STAR: _STAR,
    Icon.CROWN: polygon(-0.62 - 0.35j, -0.78 + 0.4j, -0.33, 0.6j, 0.33, 0.78 + 0.4j, 0.62 - 0.35j)
    | disc(0.8 + 0.46j, 0.15).paired()
    | disc(0.68j, 0.16)
    | line(-0.6 - 0.64j, 0.6 - 0.64j, reach=0.1),
    Icon.LIST: box(0.1 + 0.1j, 0.8 + 0.8j, 0.15).paired()
    | box(0.1 - 0.8j, 0.8 - 0.1j, 0.15).paired(),
    Icon.LOCK: box(-0.7 - 0.88j, 0.7 + 0.18j, 0.16) - line(-0.22j, -0.5j, reach=0.12)
    | line(0.4 + 0.1j, *arc(0.42j, 0.4, 0, 180), -0.4 + 0.1j, reach=0.11),
    Icon.BOX: box(-0.74 - 0.78j, 0.74 + 0.26j) - line(-0.22 - 0.05j, 0.22 - 0.05j, reach=0.09)
    | box(-0.9 + 0.38j, 0.9 + 0.76j),
    Icon.HAND: box(-0.36 - 0.9j, 0.72 + 0.05j, 0.36)
    | line(-0.21 - 0.3j, -0.21 + 0.78j, reach=0.15)
    | line(0.12 - 0.3j, 0.12 + 0.18j, reach=0.13)
    | line(0.38 - 0.3j, 0.38 + 0.12j, reach=0.12)
    | line(0.61 - 0.3j, 0.61 + 0.02j, reach=0.11)
    | line(-0.2 - 0.66j, -0.68 - 0.15j, reach=0.15),
    Icon.GHOST: _GHOST,
    Icon.CHAIR: box(-0.6 - 0.1j, 0.6 + 0.82j, 0.3)
    - line(0.72 + 0.05j, 0.72 - 0.4j, reach=0.3).paired()
    | line(0.72 + 0.05j, 0.72 - 0.42j, reach=0.2).paired()
    | box(-0.75 - 0.62j, 0.75 - 0.22j)
    | line(0.58 - 0.6j, 0.62 - 0.82j, reach=0.09).paired(),
    Icon.PERSON: disc(0.48j, 0.42) | polygon(*arc(-0.82j, 0.68, 0, 180), rounding=0.1),
    Icon.CHILD: disc(-0.12j, 0.72) - (disc(0.27 + 0.02j, 0.1).paired() | _SMILE)
    | disc(0.76 - 0.12j, 0.17).paired()
    | line(*arc(0.2 + 0.64j, 0.22, 200, 30), reach=0.07),
    Icon.BOT: box(-0.72 - 0.78j, 0.72 + 0.38j, 0.22)
    - (disc(0.3 - 0.06j, 0.16).paired() | line(-0.26 - 0.48j, 0.26 - 0.48j, reach=0.06))
    | line(0.3j, 0.7j, reach=0.06)
    | disc(0.76j, 0.16)
    | line(0.88 - 0.05j, 0.88 - 0.35j, reach=0.08).paired(),
    Icon.FOOTPRINT: line(-0.02 + 0.02j, 0.02 - 0.66j, reach=0.24)
    | disc(0.02j, 0.37)
    | disc(-0.3 + 0.66j, 0.2)
    | disc(0.12 + 0.68j, 0.14)
    | disc(0.42 + 0.5j, 0.12),
    Icon.FLAG: line(-0.7 - 0.85j, -0.7 + 0.8j, reach=0.09)
    | box(-0.7 - 0.2j, 0.85 + 0.8j)
    - (box(-0.55 + 0.3j, 0.08 + 0.68j, 0.01) | box(0.08 - 0.08j, 0.72 + 0.3j, 0.01)),
    Icon.DOT: disc(0, 0.7),
    Icon.RING: disc(0, 0.6).outline(0.1),
}
