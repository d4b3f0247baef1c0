"""Internal. The play view: the hall has the window, with a few large pictures round it.

A mode describes each frame as a `Screen` of plain values, which needs no window. The view draws
the hall itself from that, so that nothing in it, however it moves, ever touches the scene.
"""
