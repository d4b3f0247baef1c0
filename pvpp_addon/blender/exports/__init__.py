"""Internal. A hall for people without the add-on: .blend, .glb and .html. Start at `export`."""
