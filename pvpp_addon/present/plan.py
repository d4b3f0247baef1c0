"""The plan of a hall, north at the top: the marks that go on and round a picture of the board.

It is measured in cells from its top left corner, and reaches out to the doors' eyes.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from ..geometry.body import Body
from ..model import DOORS, WIDTH, Colour, Door, Floats, Ghost, Layout, Piece, name_of
from ..model.text.language import ENGLISH
from ..shapes.catalogue import body_of, mesh_of, shape_set
from ..sight.field_of_view import FieldOfView, field_of
from ..sight.sighting import Sighting
from .labels import LabelSpace, fitted
from .marks import GLASS, LAMP, NIGHT, PAPER, WHITE, Disc, Fill, Mark, Stroke, Text, arc, deep, pale

MARGIN = 1.6
SIZE = WIDTH + 2 * MARGIN
BOARD_RIM = 0.29

_DOOR_COLOURS = (0x7B3FA8, 0x00686E, 0xB8236B, 0x8A4A00, 0x2B3FA8, 0x4F6100)
_IDLE_DOOR = 0x857C68
_DASH = 0.24
_LONGEST_NAME = 20
_FONT = 0.24
# In font sizes, and generous: a page is set in whatever bold font its reader has.
_LETTER_WIDTHS = {" .,:;!'’Iijl": 0.42, "frt-()": 0.52, "abcdeéèêàçghknopqsuvxyz0123456789": 0.72}
_CAPITAL_WIDTH, _WIDEST_LETTER = 0.87, 1.15
_DOOR_RADIUS = 0.34
_TINT = 0.32  # Shared among the doors, whose fields of view overlap.


@dataclass(frozen=True)
class FloorPlan:
    """A hall from above. It marks `doors` (with fields of view, if few) and `ringed` piece ids."""

    layout: Layout
    doors: Collection[Door] = ()
    sightings: Mapping[Door, Mapping[str, Sighting]] = field(default_factory=dict)
    ringed: Collection[str] = ()

    @property
    def board(self) -> Layout:
        """The layout for the picture under the marks: no ghosts, as furniture could cover them."""
        standing = tuple(piece for piece in self.layout.furniture if piece.pose)
        return replace(self.layout, furniture=standing, ghosts=())

    @property
    def ghosts(self) -> list[Ghost]:
        """The ghosts in the hall, in the order in which the plan numbers them from 1.

        The ringed ones come last, so that a puzzle's given ghosts keep their numbers in its answer.
        """
        placed = (ghost for ghost in self.layout.ghosts if body_of(self.layout, ghost))
        return sorted(placed, key=lambda ghost: ghost.id in self.ringed)

    def marks(self, language: str = ENGLISH) -> Iterator[Mark]:
        stock = shape_set(self.layout.shape_set)
        are_few = len(self.doors) <= len(_DOOR_COLOURS)
        colours = dict(zip(self.doors, cycle(_DOOR_COLOURS if are_few else [NIGHT]), strict=False))
        for door, colour in colours.items() if are_few else ():
            yield from _field_of_view(field_of(stock, door), colour, _TINT / (len(colours) + 1))
        for piece in self.layout.furniture:
            if (body := body_of(self.layout, piece)) and body.mesh.clear_faces:
                yield from _clear_outline(body)
        yield from self._sight_lines(are_few)
        space, tokens = LabelSpace((SIZE, SIZE)), self._token_places()
        for door in DOORS:
            eye = flat(stock.keyhole.eye(door))
            space.take(eye, (_DOOR_RADIUS, _DOOR_RADIUS if door in colours else _FONT * 0.6))
            yield from _door(door, eye, colours.get(door))
        for centre, radius in tokens:
            space.take(centre, (radius, 1.2 * radius))
        yield from self._furniture(space, language)
        numbers: list[Mark] = []  # Last, so that no ghost covers another's.
        for number, (ghost, (centre, radius)) in enumerate(
            zip(self.ghosts, tokens, strict=True), 1
        ):
            yield from _ghost(centre, radius, ghost.colour, ghost.id in self.ringed)
            numbers.append(Text(_chest(centre, radius), str(number), _FONT, NIGHT))
        yield from numbers

    def _sight_lines(self, are_few: bool) -> Iterator[Mark]:
        """A line to each seen ghost. With many doors they are faint, or they would bury all."""
        for seen in self.sightings.values():
            for ghost in (ghost for ghost in self.ghosts if ghost.id in seen):
                ray, colour = flat(seen[ghost.id].ray), deep(ghost.colour)
                if are_few:
                    yield from (Stroke(ray, 0.07, WHITE, 0.55), Stroke(ray, 0.04, colour))
                    for on_glass in ray[1:-1]:
                        yield from (Disc(on_glass, 0.09, NIGHT), Disc(on_glass, 0.07, GLASS))
                else:
                    yield Stroke(ray, 0.018, colour, 0.55)

    def _token_places(self) -> list[tuple[Floats, float]]:
        """The centre and radius of each ghost's token, shifted if its number would meet another."""
        space, tokens = LabelSpace((SIZE, SIZE)), []
        for number, ghost in enumerate(self.ghosts, 1):
            assert ghost.pose
            radius = mesh_of(self.layout, ghost).vertices[:, 0].max() + 0.03
            centre, half = flat(ghost.pose.location), _half_label(str(number))
            if space.is_free(chest := _chest(centre, radius), half):
                space.take(chest, half)
            else:
                centre += space.place(chest, half) - chest
            tokens.append((centre, radius))
        return tokens

    def _furniture(self, space: LabelSpace, language: str) -> Iterator[Mark]:
        """Each name is on its piece if there is room, and else at the end of a line from it."""
        labels: list[Text] = []
        crowded: list[Text] = []
        for piece in self.layout.furniture:
            if body := body_of(self.layout, piece):
                centre = middle = flat(body.bounds.mean(axis=0))
                if not self.layout.covered_mirror and (facing := _facing(body)) is not None:
                    yield from _glass(*facing)
                    centre = facing[0] - facing[1] * (0.52, 0.3)  # Behind the glass.
                ink, halo = (NIGHT, LAMP) if piece.id in self.ringed else (WHITE, NIGHT)
                name = _name(self.layout, piece, language)
                half, near = _half_label(name), centre + np.array([(0, 0), (0, 0.47), (0, -0.5)])
                if free := [place for place in near if space.is_free(place, half)]:
                    space.take(free[0], half)
                    labels.append(Text(free[0], name, _FONT, ink, halo))
                else:
                    crowded.append(Text(middle, name, _FONT, ink, halo))
        wanted = [(np.asarray(label.centre), _half_label(label.text)) for label in crowded]
        places, scale = fitted(space, wanted)
        for label, (middle, half), place in zip(crowded, wanted, places, strict=True):
            end = place + (middle - place) / max(np.abs((middle - place) / half / scale).max(), 1)
            line = np.array([middle, end])
            yield from (Stroke(line, 0.055, NIGHT), Disc(middle, 0.06, NIGHT))
            yield from (Stroke(line, 0.025, PAPER), Disc(middle, 0.04, PAPER))
            labels.append(replace(label, centre=place, size=_FONT * scale))
        yield from labels


