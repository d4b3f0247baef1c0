"""One frame of a puzzle: the board with all that lies round it, a keyhole, or a sheet."""

from dataclasses import replace
from functools import partial

from bpy.types import Context

from .....blender.scene.snapshot import HallSnapshot
from .....model import Furniture, Ghost, Message, Quote, name_of
from .....puzzle.grid.spots import free_pieces
from ....core.session import session
from ....overlay.sketch import LAMP, PLAIN, faded
from ....play.cameras import project
from ....play.confetti import confetti
from ....play.icons import Icon
from ....play.palette import BRASS, GLOW, LEAF, MIST
from ....play.screen import Screen
from ....play.sounds import Sound
from ....play.stage import Effect
from ....play.tiles import Action, Portrait, Run, Style, Tile, to_scale
from ....play.zones import Rect
from .. import attempt, choice, showing, symbols, words
from ..hints import pages
from ..library import library
from ..showing import Sheet
from . import enlarged, hint, keyholes, sheets
from .cards import show_cards
from .paging import cut_bottom, cut_top, show

_MOST_IN_A_ROW, _MOST_BESIDE_THE_PROMPT = 8, 3
_SHORT_TITLE = 24  # In letters.


def show_solving(screen: Screen, context: Context, snapshot: HallSnapshot) -> None:
    attempt.note_position(snapshot)
    shown = showing.Showing() if session.held else showing.now()
    catch, doors = showing.catch(snapshot), snapshot.stored.required_puzzle.doors
    if shown.sheet is Sheet.PUZZLES:
        sheets.show_puzzles(screen, context)
    elif shown.sheet is Sheet.RULES:
        sheets.show_rules(screen, snapshot)
    elif catch and shown.is_at_catch:
        enlarged.show_catch(screen, snapshot, catch)
    elif shown.door and shown.door in doors and not keyholes.is_covered(snapshot):
        enlarged.show_enlarged(screen, snapshot, shown.door)
    else:
        _show_board(screen, context, snapshot)
    if attempt.is_solved(snapshot):
        confetti(screen, "solved")


def _show_board(screen: Screen, context: Context, snapshot: HallSnapshot) -> None:
    _mark_pieces(screen, snapshot)
    page = pages.on_show(snapshot)
    keyholes.show_doors(screen, snapshot, page)
    symbols.crosses(screen.sketch, snapshot.layout, snapshot.stored.required_puzzle)
    bottom, room = cut_bottom(screen.zones.left, 56)
    if page and page.onward:
        room = hint.show_words(screen, page, room)
    else:
        room = _show_heading(screen, context, snapshot, room)
    show_cards(screen, snapshot, room, page.pieces if page else ())
    _show_ways_back(screen, snapshot)
    if not session.held:
        _show_tray(screen, snapshot)
    if tampering := attempt.tampering(snapshot) if not session.held else None:
        screen.caption(tampering, LAMP)
        screen.main_button(Icon.UNDO, Message("Restore the Puzzle"), Run("restore_puzzle"))
    elif attempt.is_solved(snapshot):
        _show_solved(screen, context, snapshot, bottom)
    else:
        screen.tiles += hint.buttons(bottom, page)
        _show_task(screen, snapshot, page)


def _mark_pieces(screen: Screen, snapshot: HallSnapshot) -> None:
    """What can be picked up glows, and what is locked has a dark line round its foot."""
    layout, free = snapshot.layout, snapshot.stored.required_puzzle.free
    for piece in layout.pieces:
        if piece.pose and piece.id not in free:
            symbols.outline(screen.sketch, layout, piece, None, faded(PLAIN, 0.8))
        elif piece.pose and isinstance(piece, Furniture) and piece.shape in layout.shapes:
            symbols.outline(screen.sketch, layout, piece, None, GLOW)  # The cells that it takes.
    if not attempt.is_solved(snapshot):
        symbols.fronts(screen.sketch, layout, snapshot.stored.required_puzzle)
    if not (session.held or attempt.is_solved(snapshot)):
        screen.stage = replace(screen.stage, effects=dict.fromkeys(free, Effect(GLOW)))


def _show_heading(screen: Screen, context: Context, snapshot: HallSnapshot, room: Rect) -> Rect:
    """Show the puzzle's title and note at the top of `room`, and give the rest of it."""
    document, is_test_play = snapshot.stored, attempt.is_test_play(snapshot)
    card, room = cut_top(room, 66, gap=8)
    title, line = cut_top(card.inset(6), 32, gap=0)
    may_be_cut = len(document.title) > _SHORT_TITLE
    screen.tiles.append(
        Tile(card, style=Style.CARD, tip=words.title(document) if may_be_cut else None)
    )
    screen.tiles.append(Tile(title, text=words.title(document), ink=BRASS, text_size=24))
    _, entry = choice.in_play(context) or (None, None)
    facts = words.facts(document, entry, is_test_play)
    screen.tiles.append(Tile(line, text=facts, ink=MIST, text_size=16))
    buttons, room = cut_top(room, 44, gap=8)
    first, second = buttons.columns(2, gap=8)
    listing = None if is_test_play else show(sheet=Sheet.PUZZLES, pages={})
    screen.tiles += [
        Tile(first, Icon.LIST, Message("Puzzles"), Style.BUTTON, listing, text_size=16),
        Tile(second, None, Message("Rules"), Style.BUTTON, show(sheet=Sheet.RULES), text_size=16),
    ]
    if note := document.required_puzzle.note:
        rect, room = cut_top(room, 104, gap=8)
        screen.tiles.append(
            Tile(rect, None, Quote(note), Style.CARD, tip=Quote(note), text_size=17)
        )
    return room


