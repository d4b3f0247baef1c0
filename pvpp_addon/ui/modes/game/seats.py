"""Who sits at each colour, as properties of New Game, and the players that they stand for."""

from collections.abc import Iterator
from typing import Any

from bpy.props import EnumProperty, IntProperty

from ....games.common import young_child
from ....model import Colour, Message, Player, Side

NOBODY, PERSON, CHILD = "NOBODY", "PERSON", "CHILD"

_SEATS = (
    (NOBODY, Message("Nobody"), Message("This colour is not played")),
    (PERSON, Message("Person"), Message("Someone at this computer")),
    (
        CHILD,
        Message("Young Child"),
        Message("Ghosts that show only partly are spared, with Coach and a covered mirror"),
    ),
    ("RANDOM", Message("Random Bot"), Message("Makes any legal move")),
    ("EASY", Message("Easy Bot"), Message("A fair match for a child")),
    ("MEDIUM", Message("Medium Bot"), Message("Between the easy bot and the strong one")),
    ("STRONG", Message("Strong Bot"), Message("Plans ahead, and takes your cover away")),
)


def seat_property(colour: Colour, default: str) -> Any:
    items = [(key, str(name), str(description)) for key, name, description in _SEATS]
    return EnumProperty(name=str(colour.label), items=items, default=default)


def side_property(default: Side) -> Any:
    items = [(side.value, str(side.label), "") for side in Side]
    return EnumProperty(
        name="Side", description="Where this player sits", items=items, default=default.value
    )


def lenient_property() -> Any:
    return IntProperty(
        name="Lenient",
        description="This player's ghosts are spared while they show less than this of themselves",
        subtype="PERCENTAGE",
        min=0,
        max=100,
    )


def lead_property() -> Any:
    items = [(colour.name, str(colour.label), "") for colour in Colour]
    return EnumProperty(name="First Player", description="Whoever last saw a ghost", items=items)


def seat_of(choices: Any, colour: Colour) -> str:
    return str(getattr(choices, colour))


def summary(choices: Any) -> Message:
    """Who plays, such as “Red (Person), Blue (Easy Bot)”."""
    names = {key: name for key, name, _ in _SEATS}
    seated = (colour for colour in Colour if seat_of(choices, colour) != NOBODY)
    each = tuple(
        Message("{player} ({seat})", player=colour.label, seat=names[seat_of(choices, colour)])
        for colour in seated
    )
    return Message("{players}", players=each)


def has_child(choices: Any) -> bool:
    return any(seat_of(choices, colour) == CHILD for colour in Colour)


def reconcile(choices: Any) -> None:
    """Correct the choices: a young child meets only gentle bots, and the first player must play."""
    for colour in Colour:
        if has_child(choices) and seat_of(choices, colour) in ("MEDIUM", "STRONG"):
            setattr(choices, colour, young_child.OPPONENT.upper())
    playing = [colour.name for colour in Colour if seat_of(choices, colour) != NOBODY]
    if playing and choices.lead not in playing:
        choices.lead = playing[0]


def players(choices: Any) -> Iterator[Player]:
    """The players that the choices seat, starting with the first player."""
    for colour in sorted(Colour, key=lambda colour: colour.name != choices.lead):
        seat, side = seat_of(choices, colour), Side(getattr(choices, f"{colour}_side"))
        if seat == CHILD:
            yield Player(colour, side, lenient=young_child.LENIENT)
        elif seat == PERSON:
            yield Player(colour, side, lenient=getattr(choices, f"{colour}_lenient") / 100)
        elif seat != NOBODY:
            yield Player(colour, side, bot=seat.lower())
