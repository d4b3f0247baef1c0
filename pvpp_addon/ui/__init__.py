"""Internal. Panels, operators and the overlay. `registry.py` finds and registers all of it."""

import bpy  # noqa: F401  # Outside Blender, blf and gpu load only after it.