def flat(points: ArrayLike) -> Floats:
    """Hall points in the plan's coordinates."""
    placed: Floats = np.asarray(points)[..., :2] * (1, -1) + (MARGIN, MARGIN + WIDTH)
    return placed


def _name(layout: Layout, piece: Piece, language: str) -> str:
    """A piece's name, cut short. One that has only an id, “pumpkin_orange”, is “Pumpkin orange”."""
    name = name_of(layout, piece).text(language)
    if name == piece.id:
        name = (name[:1].upper() + name[1:]).replace("_", " ")
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _half_label(text: str) -> Floats:
    """Half of the width and the height that a text may take, with its halo."""

    def width(letter: str) -> float:
        other = _CAPITAL_WIDTH if "A" <= letter <= "Z" and letter not in "MW" else _WIDEST_LETTER
        return next((wide for some, wide in _LETTER_WIDTHS.items() if letter in some), other)

    return np.array([(sum(map(width, text)) / 2 + 0.15) * _FONT, 0.65 * _FONT])


def _chest(centre: Floats, radius: float) -> Floats:
    """Where a token bears its number."""
    return np.array([centre[0], centre[1] + 0.24 * radius])


def _field_of_view(field: FieldOfView, colour: int, tint: float) -> Iterator[Mark]:
    yield Fill(flat(field.possible), LAMP, tint * 0.45)
    yield Fill(flat(field.certain), LAMP, tint * 0.65)
    for edge in map(flat, field.edges):  # Dashed, unlike a sight line.
        along = np.append(0, np.linalg.norm(np.diff(edge, axis=0), axis=1).cumsum())
        ends = np.linspace(0, along[-1], 2 * round(along[-1] / _DASH) + 2)
        points = np.column_stack([np.interp(ends, along, values) for values in edge.T])
        for dash in points.reshape(-1, 2, 2):
            yield Stroke(dash, 0.045, colour)


