"""Internal. The play view in Blender's window: its workspace, its drawing and its input."""
