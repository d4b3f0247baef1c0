"""A document to and from a .pvpp file. Start at `reader.py`."""
