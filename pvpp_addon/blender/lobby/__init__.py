"""Internal. The scenery round the hall. It has no part in sight, so it is free to change."""
