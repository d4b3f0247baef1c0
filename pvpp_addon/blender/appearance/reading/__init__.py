"""Reading a designer's Blender material as one of ours, with no render and no change to it."""
