"""The panel that leads a game, and the one that starts it."""

from bpy.types import Context, UILayout

from ...blender.reading import Reading, Use
from ...model.game import Roll
from ...model.hall import WIDTH
from ...model.message import Message
from ...model.pieces import Size
from ...rules.look import Look
from ...rules.state import Phase, State
from .. import keyhole_view, watch
from ..panel import COLOUR_ICONS, HallPanel, Order, TabPanel, main_button
from ..placing import hand
from ..placing.names import name_of
from ..placing.tool import take_button
from ..placing.turning_view import view_buttons
from ..share.panels import shot_button
from ..text import label, paragraph, shown
from . import turns, words
from .bots import PVPP_OT_play_bot, is_waiting
from .handling import TurnHandling
from .new_game import PVPP_OT_new_game
from .stepping import PVPP_OT_continue_game, PVPP_OT_show_move
from .table import Table


class PVPP_PT_play(TabPanel):
    bl_label, bl_order = "Play", Order.PLAY

    @classmethod
    def poll(cls, context: Context) -> bool:
        reading = watch.current(context)
        return reading is None or reading.use is not Use.GAME

    def draw(self, context: Context) -> None:
        main_button(self.layout, PVPP_OT_new_game.bl_idname, text="New Game…", icon="PLAY")


class PVPP_PT_game(HallPanel):
    bl_label, bl_order = "Game", Order.NEXT_STEP
    uses = {Use.GAME}

    def draw_hall(self, layout: UILayout, context: Context, reading: Reading) -> None:
        table = Table.of(reading)
        if table.number is None and table.move and not table.is_over:
            last_move = layout.column()
            last_move.active = False
            paragraph(last_move, context, words.told(table))
        _draw_headline(layout.box(), context, table)
        _draw_next_step(layout, context, table)
        if not (watch.is_dragging(context) or hand.held()):
            _draw_problem(layout, context, table)
        if table.is_over:
            _draw_steps(layout, table)
            shot_button(layout, context, "LOOKS", text="Render the Looks", icon="RENDERLAYERS")
        _draw_standing(layout.box(), context, table.state)
        view_buttons(layout)
        column = layout.column(align=True)
        column.operator(turns.PVPP_OT_take_back.bl_idname, icon="LOOP_BACK")
        column.operator(PVPP_OT_new_game.bl_idname, text="New Game…", icon="PLAY")


def _draw_headline(layout: UILayout, context: Context, table: Table) -> None:
    state = table.state
    heading = layout.row()
    first = heading.row()
    first.alignment = "LEFT"  # In a narrow sidebar, the round is not the one to be cut short.
    label(first, words.round_of(state))
    if table.number is None:
        phase = heading.row()
        phase.alignment = "RIGHT"
        label(phase, state.phase.label)
    player = state.to_play if table.number is None else None
    paragraph(
        layout, context, words.headline(table), COLOUR_ICONS[player.colour] if player else "INFO"
    )


def _draw_next_step(layout: UILayout, context: Context, table: Table) -> None:
    phase = table.state.phase
    if table.number is not None:
        if table.look:
            _draw_look(layout, context, table, table.look)
        main_button(layout, PVPP_OT_continue_game.bl_idname, icon="FORWARD")
    elif table.is_bots_turn:
        if is_waiting(table):
            main_button(layout, PVPP_OT_play_bot.bl_idname, icon="PLAY")
    elif phase is Phase.LOOK:
        _draw_die(layout)
    elif phase is not Phase.OVER:
        (_draw_furniture if phase is Phase.FURNITURE else _draw_reserve)(layout, table)
        passes = phase is Phase.FURNITURE and not table.changed
        text = shown(Message("Pass") if passes else Message("End Turn"))
        end_turn = turns.PVPP_OT_end_turn.bl_idname
        main_button(layout, end_turn, text=text, translate=False, icon="CHECKMARK")


def _draw_furniture(layout: UILayout, table: Table) -> None:
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    grid.scale_y = 1.2
    for piece in table.state.layout.furniture:
        if piece.pose:
            _piece_button(grid, table, piece.id, name_of(piece))


