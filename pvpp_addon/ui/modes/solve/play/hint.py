"""A hint in the play view: its button, its words beside the board, and its marks on the board."""

from dataclasses import replace

from .....model import Ghost, Message, Piece
from .....puzzle.analysis.hint import Hint
from .....puzzle.grid.spots import spot_of
from ....core.text import translated
from ....overlay.sketch import GLASS
from ....overlay.steps import sketch_front
from ....play.icons import Icon
from ....play.palette import IVORY, NIGHT
from ....play.screen import Screen
from ....play.stage import Effect
from ....play.tiles import Run, Style, Tile
from ....play.zones import Rect
from .. import attempt, symbols
from ..hints.pages import HintPage
from .paging import cut_top

_SEE_THROUGH = Effect(glow=GLASS, opacity=0.45)
# The card is as tall as its text needs. A line holds about so many letters, after wrapping.
_TEXT_SIZE, _LINE, _LETTERS_IN_A_LINE = 18.0, 22.5, 20
_BACK = 48.0


def buttons(rect: Rect, page: HintPage | None) -> list[Tile]:
    """The button that goes one depth further, and a small one that goes back."""
    if page is None or page.hint.piece is None:
        ask = Run("hint", {"gradual": True})
        return [Tile(rect, Icon.BULB, Message("Hint"), Style.BUTTON, ask)]
    back = None if page.is_first else Run("turn_hint", {"backwards": True})
    if page.onward:
        icon, text, action = Icon.BULB, page.onward, Run("turn_hint")
    else:
        icon, text, action = Icon.HAND, Message("Do It for Me"), Run("follow_hint")
    onward = rect.part(_BACK + 6, 0, rect.width - _BACK - 6, rect.height)
    tip = Message("Previous Page")
    return [
        Tile(replace(rect, width=_BACK), Icon.BACK, None, Style.BUTTON, back, tip),
        Tile(onward, icon, text, Style.BUTTON, action, ink=GLASS),
    ]


def show_words(screen: Screen, page: HintPage, room: Rect) -> Rect:
    """Show the page's text at the top of `room`, and give the rest of it."""
    lines = 2 + len(translated(page.text)) // _LETTERS_IN_A_LINE
    card, rest = cut_top(room, min(lines * _LINE + 20, room.height), gap=8)
    screen.tiles += [
        Tile(card, style=Style.CARD, ink=IVORY),
        Tile(card.inset(10), text=page.text, ink=NIGHT, text_size=_TEXT_SIZE),
    ]
    return rest


def show_on_board(screen: Screen, page: HintPage) -> None:
    """Light the pieces that the page speaks of. Those that it supposes are see-through."""
    screen.caption(page.heading if page.onward else page.text, GLASS)
    effects = {**screen.stage.effects, **dict.fromkeys(page.pieces, Effect(GLASS))}
    screen.stage = replace(screen.stage, effects=effects)
    page.sketch_reason(screen.sketch)
    if page.onward is None:
        _show_move(screen, page.hint)
        return
    for piece in page.layout.pieces:
        if piece.pose and piece.pose != screen.stage.layout.piece(piece.id).pose:
            _add_twin(screen, piece)


def _show_move(screen: Screen, hint: Hint) -> None:
    if hint.piece:
        layout = screen.stage.layout
        piece = layout.piece(hint.piece)
        symbols.outline(screen.sketch, layout, piece.at(hint.pose or piece.pose), None, GLASS)
        if hint.pose and not attempt.is_followed(layout, hint):
            _add_twin(screen, piece.at(hint.pose))
            if spot_of(layout, piece.at(hint.pose)):
                sketch_front(screen.sketch, layout, piece.at(hint.pose))


def _add_twin(screen: Screen, piece: Piece) -> None:
    # An id of its own for each pose, or it would glide from one hint to the next.
    layout, twin = screen.stage.layout, replace(piece, id=f"{piece.id} at {piece.pose}")
    if isinstance(twin, Ghost):
        layout = replace(layout, ghosts=(*layout.ghosts, twin))
    else:
        layout = replace(layout, furniture=(*layout.furniture, twin))
    effects = {**screen.stage.effects, twin.id: _SEE_THROUGH}
    screen.stage = replace(screen.stage, layout=layout, effects=effects)
