"""Our shapes and paints as Blender's meshes and materials."""