def _show_ways_back(screen: Screen, snapshot: HallSnapshot) -> None:
    buttons = [
        (Icon.UNDO, Message("Undo"), Run("undo_move")),
        (Icon.AGAIN, Message("Start Over"), Run("restart_puzzle")),
        (Icon.LEAVE, Message("Back to the Draft"), Run("end_test_play"))
        if attempt.is_test_play(snapshot)
        else (Icon.SKIP, Message("Skip"), Run("next_puzzle")),
    ]
    places = screen.zones.aside.columns(len(buttons), gap=6)
    for (icon, text, action), rect in zip(buttons, places, strict=True):
        screen.tiles.append(Tile(rect, icon, text, Style.BUTTON, action, text_size=14))


def _show_tray(screen: Screen, snapshot: HallSnapshot) -> None:
    layout, waiting = snapshot.layout, attempt.waiting(snapshot)
    pieces = free_pieces(layout, snapshot.stored.required_puzzle)
    rows = screen.zones.tray.rows(1 if len(pieces) <= _MOST_IN_A_ROW else 2, gap=6)
    across = -(-len(pieces) // len(rows))
    places = [place for row in rows for place in row.columns(across, widest=120, gap=8)]
    if len(waiting) == len(pieces) <= _MOST_BESIDE_THE_PROMPT:
        prompt = screen.zones.tray.part(0, 24, 186, screen.zones.tray.height - 48)
        how = Message("Click a piece to pick it up")
        screen.tiles.append(Tile(prompt, Icon.HAND, how, Style.CARD, text_size=16))
    for piece, rect in zip(pieces, places, strict=False):
        name, take = name_of(layout, piece), Run("place_piece", {"piece": piece.id})
        text, tip = (name, None) if len(rows) == 1 else (None, name)
        portrait, glows = Portrait(layout, piece.id), piece in waiting
        button = Tile(rect, portrait, text, Style.BUTTON, take, tip, text_size=14, glows=glows)
        if isinstance(piece, Ghost) and text is None:  # With no name, only its stature tells.
            ghost = Tile(to_scale(rect.inset(4), piece.size), portrait)
            screen.tiles += [replace(button, picture=None), ghost]
        else:
            screen.tiles.append(button)
        if piece not in waiting:
            corner = Rect.around(rect.right - 16, rect.top + 16, 24)
            screen.tiles.append(Tile(corner, Icon.SET_DOWN, ink=MIST))  # Placed, right or wrong.


def _show_task(screen: Screen, snapshot: HallSnapshot, page: pages.HintPage | None) -> None:
    verdict = attempt.verdict(snapshot)
    if verdict and verdict.problems:
        problem = verdict.problems[0]
        screen.caption(problem.message, LAMP)
        screen.sounds["broken rule"] = Sound.CUE
        screen.stage = replace(screen.stage, effects=dict.fromkeys(problem.pieces, Effect(LAMP)))
    elif catch := showing.catch(snapshot):
        keyholes.show_catch_on_board(screen, snapshot, catch)
    elif page:
        hint.show_on_board(screen, page)
    else:
        # A tile with a tip would take the clicks that are meant for the cell.
        screen.pointed_at = partial(_is_on_a_cross, screen, snapshot)
        is_asked = screen.pointed_at(*session.play.mouse)
        screen.caption(words.CROSSED_CELLS if is_asked else words.SIMPLE_TASK)
    is_ready = not (verdict or session.held or attempt.waiting(snapshot))
    screen.main_button(Icon.EYE, Message("Am I Hidden?"), Run("am_i_hidden"), glows=is_ready)


def _is_on_a_cross(screen: Screen, snapshot: HallSnapshot, x: float, y: float) -> bool:
    for cell in symbols.crossed_cells(snapshot.layout, snapshot.stored.required_puzzle):
        corners = symbols.SQUARE + cell.centre
        places = [project(screen.board_camera, screen.zones.whole, each) for each in corners]
        if all(places):
            xs, ys = zip(*filter(None, places), strict=True)
            if min(xs) < x < max(xs) and min(ys) < y < max(ys):
                return True
    return False


def _show_solved(screen: Screen, context: Context, snapshot: HallSnapshot, badge: Rect) -> None:
    action: Action
    caption = Message("Solved! No ghost can be seen")
    if attempt.is_test_play(snapshot):
        icon, text, action = Icon.BACK, Message("Back to the Draft"), Run("end_test_play")
    elif choice.coming(context):
        icon, text, action = Icon.NEXT, Message("Next Puzzle"), Run("next_puzzle")
    else:
        caption = words.WHOLE_PACK if choice.in_play(context) else caption
        icon, text, action = Icon.LIST, Message("Puzzles"), show(sheet=Sheet.PUZZLES)
    screen.caption(caption, LEAF)
    screen.main_button(icon, text, action, glows=True)
    if not attempt.is_test_play(snapshot):
        is_alone = library().hints_for(snapshot.stored).taken <= (snapshot.status.hints or 0)
        mark = (Icon.STAR, words.ALONE) if is_alone else (Icon.TICK, words.WITH_HINTS)
        screen.tiles.append(Tile(badge, *mark, Style.CARD, ink=BRASS if is_alone else LEAF))
