"""Internal. Panels, operators and the overlay.

The modules here are what the features share. Each feature is a package, which `registry` finds.
"""

import bpy  # noqa: F401  # Outside Blender, blf and gpu load only after it.
