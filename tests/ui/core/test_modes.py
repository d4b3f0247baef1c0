"""Each mode shows its own panels and has a way out, and nothing passing outlives its time."""

import ast
from dataclasses import fields
from pathlib import Path

import bpy
import pytest

from pvpp_addon.ui import registry
from pvpp_addon.ui.core import watch
from pvpp_addon.ui.core.mode import mode_of
from pvpp_addon.ui.core.session import Session, session
from pvpp_addon.ui.modes.hall.mode import NO_HALL
from pvpp_addon.ui.modes.mode_list import MODES
from pvpp_addon.ui.placing import hand
from tests.blender.scenes import empty_scene
from tests.ui import tour
from tests.ui.games import play_on, table
from tests.ui.puzzles import ONE, designing, sidebar
from tests.ui.screen import panels, undo_step


def mode():
    return mode_of(watch.current(bpy.context))


def finished_game(addon):
    addon.new_game(red="EASY", blue="EASY")
    while not table().is_over:
        play_on(addon)


def trying_a_draft(addon):
    designing(ONE)
    addon.test_play()


WAYS_IN = {
    "game": (lambda addon: addon.new_game(), ["Game", "Share", "Hall"], "Quit Game", "hall"),
    "review": (finished_game, ["Game", "Share", "Hall"], "Leave Game", "hall"),
    "solve": (
        lambda addon: addon.next_puzzle(),
        ["Puzzle", "Puzzles", "Share"],
        "Stop Solving",
        "hall",
    ),
    "test-play": (trying_a_draft, ["Puzzle"], "Back to the Draft", "design"),
}


@pytest.mark.parametrize("name", WAYS_IN)
def test_a_mode_shows_its_own_panels_and_its_way_out(addon, name):
    enter, own, way_out, after = WAYS_IN[name]
    enter(addon)
    assert mode().name == name
    assert [label for label in panels() if label not in ("Rules", "Shot Options")] == own
    assert way_out in sidebar(None) and not addon.toggle_door.poll()
    for operator in tour.operators().values():
        operator.why_disabled(bpy.context)  # Blender would only print an error of a poll.
    addon.leave_mode()
    assert mode().name == after


def test_designing_is_left_for_a_plain_hall_where_all_else_starts(addon):
    addon.new_puzzle()
    assert not {"Play", "Puzzles"} & set(panels()) and "Stop Designing" in sidebar(None)
    folded = {"Keyhole", "Make Puzzles", "Share", "Hall"}
    assert not folded & set(panels())
    addon.more_tools()
    assert folded <= set(panels())
    addon.leave_mode()
    assert {"Play", "Puzzles", "Make Puzzles"} <= set(panels()) and not addon.leave_mode.poll()


def test_the_records_name_what_exists_and_leave_no_panel_out(addon):
    found = (cls for module in registry.modules() for cls in registry.classes(module))
    tops = {
        c.__name__[8:] for c in found if "_PT_" in c.__name__ and not hasattr(c, "bl_parent_id")
    }
    listed = {name for each in (NO_HALL, *MODES) for name in each.panels}
    assert tops ^ listed == {"progress", "way_out", "play_view", "more_tools"}
    assert {name for each in MODES for name in each.operators} <= set(tour.operators())


@pytest.mark.parametrize("event", ["undo", "load", "disable"])
def test_passing_state_is_reset(addon, event):
    addon.next_puzzle()
    undo_step()
    addon.hint()
    undo_step()
    hand.take(bpy.context, free := watch.current(bpy.context).stored.puzzle.free[0])
    assert session.hint and session.held.piece.id == free
    {"undo": bpy.ops.ed.undo, "load": empty_scene, "disable": registry.unregister}[event]()
    changed = (
        f.name for f in fields(Session) if getattr(session, f.name) != vars(Session())[f.name]
    )
    kept = set(changed) - {"halls"}
    assert kept == ({"hint", "arrival"} if event == "undo" else set())


def test_no_other_module_of_the_interface_keeps_state():
    def is_container(statement):
        value = getattr(statement, "value", None)
        return value is not None and ast.unparse(value) in ("[]", "{}", "set()")

    for path in Path(registry.__file__).parents[0].rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        lists_caches = path.parts[-2:] == ("painting", "store.py")  # To release them all at once.
        assert any(map(is_container, tree.body)) == lists_caches, path
        assert not any(isinstance(node, ast.Global) for node in ast.walk(tree)), path
