"""The panel that leads a game, and the one that starts it."""

from collections import Counter

from bpy.types import Context, UILayout

from ....blender.scene.snapshot import HallSnapshot
from ....games.common.look import Look
from ....games.common.state import Chance, State
from ....games.replay import played
from ....model import Colour, Ghost, Message, Size, name_of
from ...core import watch
from ...core.panel import COLOUR_ICONS, HallPanel, Order, TabPanel, main_button
from ...core.session import session
from ...core.text import label, paragraph, translated
from ...placing.tool import take_button
from ...placing.turning_view import view_buttons
from ...share.panels import shot_button
from ...sight import keyhole_view
from . import seats, turns, words
from .bots import PVPP_OT_play_bot, is_waiting
from .choices import last_choices
from .new_game import PVPP_OT_new_game, PVPP_OT_play_now
from .series import PVPP_OT_play_again, wins_of
from .snapshot import GameSnapshot
from .stepping import PVPP_OT_continue_game, PVPP_OT_show_move


class PVPP_PT_play(TabPanel):
    bl_label, bl_order = "Play", Order.PLAY

    def draw(self, context: Context) -> None:
        main_button(self.layout, PVPP_OT_play_now.bl_idname, icon="PLAY")
        paragraph(self.layout, context, seats.summary(last_choices()), "COMMUNITY")
        row = self.layout.row(align=True)
        label(row, Message("Rules"))
        row.prop(context.window_manager, "pvpp_rules", expand=True)
        self.layout.operator(PVPP_OT_new_game.bl_idname, text="New Game…", icon="PREFERENCES")


class PVPP_PT_game(HallPanel):
    bl_label, bl_order = "Game", Order.NEXT_STEP

    def draw_hall(self, layout: UILayout, context: Context, snapshot: HallSnapshot) -> None:
        game = GameSnapshot.of(snapshot)
        if game.number is None and game.moves and not game.is_over:
            dim = layout.column()
            dim.active = False
            paragraph(dim, context, words.last_move(game))
        _draw_headline(layout.box(), context, game)
        _draw_next_step(layout, context, game)
        if not (watch.is_dragging(context) or session.held):
            _draw_problem(layout, context, game)
        if game.is_over:
            _draw_steps(layout, game)
            shot_button(layout, context, "LOOKS", text="Render the Looks", icon="RENDERLAYERS")
        _draw_standing(layout.box(), context, game.state, wins_of(snapshot))
        view_buttons(layout)
        column = layout.column(align=True)
        column.operator(turns.PVPP_OT_take_back.bl_idname, icon="LOOP_BACK")
        column.operator(PVPP_OT_new_game.bl_idname, text="New Game…", icon="PLAY")


def _draw_headline(layout: UILayout, context: Context, game: GameSnapshot) -> None:
    state = game.state
    heading = layout.row()
    first = heading.row()
    first.alignment = "LEFT"  # In a narrow sidebar, the round is not the one to be cut short.
    label(first, words.round_of(state))
    if game.number is None:
        phase = heading.row()
        phase.alignment = "RIGHT"
        label(phase, state.phase_label)
    player = state.to_play if game.number is None else None
    icon = COLOUR_ICONS[player.colour] if player else "INFO"
    paragraph(layout, context, words.headline(game), icon)


def _draw_next_step(layout: UILayout, context: Context, game: GameSnapshot) -> None:
    if game.number is not None:
        if game.look:
            _draw_look(layout, context, game, game.look)
        main_button(layout, PVPP_OT_continue_game.bl_idname, icon="FORWARD")
    elif game.is_bots_turn:
        if is_waiting(game):
            main_button(layout, PVPP_OT_play_bot.bl_idname, icon="PLAY")
    elif game.is_over:
        main_button(layout, PVPP_OT_play_again.bl_idname, icon="FILE_REFRESH")
    else:
        _draw_pieces(layout, game)
        if game.turn.steps_left is not None:
            label(layout, Message("Steps left: {steps}", steps=game.turn.steps_left))
        for number, choice in enumerate(game.turn.choices, 1):
            choose = turns.PVPP_OT_choose_move.bl_idname
            main_button(layout, choose, text=translated(choice), translate=False).number = number
        if game.turn.button:
            end_turn, text = turns.PVPP_OT_end_turn.bl_idname, translated(game.turn.button)
            main_button(layout, end_turn, text=text, translate=False, icon="CHECKMARK")
        if game.state.chance:
            _draw_die(layout, game.state.chance)


