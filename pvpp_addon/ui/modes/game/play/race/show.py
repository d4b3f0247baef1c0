"""The race's parts of a frame."""

from .....play.screen import Screen
from ...snapshot import GameSnapshot
from ..cards import box_rect
from .course import mark_course, stand_escaped
from .dealing import show_card_in_play, show_caveats
from .roll_off import show_roll_off
from .sides import show_sides
from .walking import show_walking


def show_race(screen: Screen, game: GameSnapshot) -> None:
    """The card or the dice have the place of the box, to which nobody goes in a race."""
    state, is_rolling = game.state, False
    mark_course(screen.sketch, state)
    stand_escaped(screen, state)
    show_walking(screen, game)
    show_caveats(screen, game)
    if state.roll_offs:
        is_rolling = show_roll_off(screen, game, box_rect(screen))
    elif state.cards:
        show_card_in_play(screen, game, box_rect(screen))
    if not is_rolling:
        show_sides(screen, game.turn)
