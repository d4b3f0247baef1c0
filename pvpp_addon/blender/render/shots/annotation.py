"""A keyhole shot, plain or with the door's name, rings, labels and magnified slivers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ....model import Door, Floats, Layout, Message, Work, subtask
from ....model.text.names import given_names
from ....present.labels import LabelSpace, fitted
from ....present.marks import BRASS, NIGHT, PAPER, Fill, Mark, Stroke, Text, arc, pale, pill
from ....sight.sighting import Via
from ..photographer import Photographer
from ..pixels import Pixels
from ..views import KeyholeView
from . import canvas
from .framing import Crop, whole_crop
from .glimpses import Glimpse, glimpses
from .lettering import width_of

# Lengths are shares of the picture's shorter side.
_INSET_RADIUS = 0.1
_LEAST_SPAN, _MOST_SPAN = 0.012, 0.24
_MANY_LABELS = 8


@dataclass(frozen=True)
class _Inset:
    glimpse: Glimpse
    centre: Floats
    view: KeyholeView


def plain_shot(photographer: Photographer, layout: Layout, door: Door) -> Work[Pixels]:
    return cropped_shot(photographer, layout, whole_crop(layout, door, photographer.frame))


def cropped_shot(photographer: Photographer, layout: Layout, crop: Crop) -> Work[Pixels]:
    """A shot without annotations. The pixels round each sliver's proof get many more samples."""
    view, size = crop.view, crop.size
    slivers = [glimpse for glimpse in glimpses(layout, view.door) if glimpse.is_sliver]
    return photographer.take(layout, view, size, [view.pixels(s.proof, size) for s in slivers])


def annotated_shot(
    photographer: Photographer, layout: Layout, door: Door, language: str, crop: Crop | None = None
) -> Work[Pixels]:
    """By default, of the whole keyhole."""
    crop, seen = crop or whole_crop(layout, door, photographer.frame), glimpses(layout, door)
    view, size, unit = crop.view, crop.size, min(crop.size)
    insets = list(_insets(seen, crop))
    picture = yield from subtask(cropped_shot(photographer, layout, crop), 0, 0.9)
    space, radius = LabelSpace(size), round(_INSET_RADIUS * unit)
    for inset in insets:
        ring, colour = _ring(inset.glimpse, view, size), pale(inset.glimpse.ghost.colour)
        canvas.draw(picture, _leader(*ring, inset.centre, colour, unit))
    middle = np.full(2, float(radius))
    for inset in insets:
        close_up = photographer.take(layout, inset.view, (2 * radius, 2 * radius), [middle])
        pixels = yield from subtask(close_up, 0.9, 1)
        left, top = (inset.centre - radius).astype(int)
        canvas.paste(picture, pixels, left, top, arc((radius, radius), radius))
        canvas.draw(picture, _inset_frame(inset, view, radius))
        space.take(inset.centre, (radius, radius))
    rings = [_ring(glimpse, view, size) for glimpse in seen]
    start = np.multiply(crop.heading, unit) % size
    canvas.draw(picture, heading(door, len(seen), start, space, language))
    canvas.draw(picture, rings_and_labels(layout, seen, rings, space, language))
    return picture


def _insets(seen: Sequence[Glimpse], crop: Crop) -> Iterator[_Inset]:
    """Magnified insets for the thinnest slivers, each in the nearest place that is left."""
    view, size = crop.view, crop.size
    places = [(np.array(place) * min(size) % size).round() for place in crop.insets]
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


def heading(
    door: Door, count: int, start: Floats, space: LabelSpace, language: str
) -> Iterator[Mark]:
    """The door's name, whose left end is at `start`, and under it how many it sees."""
    verdict = Message("Seen: {count}", count=count) if count else Message("Nobody is seen")
    lines = (
        (Message("Door {door}", door=door.name), 0.046, 0, BRASS),
        (verdict, 0.026, 0.064, PAPER),
    )
    unit = space.size.min()
    for message, size, down, colour in lines:
        text = message.text(language)
        half = _half_label(text, size * unit)
        centre = start + np.array([half[0], down * unit])
        space.take(centre, half)
        yield from _label(centre, text, size * unit, colour)


def rings_and_labels(
    layout: Layout,
    seen: Sequence[Glimpse],
    rings: Sequence[tuple[Floats, Floats]],
    space: LabelSpace,
    language: str,
) -> list[Mark]:
    """A ring, by its centre and radii, and a label for each seen ghost.

    Labels come last, so that no line crosses one.
    """
    unit, names = space.size.min(), given_names(layout)
    font = unit * (0.026 if len(seen) <= _MANY_LABELS else 0.017)
    texts, wanted = [_name(glimpse).text(language, names) for glimpse in seen], []
    for text, (centre, radii) in zip(texts, rings, strict=True):
        space.take(centre, radii + 0.018 * unit)
        wanted.append((centre, _half_label(text, font) + 0.004 * unit))
    places, scale = fitted(space, wanted)
    lines: list[Mark] = []
    labels: list[Mark] = []
    for glimpse, text, place, (centre, radii) in zip(seen, texts, places, rings, strict=True):
        colour = pale(glimpse.ghost.colour)
        lines += _leader(centre, radii, place, colour, unit)
        lines += _line(arc(centre, radii), colour, unit)
        labels += _label(place, text, font * scale, colour)
    return lines + labels


def _name(glimpse: Glimpse) -> Message:
    if glimpse.via is Via.MIRROR:
        return Message("{ghost} (in the mirror)", ghost=glimpse.ghost.id)
    return Message("{ghost}", ghost=glimpse.ghost.id)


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
