"""A hall that a click built only to play in goes again, and nothing of the user's with it."""

import bpy
import pytest

from pvpp_addon.blender.scene.tags import find_root, hall_root
from pvpp_addon.ui.core import viewport, watch
from pvpp_addon.ui.modes.game import starting
from pvpp_addon.ui.modes.hall import borrowed


@pytest.fixture
def clicked(addon, monkeypatch):
    """New Game, as far as a click takes it without a window."""
    monkeypatch.setattr(starting, "enter_if_clicked", lambda _, it: borrowed.borrow_if_new(it))
    return addon.new_game


def users_own():
    names = [each.name for each in (*bpy.data.objects, *bpy.data.collections)]
    return names, viewport.saved_view(bpy.context)


def test_the_view_moves_only_on_going_back_and_all_is_as_it_was_afterwards(addon, clicked):
    before = users_own()
    clicked()
    assert viewport.saved_view(bpy.context) == before[1]
    borrowed.show_hall(bpy.context)
    assert viewport.saved_view(bpy.context) != before[1]
    addon.next_puzzle()
    assert borrowed.give_back(bpy.context)
    assert users_own() == before and watch.current(bpy.context) is None
    clicked()
    assert watch.required(bpy.context).stored.game


def test_a_script_that_quits_keeps_the_hall_for_good(addon, clicked):
    clicked()
    addon.leave_mode()
    clicked()
    assert not borrowed.give_back(bpy.context) and find_root(bpy.context.scene)


def test_a_hall_that_was_there_before_stays(addon, clicked):
    addon.build_hall()
    clicked()
    assert not borrowed.give_back(bpy.context)


@pytest.mark.parametrize("is_child", [True, False])
def test_a_hall_that_holds_an_object_of_the_users_stays(clicked, is_child):
    clicked()
    root, own = hall_root(bpy.context.scene), bpy.data.objects.new("Mine", None)
    (bpy.context.scene.collection if is_child else root.users_collection[0]).objects.link(own)
    own.parent = root if is_child else None
    assert not borrowed.give_back(bpy.context)