def _draw_reserve(layout: UILayout, table: Table) -> None:
    """A button for each ghost, in a row for each size."""
    column = layout.column(align=True)
    column.scale_y = 1.2
    reserve = table.state.reserve(table.state.to_play.colour)
    for size in Size:
        if ghosts := [ghost for ghost in reserve if ghost.size is size]:
            row = column.row(align=True)
            for ghost in ghosts:
                _piece_button(row, table, ghost.id, size.label)


def _piece_button(layout: UILayout, table: Table, piece_id: str, text: Message) -> None:
    cell = layout.row(align=True)
    cell.active = TurnHandling(table).refusal(piece_id) is None  # A click on it says why not.
    take_button(cell, piece_id, text, depress=piece_id in table.placed)


def _draw_die(layout: UILayout) -> None:
    roll = turns.PVPP_OT_roll_die.bl_idname
    main_button(layout, roll, icon="MESH_CUBE")
    layout.label(text="Or enter a real die's number:")
    row = layout.row(align=True)
    for number in range(1, WIDTH + 1):
        row.operator(roll, text=str(number), translate=False).number = number


def _draw_look(layout: UILayout, context: Context, table: Table, look: Look) -> None:
    for ghost in table.state.hidden:
        if ghost.id in (*look.caught, *look.spared):
            text = Message("{ghost}: {fate}", ghost=name_of(ghost), fate=look.fate(ghost.id))
            paragraph(layout, context, text, COLOUR_ICONS[ghost.colour])
    if keyhole_view.is_on(context):
        layout.operator("pvpp.leave_keyhole", text="View From Above", icon="BACK")
    else:
        again = PVPP_OT_show_move.bl_idname
        layout.operator(
            again, text="View Through Keyhole", icon="VIEW_CAMERA"
        ).number = table.number


def _draw_problem(layout: UILayout, context: Context, table: Table) -> None:
    if table.problem:
        layout = layout.box()
        paragraph(layout, context, table.problem.message, "ERROR")
        if table.problem.rule in turns.UNSETTLED:
            layout.operator(turns.PVPP_OT_settle_turn.bl_idname, icon="TRIA_DOWN_BAR")
    if table.changed:
        layout.operator(turns.PVPP_OT_put_back.bl_idname, icon="BACK")


def _draw_steps(layout: UILayout, table: Table) -> None:
    def button(row: UILayout, number: int, **options: object) -> None:
        cell = row.row(align=True)
        cell.active = 0 <= number <= last  # Never `enabled`: see pressed_button.py.
        cell.operator(PVPP_OT_show_move.bl_idname, **options).number = min(number, last)  # type: ignore[arg-type]

    last = len(table.moves)
    at = last + 1 if table.number is None else table.number
    column = layout.column(align=True)
    label(column, Message("Step through the game:"))
    row = column.row(align=True)
    button(row, 0, text="First", icon="REW")
    button(row, at - 1, text="Back", icon="TRIA_LEFT")
    button(row, at + 1, text="Next", icon="TRIA_RIGHT")
    row = column.row(align=True)
    for number, move in enumerate(table.moves, 1):
        if isinstance(move, Roll):
            door = f"{table.states[number - 1].side}{move.number}"
            button(row, number, text=door, icon="HIDE_OFF", depress=number == at, translate=False)


def _draw_standing(layout: UILayout, context: Context, state: State) -> None:
    columns = layout.split(factor=0.48)
    names, counts = columns.column(align=True), columns.row()
    hall, box = counts.column(align=True), counts.column(align=True)
    for column, heading in (
        (names, Message("Ghosts")),
        (hall, Message("Hall")),
        (box, Message("Box")),
    ):
        row = column.row()
        row.active = False
        label(row, heading)
    for player in state.players:
        boxed = sum(g.colour == player.colour and g.id in state.boxed for g in state.layout.ghosts)
        label(names, words.player_name(player), COLOUR_ICONS[player.colour])
        hall.label(text=str(state.scores[player.colour]))
        box.label(text=str(boxed))
    if state.to_play:
        paragraph(layout, context, words.watched(state), "HIDE_OFF")
    if state.to_play and state.moved:
        moved = tuple(name_of(state.layout.piece(key)) for key in state.moved)
        paragraph(layout, context, Message("Moved this round: {pieces}", pieces=moved), "LOCKED")
