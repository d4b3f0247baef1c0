"""Internal. Draws stages with `gpu`, from the meshes that sight judges. Start at `pictures`."""
