"""A title that fits a generated puzzle."""

from random import Random

from ..grid.draft import Draft

_OPENINGS = {
    "piano": ("Nocturne", "Silent Sonata", "The Last Waltz", "A Muffled Chord"),
    "desk": ("Late Arrivals", "No Vacancies", "The Guest Book", "A Lost Key"),
    "armchair": ("Forty Winks", "An Empty Seat", "A Quiet Read", "Sitting Tight"),
    "table": ("Afternoon Tea", "A Cold Supper", "Crumbs", "A Table for None"),
    "mirror": ("A Pale Face", "Vanity", "A Passing Glance", "Silver and Dust"),
    "trolley": ("Room Service", "A Squeaky Wheel", "Breakfast", "Second Helpings"),
}
_OTHERS = ("New Arrivals", "A Change of Scene", "Hide and Seek", "Not a Soul", "Lying Low")
_REFLECTIONS = ("A Telltale Glint", "Second Sight", "A Double Take", "Reflections")
_ENDINGS = (
    "at Midnight",
    "at Dusk",
    "before Dawn",
    "by Candlelight",
    "by Moonlight",
    "in the Fog",
    "in the Storm",
    "after Hours",
    "on Tiptoe",
    "out of Season",
)


def title_for(draft: Draft, hinges_on_mirror: bool, rng: Random) -> str:
    """A title about reflections if the puzzle hinges on one, or else about its first piece."""
    shape = draft.layout.furniture[0].shape
    about_it = _OTHERS if shape in draft.layout.shapes else _OPENINGS[shape]
    openings = _REFLECTIONS if hinges_on_mirror else about_it
    return f"{rng.choice(openings)} {rng.choice(_ENDINGS)}"