def _door(door: Door, eye: Floats, colour: int | None) -> Iterator[Mark]:
    if colour is None:
        yield Text(eye, door.name, 0.25, _IDLE_DOOR)
    else:
        yield Disc(eye, _DOOR_RADIUS, colour)
        yield Text(eye, door.name, 0.29, WHITE)


def _clear_outline(body: Body) -> Iterator[Mark]:
    """A line round a piece that is mostly clear, as the picture under the marks barely shows it."""
    a, b, c = body.triangles.transpose(1, 0, 2)
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    if areas[body.mesh.clear].sum() > areas.sum() / 2:
        points = flat(body.triangles).reshape(-1, 2)
        outline = points[[(points @ way).argmax() for way in arc((0, 0), 1, 3, 363)]]
        yield from (Stroke(outline, 0.05, NIGHT, 0.6), Stroke(outline, 0.025, WHITE))


def _facing(body: Body) -> tuple[Floats, Floats, float] | None:
    """The middle of a piece's glass, the way that it faces and its width, if it stands upright."""
    glass = body.triangles[body.mesh.glass]
    normals = np.cross(glass[:, 1] - glass[:, 0], glass[:, 2] - glass[:, 0])
    way = normals.sum(axis=0)[:2] * (1, -1)
    if np.linalg.norm(way) <= 0.9 * np.linalg.norm(normals, axis=1).sum():
        return None
    low, high = flat(glass.min(axis=(0, 1))), flat(glass.max(axis=(0, 1)))
    return (low + high) / 2, way / np.linalg.norm(way), float(np.linalg.norm(high - low))


def _glass(middle: Floats, way: Floats, width: float) -> Iterator[Mark]:
    """A bright line for a mirror, which from above is only an edge, and an arrow to its front."""
    axes = np.array([way, (-way[1], way[0])])
    for corners in ([(0, -width / 2), (0, width / 2)], [(0.13, -0.11), (0.25, 0), (0.13, 0.11)]):
        yield Stroke(middle + corners @ axes, 0.1, NIGHT)
        yield Stroke(middle + corners @ axes, 0.055, GLASS)


def _ghost(centre: Floats, radius: float, colour: Colour, is_ringed: bool) -> Iterator[Mark]:
    """A little ghost seen from the front, about as wide as the real one."""
    hem = [(1 - step / 3, 1.15 - 0.25 * (step % 2)) for step in range(7)]
    outline = centre + radius * np.vstack([arc((0, -0.25), 1, 180, 360), hem])
    if is_ringed:
        yield Disc(centre, 1.5 * radius + 0.06, NIGHT)
        yield Disc(centre, 1.5 * radius + 0.035, LAMP)
    yield Stroke(np.vstack([outline, outline[:1]]), 0.05, NIGHT)
    yield Fill(outline, pale(colour))
    for side in (-1, 1):
        yield Disc(centre + radius * np.array([0.34 * side, -0.62]), 0.15 * radius, NIGHT)