def _draw_pieces(layout: UILayout, game: GameSnapshot) -> None:
    """Draw the furniture in two columns, then a row for each size of ghost."""

    def button(line: UILayout, piece_id: str, text: Message) -> None:
        cell = line.row(align=True)
        cell.active = game.turn.pieces[piece_id] is None  # A click on it says why not.
        take_button(cell, piece_id, text, depress=piece_id in game.placed)

    hall, column = game.state.layout, layout.column(align=True)
    column.scale_y = 1.2
    grid = column.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    rows = {size: column.row(align=True) for size in Size}
    for piece in map(hall.piece, game.turn.pieces):
        if isinstance(piece, Ghost):
            button(rows[piece.size], piece.id, piece.size.label)
        else:
            button(grid, piece.id, name_of(game.layout, piece, distinct=True))


def _draw_die(layout: UILayout, chance: Chance) -> None:
    roll = turns.PVPP_OT_roll_die.bl_idname
    main_button(layout, roll, icon="MESH_CUBE")
    layout.label(text="Or enter a real die's number:")
    row = layout.row(align=True)
    for number in chance.by_number:
        row.operator(roll, text=str(number), translate=False).number = number


def _draw_look(layout: UILayout, context: Context, game: GameSnapshot, look: Look) -> None:
    for ghost in game.state.hidden:
        if ghost.id in (*look.caught, *look.spared):
            text = Message(
                "{ghost}: {fate}",
                ghost=name_of(game.layout, ghost, distinct=True),
                fate=look.fate(ghost.id),
            )
            paragraph(layout, context, text, COLOUR_ICONS[ghost.colour])
    if keyhole_view.is_on(context):
        layout.operator("pvpp.leave_keyhole", text="View From Above", icon="BACK")
    else:
        again = PVPP_OT_show_move.bl_idname
        layout.operator(again, text="View Through Keyhole", icon="VIEW_CAMERA").number = game.number


def _draw_problem(layout: UILayout, context: Context, game: GameSnapshot) -> None:
    if game.problem:
        layout = layout.box()
        paragraph(layout, context, game.problem.message, "ERROR")
        if game.problem.rule in turns.UNSETTLED:
            layout.operator(turns.PVPP_OT_settle_turn.bl_idname, icon="TRIA_DOWN_BAR")
    if game.changed:
        layout.operator(turns.PVPP_OT_put_back.bl_idname, icon="BACK")


def _draw_steps(layout: UILayout, game: GameSnapshot) -> None:
    def button(row: UILayout, number: int, **options: object) -> None:
        cell = row.row(align=True)
        cell.active = 0 <= number <= last  # Never `enabled`: see pressed_button.py.
        cell.operator(PVPP_OT_show_move.bl_idname, **options).number = min(number, last)  # type: ignore[arg-type]

    last = len(game.moves)
    at = last + 1 if game.number is None else game.number
    column = layout.column(align=True)
    label(column, Message("Step through the game:"))
    row = column.row(align=True)
    button(row, 0, text="First", icon="REW")
    button(row, at - 1, text="Back", icon="TRIA_LEFT")
    button(row, at + 1, text="Next", icon="TRIA_RIGHT")
    row = column.row(align=True)
    for number, (state, move) in enumerate(played(game.document), 1):
        if peek := state.peek(move):
            door = peek.door.name
            button(row, number, text=door, icon="HIDE_OFF", depress=number == at, translate=False)


def _draw_standing(layout: UILayout, context: Context, state: State, wins: Counter[Colour]) -> None:
    columns = layout.split(factor=0.48)
    names, counts = columns.column(align=True), columns.row()
    _draw_heading(names, Message("Ghosts"))
    for player in state.players:
        label(names, words.player_name(player), COLOUR_ICONS[player.colour])
    for heading, numbers in state.tally.items():
        _draw_heading(column := counts.column(align=True), heading)
        for player in state.players:
            column.label(text=str(numbers[player.colour]))
    if wins:
        each = tuple(
            Message("{player} {points}", player=player.colour.label, points=wins[player.colour])
            for player in state.players
        )
        paragraph(layout, context, Message("Games won: {count}", count=each), "SOLO_ON")
    if state.to_play:
        paragraph(layout, context, words.watched(state), "HIDE_OFF")
        for note in state.notes:
            paragraph(layout, context, note, "LOCKED")
    for caveat in state.caveats:
        paragraph(layout, context, caveat, "INFO")


def _draw_heading(column: UILayout, heading: Message) -> None:
    row = column.row()
    row.active = False
    label(row, heading)
