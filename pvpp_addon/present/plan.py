"""The plan of a hall, north at the top: the marks that go on and round a picture of the board.

It is measured in cells from its top left corner, and reaches out to the doors' eyes.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from ..geometry.body import Body
from ..model import DOORS, WIDTH, Colour, Door, Floats, Ghost, Layout, name_of
from ..model.text.language import ENGLISH
from ..shapes.catalogue import body_of, mesh_of, shape_set
from ..sight.field_of_view import FieldOfView, field_of
from ..sight.sighting import Sighting
from .marks import GLASS, LAMP, NIGHT, WHITE, Disc, Fill, Mark, Stroke, Text, arc, deep, pale

MARGIN = 1.6
SIZE = WIDTH + 2 * MARGIN
BOARD_RIM = 0.29

_DOOR_COLOURS = (0x7B3FA8, 0x00686E, 0xB8236B, 0x8A4A00, 0x2B3FA8, 0x4F6100)
_IDLE_DOOR = 0x857C68
_DASH = 0.24
_LONGEST_NAME = 20
_LETTER_WIDTH = 0.13
_TINT = 0.32  # Shared among the doors, whose fields of view overlap.


@dataclass(frozen=True)
class Plan:
    """A hall from above. It marks `doors` (with fields of view, if few) and `ringed` piece ids."""

    layout: Layout
    doors: Collection[Door] = ()
    sightings: Mapping[Door, Mapping[str, Sighting]] = field(default_factory=dict)
    ringed: Collection[str] = ()

    @property
    def board(self) -> Layout:
        """The layout for the picture under the marks: no ghosts, as furniture could cover them."""
        return replace(self.layout, ghosts=())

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
        for door in DOORS:
            yield from _door(door, flat(stock.keyhole.eye(door)), colours.get(door))
        yield from self._furniture(language)
        yield from self._tokens()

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

    def _tokens(self) -> Iterator[Mark]:
        """A numbered token for each ghost, shifted a little where it would cover another."""
        places: list[Floats] = []
        for number, ghost in enumerate(self.ghosts, 1):
            assert ghost.pose
            place = flat(ghost.pose.location)
            stacked = sum(bool(np.linalg.norm(place - other) < 0.2) for other in places)
            places.append(place)
            centre = place + np.array([0.3, -0.12]) * stacked
            radius = mesh_of(self.layout, ghost).vertices[:, 0].max() + 0.03
            yield from _ghost(centre, radius, ghost.colour, number, ghost.id in self.ringed)

    def _furniture(self, language: str) -> Iterator[Mark]:
        labels: list[Text] = []
        for piece in self.layout.furniture:
            if body := body_of(self.layout, piece):
                centre = flat(body.bounds.mean(axis=0))
                if not self.layout.covered_mirror and (facing := _facing(body)) is not None:
                    yield from _glass(*facing)
                    centre = facing[0] - facing[1] * (0.52, 0.3)  # Behind the glass.
                ink, halo = (NIGHT, LAMP) if piece.id in self.ringed else (WHITE, NIGHT)
                name = name_of(self.layout, piece).text(language)
                name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
                labels.append(Text(self._place_for(name, centre, labels), name, 0.24, ink, halo))
        yield from labels

    def _place_for(self, name: str, point: Floats, labels: list[Text]) -> Floats:
        """`point`, or a little below or above it to avoid ghosts and other names."""
        ghosts = flat(np.reshape([g.pose.location for g in self.ghosts if g.pose], (-1, 3)))
        places = point + np.array([(0, 0), (0, 0.47), (0, -0.5)])
        covered = (np.abs(places[:, None] - ghosts) < (0.7, 0.42)).all(axis=2).sum(axis=1)
        for label in labels:
            reach = (_LETTER_WIDTH * (len(name) + len(label.text)) / 2, label.size)
            covered += (np.abs(places - np.asarray(label.centre)) < reach).all(axis=1)
        clearest: Floats = places[covered.argmin()]
        return clearest


def flat(points: ArrayLike) -> Floats:
    """Hall points in the plan's coordinates."""
    placed: Floats = np.asarray(points)[..., :2] * (1, -1) + (MARGIN, MARGIN + WIDTH)
    return placed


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
        yield Disc(eye, 0.34, colour)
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


def _ghost(
    centre: Floats, radius: float, colour: Colour, number: int, is_ringed: bool
) -> Iterator[Mark]:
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
    yield Text(centre + np.array([0, 0.24 * radius]), str(number), 0.24, NIGHT)
