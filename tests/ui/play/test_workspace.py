"""The end of the play view's workspace, on every version of Blender. The rest needs a window."""

import bpy

from pvpp_addon.ui.core.session import session
from pvpp_addon.ui.play.window import workspace


def names():
    return {(type(each).__name__, each.name) for each in (*bpy.data.workspaces, *bpy.data.screens)}


def test_leaving_deletes_our_workspace_and_not_the_one_on_show(addon, monkeypatch):
    ours, timers = bpy.data.workspaces["Sculpting"], []
    ours["pvpp_came_from"] = bpy.context.window.workspace.name
    session.play.workspaces.add(ours.session_uid)
    before = names()
    with monkeypatch.context() as patched:
        patched.setattr(bpy.app.timers, "register", lambda timer, **_: timers.append(timer))
        workspace.leave()
    assert [timer() for timer in timers] == [None]
    assert before - names() == {("WorkSpace", "Sculpting"), ("Screen", "Sculpting")}
    bpy.ops.wm.read_homefile(use_empty=True)
