"""Where pieces wait: on trays behind the walls, ghosts to the west and furniture to the east."""

from collections import Counter

from ..model import GHOSTS_PER_COLOUR, WIDTH, Colour, Layout, Pose, Size
from .kit import Span

# From the hall's edge to the trays: far enough that the walls don't hide them from above.
TRAY_GAP = 2.3
TRAY_WIDTH = 2.2
_GHOST_TRAY_DEPTH, _GHOST_TRAY_PITCH = 1.9, 2.1
FURNITURE_PITCH, _FURNITURE_ROWS = 1.36, 6
_BOX_PITCH, _BOX_COLUMNS = 0.66, 3
# On a colour's tray, from its centre. The tall ones stand at the back.
_GHOST_PLACES = {
    Size.LARGE: ((0.0, 0.42),),
    Size.MEDIUM: ((-0.68, 0.3), (0.68, 0.3)),
    Size.SMALL: ((-0.72, -0.5), (-0.24, -0.5), (0.24, -0.5), (0.72, -0.5)),
}


def waiting_poses(layout: Layout) -> dict[str, Pose]:
    """A waiting pose for every piece, by id. It is the same whichever others are in the hall."""
    poses = {piece.id: _furniture_pose(number) for number, piece in enumerate(layout.furniture)}
    earlier: Counter[tuple[Colour, Size]] = Counter()
    for ghost in layout.ghosts:
        poses[ghost.id] = _ghost_pose(ghost.colour, ghost.size, earlier[ghost.colour, ghost.size])
        earlier[ghost.colour, ghost.size] += 1
    return poses


def ghost_tray(colour: Colour) -> tuple[Span, Span]:
    """The extent in x and in y of a colour's tray."""
    y = WIDTH / 2 + (1.5 - list(Colour).index(colour)) * _GHOST_TRAY_PITCH
    half = _GHOST_TRAY_DEPTH / 2
    return (-TRAY_GAP - TRAY_WIDTH, -TRAY_GAP), (y - half, y + half)


def furniture_tray() -> tuple[Span, Span]:
    west, half = WIDTH + TRAY_GAP, _FURNITURE_ROWS * FURNITURE_PITCH / 2
    return (west, west + TRAY_WIDTH), (WIDTH / 2 - half, WIDTH / 2 + half)


def _ghost_pose(colour: Colour, size: Size, number: int) -> Pose:
    """Where the n-th ghost of a colour and size waits, from 0. Extra ones go further west."""
    tray, place = divmod(number, GHOSTS_PER_COLOUR[size])
    (x_span, y_span), (x, y) = ghost_tray(colour), _GHOST_PLACES[size][place]
    return Pose((sum(x_span) / 2 + x - tray * TRAY_WIDTH, sum(y_span) / 2 + y, 0.0)).rounded()


def box_pose(number: int) -> Pose:
    """Where the n-th caught ghost stands, from 0: the furniture's tray serves as the box."""
    row, column = divmod(number, _BOX_COLUMNS)
    (west, east), (south, _) = furniture_tray()
    x = (west + east) / 2 + (column - (_BOX_COLUMNS - 1) / 2) * _BOX_PITCH
    return Pose((x, south + (row + 0.7) * _BOX_PITCH, 0.0)).rounded()


def _furniture_pose(number: int) -> Pose:
    """Where the n-th piece of furniture waits, from 0. Any past the tray's six go further east."""
    column, row = divmod(number, _FURNITURE_ROWS)
    (west, _), (_, north) = furniture_tray()
    x, y = west + (column + 0.5) * TRAY_WIDTH, north - (row + 0.5) * FURNITURE_PITCH
    return Pose((x, y, 0.0)).rounded()
