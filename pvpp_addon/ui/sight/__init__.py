"""Internal. Choosing a door, viewing the hall through its keyhole, and looking."""
