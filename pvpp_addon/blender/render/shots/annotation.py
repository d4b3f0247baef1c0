"""A keyhole shot, plain or with the door's name, rings, labels and magnified slivers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ....model import Door, Floats, Layout, Message, Quote, Work, subtask
from ....present.marks import BRASS, NIGHT, PAPER, Fill, Mark, Stroke, Text, arc, pale, pill
from ....shapes.catalogue import shape_set
from ....sight.sighting import Via
from ..photographer import Photographer
from ..pixels import Pixels
from ..views import KeyholeView
from . import canvas
from .glimpses import Glimpse, glimpses
from .labels import LabelSpace
from .lettering import width_of

# Lengths are shares of the picture's shorter side.
_INSET_RADIUS = 0.1
# From the nearest corner: insets go along the sides, clear of the opening and the door's name.
_INSET_PLACES = ((0.12, -0.12), (-0.12, -0.12), (0.12, -0.34), (-0.12, -0.34), (-0.12, 0.12))
_LEAST_SPAN, _MOST_SPAN = 0.012, 0.24
_MANY_LABELS = 8
_LONGEST_ID = 32


@dataclass(frozen=True)
class _Inset:
    glimpse: Glimpse
    centre: Floats
    view: KeyholeView


def plain_shot(photographer: Photographer, layout: Layout, door: Door) -> Work[Pixels]:
    return photographer.take(layout, _whole(layout, door), photographer.frame)


def annotated_shot(
    photographer: Photographer, layout: Layout, door: Door, language: str
) -> Work[Pixels]:
    size, seen = photographer.frame, glimpses(layout, door)
    view, unit = _whole(layout, door), min(size)
    insets = list(_insets(seen, view, size))
    picture = yield from subtask(plain_shot(photographer, layout, door), 0, 0.9)
    space, radius = LabelSpace(size), round(_INSET_RADIUS * unit)
    for inset in insets:
        ring, colour = _ring(inset.glimpse, view, size), pale(inset.glimpse.ghost.colour)
        canvas.draw(picture, _leader(*ring, inset.centre, colour, unit))
    for inset in insets:
        close_up = photographer.take(layout, inset.view, (2 * radius, 2 * radius))
        pixels = yield from subtask(close_up, 0.9, 1)
        left, top = (inset.centre - radius).astype(int)
        canvas.paste(picture, pixels, left, top, arc((radius, radius), radius))
        canvas.draw(picture, _inset_frame(inset, view, radius))
        space.take(inset.centre, (radius, radius))
    canvas.draw(picture, _heading(door, len(seen), space, unit, language))
    canvas.draw(picture, _rings_and_labels(seen, view, space, size, language))
    return picture


def _whole(layout: Layout, door: Door) -> KeyholeView:
    return KeyholeView.whole(shape_set(layout.shape_set).keyhole, door)


def _insets(seen: Sequence[Glimpse], view: KeyholeView, size: tuple[int, int]) -> Iterator[_Inset]:
    """Magnified insets for the thinnest slivers, each in the nearest place that is left."""
    places = [(np.array(place) * min(size) % size).round() for place in _INSET_PLACES]
    slivers = sorted((glimpse for glimpse in seen if glimpse.is_sliver), key=lambda g: g.across)
    for glimpse in slivers[: len(places)]:
        distances = np.linalg.norm(places - view.pixels(glimpse.proof, size), axis=1)
        span = min(max(6 * glimpse.across, _LEAST_SPAN), _MOST_SPAN)
        u, v = glimpse.proof.tolist()
        yield _Inset(glimpse, places.pop(distances.argmin()), KeyholeView(view.door, (u, v), span))


def _inset_frame(inset: _Inset, whole: KeyholeView, radius: float) -> Iterator[Mark]:
    rim, foot = arc(inset.centre, radius), inset.centre + np.array([0, 0.92 * radius])
    yield Stroke(rim, 0.1 * radius, NIGHT)
    yield Stroke(rim, 0.06 * radius, pale(inset.glimpse.ghost.colour))
    times = round(2 * _INSET_RADIUS * whole.span / inset.view.span)
    yield from _label(foot, f"×{times}", 0.22 * radius, pale(inset.glimpse.ghost.colour))


def _heading(
    door: Door, count: int, space: LabelSpace, unit: float, language: str
) -> Iterator[Mark]:
    verdict = Message("Seen: {count}", count=count) if count else Message("Nobody is seen")
    lines = (
        (Message("Door {door}", door=door.name), 0.046, 0.058, BRASS),
        (verdict, 0.026, 0.122, PAPER),
    )
    for message, size, y, colour in lines:
        text = message.text(language)
        half = _half_label(text, size * unit)
        centre = np.array([0.022 * unit + half[0], y * unit])
        space.take(centre, half)
        yield from _label(centre, text, size * unit, colour)


def _rings_and_labels(
    seen: Sequence[Glimpse],
    view: KeyholeView,
    space: LabelSpace,
    size: tuple[int, int],
    language: str,
) -> list[Mark]:
    """A ring and a label for each seen ghost. Labels come last, so that no line crosses one."""
    unit = min(size)
    font = unit * (0.026 if len(seen) <= _MANY_LABELS else 0.017)
    rings = [_ring(glimpse, view, size) for glimpse in seen]
    for centre, radii in rings:
        space.take(centre, radii + 0.018 * unit)
    lines: list[Mark] = []
    labels: list[Mark] = []
    for glimpse, (centre, radii) in zip(seen, rings, strict=True):
        text, colour = _name(glimpse).text(language), pale(glimpse.ghost.colour)
        place = space.place(centre, _half_label(text, font) + 0.004 * unit)
        lines += _leader(centre, radii, place, colour, unit)
        lines += _line(arc(centre, radii), colour, unit)
        labels += _label(place, text, font, colour)
    return lines + labels


def _name(glimpse: Glimpse) -> Message:
    name = glimpse.ghost.id
    name = name if len(name) <= _LONGEST_ID else f"{name[:_LONGEST_ID]}…"
    if glimpse.via is Via.MIRROR:
        return Message("{ghost} (in the mirror)", ghost=name)
    return Quote(name)


def _ring(glimpse: Glimpse, view: KeyholeView, size: tuple[int, int]) -> tuple[Floats, Floats]:
    centre, radii = glimpse.ring
    return view.pixels(centre, size), radii * min(size) / view.span


def _leader(centre: Floats, radii: Floats, end: Floats, colour: int, unit: float) -> list[Mark]:
    """A line from the edge of a ring to `end`."""
    start = centre + (end - centre) / max(float(np.linalg.norm((end - centre) / radii)), 1)
    return _line(np.array([start, end]), colour, 0.7 * unit)


def _line(points: Floats, colour: int, unit: float) -> list[Mark]:
    return [Stroke(points, 0.0066 * unit, NIGHT, 0.75), Stroke(points, 0.0034 * unit, colour)]


def _half_label(text: str, size: float) -> Floats:
    return np.array([(width_of(text) / 2 + 0.6) * size, 0.78 * size])


def _label(centre: Floats, text: str, size: float, colour: int) -> Iterator[Mark]:
    width, height = 2 * _half_label(text, size)
    yield Fill(pill(centre, width + 0.16 * size, height + 0.16 * size), NIGHT)
    yield Fill(pill(centre, width, height), colour)
    yield Text(centre, text, size, NIGHT)
