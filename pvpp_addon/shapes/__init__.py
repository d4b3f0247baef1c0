"""Internal. The stock hall, furniture, ghosts and keyhole, built by code."""
