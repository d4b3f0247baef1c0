"""Internal. Halls to and from .pvpp files, share codes and packs."""
